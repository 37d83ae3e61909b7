//! A top 10, whose columns stay put whatever the names are.

use eframe::egui::{Label, Rect, Response, RichText, StrokeKind, Ui, UiBuilder, Vec2, vec2};

use super::{
    Edge, FINGER, Form, Icon, cut_left, cut_right, fit_button, fit_line, from_right, paint_icon,
    placeholder, row,
};
use crate::{
    connection::{
        Failure,
        model::{self, Leaderboard, Mode, Pace, ScoreEntry},
    },
    text::format,
    ui::Palette,
};

const ROWS: usize = 10;
/// Sets the player's own row apart from the ten above it.
const OWN_ROW_GAP: f32 = 3.0;
/// The score, length, time and date.
const COLUMN_WIDTHS: [f32; 4] = [42.0, 58.0, 42.0, 118.0];
const RACE_WIDTH: f32 = 56.0;
const NAME_HEIGHT: f32 = 16.0;
/// Of each small line under a name.
const NOTE_HEIGHT: f32 = 14.0;

/// What the player wants to do with the result of this id.
#[derive(Clone, Copy)]
pub enum RowAction {
    Watch(u64),
    Race(u64),
}

/// Why a row stands out.
#[derive(Clone, Copy, PartialEq)]
enum Stress {
    None,
    Newest,
    Own,
}

/// Fills the rest of a card. With a mode it shows every detail, and the player's own row if that
/// is further down. Else it shows only names and scores.
pub fn leaderboard(
    ui: &mut Ui,
    answer: Option<&Result<Leaderboard, Failure>>,
    in_full: Option<&Mode>,
) -> Option<RowAction> {
    let form = Form::of(ui.ctx());
    let mut area = ui.available_rect_before_wrap();
    let table = match answer? {
        Ok(table) if !table.entries.is_empty() => table,
        Ok(_) => {
            placeholder(ui, tr!("top-empty"), tr!("top-empty-advice"));
            return None;
        }
        Err(failure) => {
            placeholder(ui, tr!("top-failed"), &failure.to_string());
            return None;
        }
    };
    let own = table.own_below().filter(|_| in_full.is_some());
    // Wide enough for the longest place.
    let rank_width =
        form.pick(24.0_f32, 20.0).max(own.map_or(0.0, |own| 10.0 * own.0.to_string().len() as f32));
    if let Some(mode) = in_full.filter(|_| !form.is_phone()) {
        let titles = [tr!("score"), &mode.length_label, tr!("time"), tr!("top-date")];
        let mut line = area.with_max_y(area.top() + 16.0).shrink2(vec2(6.0, 0.0));
        area.min.y += 19.0;
        line.max.x -= actions_width(mode);
        cut_left(&mut line, rank_width);
        let title = |text: &str| RichText::new(text).small().weak();
        columns(ui, &mut line, titles.map(title).into());
        row(ui, line, |ui| ui.label(title(tr!("name"))));
    }
    let newest = table.entries.iter().map(|entry| entry.id).max();
    let best = table.entries.iter().take(ROWS).zip(1..).map(|(entry, rank)| {
        (rank, entry, if newest == Some(entry.id) { Stress::Newest } else { Stress::None })
    });
    let (lines, gap) = if own.is_some() { (ROWS + 1, OWN_ROW_GAP) } else { (ROWS, 0.0) };
    let height = ((area.height() - gap) / lines as f32).floor().min(52.0);
    let mut action = None;
    let rows = best.chain(own.map(|(rank, entry)| (*rank, entry, Stress::Own)));
    for (index, (rank, entry, stress)) in rows.enumerate() {
        let gap = if stress == Stress::Own { gap } else { 0.0 };
        let corner = area.min + vec2(0.0, height * index as f32 + gap);
        let place = Rect::from_min_size(corner, vec2(area.width(), height - 2.0));
        let notes = notes(form, entry, in_full).len() as f32;
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.add_space(form.pick(0.0, gap));
        let line = super::slot(ui, place, (FINGER + 4.0).max(26.0 + notes * NOTE_HEIGHT));
        action = action.or(entry_row(
            ui,
            line,
            (rank, rank_width),
            entry,
            in_full,
            stress,
            table.can_open(entry),
        ));
    }
    action
}

fn actions_width(mode: &Mode) -> f32 {
    let race = if mode.can_race { RACE_WIDTH + super::GAP } else { 0.0 };
    race + 32.0 + super::GAP
}

fn entry_row(
    ui: &mut Ui,
    line: Rect,
    (rank, rank_width): (u32, f32),
    entry: &ScoreEntry,
    in_full: Option<&Mode>,
    stress: Stress,
    can_open: bool,
) -> Option<RowAction> {
    let (form, palette) = (Form::of(ui.ctx()), Palette::of(ui.ctx()));
    if stress == Stress::Own {
        ui.painter().rect_stroke(line, 8, (1.0, palette.accent), StrokeKind::Inside);
    } else if stress == Stress::Newest {
        ui.painter().rect_filled(line, 8, palette.panel.lerp_to_gamma(palette.accent, 0.18));
    } else if rank % 2 == 1 {
        ui.painter().rect_filled(line, 8, ui.visuals().faint_bg_color);
    }
    let mut line = line.shrink2(vec2(form.pick(6.0, 2.0), 0.0));
    let medal = if rank <= 3 { palette.accent } else { palette.weak };
    right_aligned(
        ui,
        form.cut(&mut line, Edge::Left, rank_width),
        RichText::new(rank.to_string()).color(medal),
    );

    let mut action = None;
    let height = form.target((line.height() - 4.0).min(28.0));
    let mut small_button = |label: &str, width: f32, name: String, chosen| {
        let size = vec2(form.target(width), height);
        let slot = Rect::from_center_size(form.cut(&mut line, Edge::Right, size.x).center(), size);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(slot));
        if !can_open {
            ui.disable();
        }
        let button = fit_button(&mut ui, label, 14.0, size).button(&ui);
        let response = ui.put(slot, button.small()).on_disabled_hover_text(tr!("top-secret"));
        if response.accessible_name(&name).on_hover_text(name).clicked() {
            action = Some(chosen);
        }
        slot
    };
    if in_full.is_some_and(|mode| mode.can_race) {
        small_button(
            tr!("top-race"),
            RACE_WIDTH,
            tr!("top-race-number", rank),
            RowAction::Race(entry.id),
        );
    }
    let watch = small_button("", 32.0, tr!("top-watch-number", rank), RowAction::Watch(entry.id));
    let glyph = Rect::from_center_size(watch.center(), Vec2::splat(11.0));
    paint_icon(
        ui.painter(),
        glyph,
        Icon::Play,
        if can_open { palette.text } else { palette.weak.gamma_multiply(0.5) },
    );

    let notes = notes(form, entry, in_full);
    let whole_height = NAME_HEIGHT + notes.len() as f32 * NOTE_HEIGHT;
    // Some rows are too low for two lines at their full size.
    let scale = ((line.height() - 2.0) / whole_height).clamp(0.8, 1.0);
    let (text_height, note_height) = (whole_height * scale, NOTE_HEIGHT * scale);
    let mut cells = vec![RichText::new(format::number(entry.score))];
    if in_full.is_some() && !form.is_phone() {
        let time = format::clock(model::duration(entry.duration));
        let details =
            [format::number(entry.length), time, format::local_date(model::timestamp(entry.date))];
        cells.extend(details.map(|text| RichText::new(text).size(15.0).weak()));
    }
    let text = Rect::from_center_size(line.center(), vec2(line.width(), text_height));
    let mut upper = text.with_max_y(text.top() + NAME_HEIGHT * scale);
    // On a phone the notes need the room under the score too.
    columns(ui, form.pick(&mut line, &mut upper), cells);
    upper.max.x = upper.right().min(line.right());
    // There is room for one word beside a name.
    let mark = match (entry.pace(), stress) {
        (Pace::Fast, _) => Some((tr!("top-fast"), palette.warning, tr!("top-fast-meaning"))),
        (Pace::Slow, _) => Some((tr!("top-slow"), palette.warning, tr!("top-slow-meaning"))),
        (_, Stress::Own) => Some((tr!("seat-you"), palette.accent, tr!("top-own-meaning"))),
        (_, Stress::Newest) => Some((tr!("top-newest"), palette.accent, tr!("top-newest-meaning"))),
        (_, Stress::None) => None,
    };
    if let Some((word, colour, meaning)) = mark {
        let word = right_aligned(ui, upper, RichText::new(word).small().color(colour));
        upper.max.x = word.on_hover_text(meaning).rect.left() - 6.0;
    }
    let name = RichText::new(&entry.player_name).size((16.0 * scale).round());
    row(ui, upper, |ui| ui.add(Label::new(name).truncate()));
    for (index, note) in notes.into_iter().enumerate() {
        let top = upper.bottom() + index as f32 * note_height + form.pick(0.0, 2.0);
        let lower = Rect::from_x_y_ranges(line.x_range(), top..=top + note_height);
        row(ui, lower, |ui| fit_line(ui, &note, (12.0 * scale).round()).weak().show(ui));
    }
    action
}

/// The small lines under a name. On a phone they hold what has no room for a column.
fn notes(form: Form, entry: &ScoreEntry, in_full: Option<&Mode>) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(mode) = in_full.filter(|_| form.is_phone()) {
        let time = format::clock(model::duration(entry.duration));
        notes.push(tr!("top-details", label = mode.length_label, length = entry.length, time));
        notes.push(format::local_date(model::timestamp(entry.date)));
    }
    notes.extend(company(entry).map(|company| match entry.place {
        0 => company,
        place => tr!("top-place", place, company),
    }));
    notes
}

/// Whom the result was won against, such as `26 seats, 25 hard bots`.
fn company(entry: &ScoreEntry) -> Option<String> {
    let (seats, bots) = (entry.seats, entry.bots);
    (seats > 1).then(|| match entry.bot_strength.as_str() {
        _ if bots == 0 => tr!("top-seats", seats),
        "easy" => tr!("top-easy-bots", seats, bots),
        "medium" => tr!("top-medium-bots", seats, bots),
        "hard" => tr!("top-hard-bots", seats, bots),
        _ => tr!("top-bots", seats, bots),
    })
}

/// Takes the columns off the right of `line`.
fn columns(ui: &mut Ui, line: &mut Rect, cells: Vec<RichText>) {
    for (cell, width) in cells.into_iter().zip(COLUMN_WIDTHS).rev() {
        right_aligned(ui, cut_right(line, width), cell);
    }
}

fn right_aligned(ui: &mut Ui, cell: Rect, text: RichText) -> Response {
    from_right(ui, cell).add(Label::new(text).extend())
}
