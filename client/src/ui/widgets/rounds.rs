//! A match of rounds: how many each player has won, their power-ups, and the scoreboard.

use eframe::egui::{Align2, Area, Id, Order, Rect, Role, Sense, Stroke, Vec2, WidgetInfo, vec2};

use super::seats::other_name;
use crate::{
    connection::{
        model::{EntityKind, Phase, Player, Round, RoundPhase, Seat},
        wording,
    },
    ui::{paint_power_up, prelude::*, seat_name, team_name},
};

/// The field stays uncovered for this many turns after a round, to show how it ended.
const SCOREBOARD_DELAY: u32 = 30;
const SCOREBOARD_WIDTHS: (f32, f32) = (200.0, 340.0);
const ROUND_NUMBER_WIDTH: f32 = 150.0;
/// No more stars than this fit on a line, whatever a server asks for.
const MAX_STARS: u32 = 5;

/// Over the field: the number of a round that is about to begin, or the scoreboard after a round.
pub fn round_banner(ctx: &Context, field: Rect, roster: Roster) {
    let frame = roster.frame;
    let Some(round) = frame.round.as_ref().filter(|_| frame.phase() == Phase::Running) else {
        return;
    };
    let palette = Palette::of(ctx);
    let has_ended = round.phase() == RoundPhase::Over;
    let is_due = frame.turn.saturating_sub(round.since_turn) >= SCOREBOARD_DELAY;
    if round.phase() != RoundPhase::Ready && !(has_ended && is_due) {
        return;
    }
    let content = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        if has_ended {
            let width =
                (field.width() - size::FINGER).clamp(SCOREBOARD_WIDTHS.0, SCOREBOARD_WIDTHS.1);
            ui.set_width(width);
            fit(ui, &verdict(round, roster), font::HEADING, Vec2::X * width)
                .show(ui, palette.accent);
            caption(ui, tr!("round-first-to", wins = round.wins_needed));
            roster.standings(ui);
        } else {
            ui.set_width(ROUND_NUMBER_WIDTH);
            big_text(ui, &tr!("round-number", number = round.number), font::TITLE, palette.accent);
            caption(ui, tr!("play-get-ready"));
        }
    };
    // Each has its own id, because an area keeps the size that it had.
    let area = Area::new(Id::unique("round").with(has_ended)).order(Order::Middle);
    let area = area.interactable(false).pivot(Align2::CENTER_CENTER).fixed_pos(field.center());
    area.show(ctx, |ui| palette.card().show(ui, |ui| ui.vertical_centered(content)));
}

fn verdict(round: &Round, Roster { frame, seats, own }: Roster) -> String {
    let winner = frame.players.iter().find(|player| round.winners.contains(&player.seat));
    let number = round.number;
    match winner {
        None => tr!("round-draw", number),
        Some(player) if player.team > 0 => {
            tr!("round-team-wins", team = team_name(player.team), number)
        }
        Some(player) if Some(player.seat) == own => tr!("round-you-win", number),
        Some(player) => tr!("round-player-wins", name = seat_name(seats, player.seat), number),
    }
}

/// A star for each round that a player has won, and a ring for each that is still needed.
pub(super) fn round_stars(ui: &mut Ui, round: &Round, player: &Player, name: &str) {
    let palette = Palette::of(ui.ctx());
    let count = round.wins_needed.min(MAX_STARS);
    let star = Vec2::splat(size::ICON);
    let (stars, response) = ui.allocate_exact_size(star * vec2(count as f32, 1.0), Sense::hover());
    response.widget_info(|| {
        let text = tr!("round-wins", name, wins = player.rounds_won, needed = round.wins_needed);
        WidgetInfo::labeled(Role::Image, true, text)
    });
    for index in 0..count {
        let rect = Rect::from_min_size(stars.min + Vec2::X * star.x * index as f32, star);
        if index < player.rounds_won {
            paint_icon(ui.painter(), rect, Icon::Star, palette.accent);
        } else {
            ui.painter().circle_stroke(rect.center(), space::TIGHT, Stroke::new(1.5, palette.weak));
        }
    }
}

/// A player's power-ups, or how the player was knocked out of the round.
pub fn powers_line(ui: &mut Ui, player: &Player, seats: &[Seat]) {
    let weak = Palette::of(ui.ctx()).weak;
    let name = seat_name(seats, player.seat);
    let line = &mut line(ui, size::LINE);
    line.spacing_mut().item_spacing.x = 2.0;
    line.add_space(2.0);
    if let Some(fate) = &player.knockout {
        let phrase = wording::knockout(fate, &name, &other_name(seats, fate));
        read_as(&fitted(line, &phrase, font::NOTE, weak), &fate_line(seats, player.seat, fate));
        return;
    }
    let powers = player.powers.unwrap_or_default();
    let all = [
        (EntityKind::ExtraBomb, tr!("power-bombs"), powers.bombs),
        (EntityKind::ExtraReach, tr!("power-reach"), powers.reach),
        (EntityKind::ExtraSpeed, tr!("power-speed"), powers.speed),
        (EntityKind::Kick, tr!("power-kick"), powers.kick.into()),
    ];
    for (kind, power, count) in all.into_iter().filter(|&(.., count)| count > 0) {
        let (rect, response) = line.allocate_exact_size(Vec2::splat(size::ICON), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, tr!("power-of", name, power, count))
        });
        paint_power_up(line.painter(), kind, rect);
        if kind != EntityKind::Kick {
            tag(line, &count.to_string(), weak);
            line.add_space(space::TIGHT);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;
    use crate::connection::model::Frame;

    /// The score board this many turns after the second team has won round 3.
    fn board(turns: u32) -> Harness<'static> {
        let player =
            |seat| Player { seat, team: 1 + seat / 2, rounds_won: seat / 2, ..Player::default() };
        let phase = RoundPhase::Over.into();
        let round =
            Round { number: 3, wins_needed: 2, phase, since_turn: 100, winners: vec![2, 3] };
        let frame = Frame {
            turn: 100 + turns,
            phase: Phase::Running.into(),
            players: (0..4).map(player).collect(),
            round: Some(round),
            ..Frame::default()
        };
        Harness::new_ui(move |ui| {
            round_banner(
                ui.ctx(),
                ui.max_rect(),
                Roster { frame: &frame, seats: &[], own: Some(0) },
            );
        })
    }

    #[test]
    fn the_score_board_leaves_a_last_look_and_then_puts_the_leading_team_first() {
        assert!(board(SCOREBOARD_DELAY - 1).query_by_label_contains("round").is_none());
        let board = board(SCOREBOARD_DELAY);
        let lines = [
            "Blue team wins round 3",
            "Blue team",
            "D: 1 of 2 rounds",
            "Gold team",
            "A: 0 of 2 rounds",
        ];
        assert!(lines.map(|line| board.get_by_label(line).rect().top()).is_sorted());
    }
}
