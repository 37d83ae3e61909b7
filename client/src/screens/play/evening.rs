//! The points that a room keeps across its games, and the podium at the end.

use eframe::egui::{Rect, vec2};

use crate::{
    connection::model::{Evening, PlayerPoints, Seat, Watcher},
    session::Session,
    text::format,
    ui::{INK, Lettering, prelude::*},
};

/// The table lists this many leaders, and the local players.
const LEADERS: usize = 6;
const MIN_COLUMN_WIDTH: f32 = 135.0;
const STEP_HEIGHT: f32 = 26.0;

/// The evening, once there is more to it than one match against bots.
pub fn of(session: &Session) -> Option<&Evening> {
    let evening = session.shared_room()?.room.evening.as_ref()?;
    let people = evening.standings.iter().filter(|standing| !standing.bot).count();
    (evening.goal > 0 || evening.matches > u32::from(people < 2)).then_some(evening)
}

pub fn table(ui: &mut Ui, session: &Session) {
    let Some(evening) = of(session) else { return };
    let own = session.own_members();
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let goal = (evening.goal > 0).then(|| tr!("evening-first-to", points = evening.goal));
        let title = dotted([tr!("evening-points").into()].into_iter().chain(goal));
        fitted(&mut line(ui, size::LINE), &title, font::SMALL, Palette::of(ui.ctx()).weak);
        let is_listed =
            |(index, each): &(usize, &PlayerPoints)| *index < LEADERS || own.contains(&each.member);
        let listed = Vec::from_iter(evening.standings.iter().enumerate().filter(is_listed));
        // A long list takes two columns, to keep the result in sight.
        let width = if listed.len() > 3 { MIN_COLUMN_WIDTH } else { ui.available_width() };
        for (cell, (_, standing)) in
            grid(ui, listed.len(), width, size::LINE).into_iter().zip(listed)
        {
            standing_line(&mut region(ui, cell), standing, own.contains(&standing.member));
        }
    });
}

fn standing_line(ui: &mut Ui, standing: &PlayerPoints, is_own: bool) {
    let palette = Palette::of(ui.ctx());
    let line = &mut line_from_right(ui, size::LINE);
    if is_own {
        line.painter().rect_filled(line.max_rect(), radius::CONTROL, palette.raised);
    }
    line.add_space(space::TIGHT);
    let (name, points) = (&standing.player_name, standing.points);
    read_as(&bold(line, &format::number(points), font::BODY), &tr!("evening-total", name, points));
    if standing.gained > 0 {
        tag(line, &format!("+{}", standing.gained), palette.good);
    }
    let left = &mut rest_of(line);
    left.add_space(space::TIGHT);
    fitted(left, &tr!("numbered-name", number = standing.place, name), font::SMALL, palette.text);
}

/// The title over the podium.
pub fn winners(evening: &Evening) -> String {
    match &evening.standings[..] {
        [_, second, ..] if second.place == 1 => tr!("evening-shared").into(),
        [first, ..] => tr!("evening-won", name = first.player_name),
        [] => tr!("results-match-over").into(),
    }
}

/// The first three on steps, with the winner in the middle.
pub fn podium(ui: &mut Ui, evening: &Evening, seats: &[Seat]) {
    let palette = Palette::of(ui.ctx());
    let steps =
        Vec::from_iter([1, 0, 2].into_iter().filter_map(|index| evening.standings.get(index)));
    let cells = grid(ui, steps.len(), 0.0, 3.0 * STEP_HEIGHT + size::LINE);
    for (standing, cell) in steps.into_iter().zip(cells) {
        let place = standing.place.clamp(1, 3);
        let step = cell.with_min_y(cell.bottom() - (4 - place) as f32 * STEP_HEIGHT);
        let seat = seats.iter().find(|seat| seat.player_name == standing.player_name);
        let (fill, ink) = seat.map_or((palette.raised, palette.text), |seat| {
            (SeatMark::new(seat.seat, seat.colour).colour, INK)
        });
        ui.painter().rect_filled(step, radius::CONTROL, fill);
        Lettering::new(ui.painter(), &place.to_string(), font::HEADING).bold(
            ui.painter(),
            step.center(),
            ink,
        );
        let room = vec2(cell.width(), size::LINE);
        let above = &mut region(ui, Rect::from_min_size(step.min - vec2(0.0, room.y), room));
        centred_text(above, &standing.player_name, font::BODY, palette.text, room);
    }
}

/// What a player without a seat is told.
pub fn bench_note(own: &Watcher) -> &'static str {
    if own.plays_next { tr!("bench-next") } else { tr!("bench-later") }
}
