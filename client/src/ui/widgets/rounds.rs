//! A match of rounds: who has won how many, what each can do, and the board between rounds.

use std::cmp::Reverse;

use eframe::egui::{
    Align2, Area, Context, Id, Order, Rect, RichText, Role, Sense, Stroke, Ui, Vec2, WidgetInfo,
    vec2,
};

use super::{
    Form, Icon, caption, fate_line, fit_line, layout::split_row, paint_icon, read_as, seat_badge,
    seats::other_name,
};
use crate::{
    connection::model::{EntityKind, Frame, Phase, Player, Powers, Round, RoundPhase, Seat},
    connection::wording,
    text::format,
    ui::{Palette, big_text, paint_power_up, seat_name, team_name},
};

const ROW_HEIGHT: f32 = 22.0;
const SIGN: f32 = 18.0;
/// The field stays uncovered for this many turns after a round, to show how it ended.
const LAST_LOOK: u32 = 30;
const BOARD_WIDTH: f32 = 340.0;
/// No more stars than this fit into a row, whatever a server asks for.
const MOST_STARS: u32 = 5;

/// Over the field: the number of a round that is about to begin, or the score board after one.
pub fn round_banner(ctx: &Context, field: Rect, frame: &Frame, seats: &[Seat], own: Option<u32>) {
    let Some(round) = frame.round.as_ref().filter(|_| frame.phase() == Phase::Running) else {
        return;
    };
    let palette = Palette::of(ctx);
    let has_ended = round.phase() == RoundPhase::Over;
    let is_due = frame.turn.saturating_sub(round.since_turn) >= LAST_LOOK;
    if round.phase() != RoundPhase::Ready && !(has_ended && is_due) {
        return;
    }
    // Each has its own id, since an area keeps the size that it had.
    let area = Area::new(Id::unique("round").with(has_ended)).order(Order::Middle);
    area.interactable(false).pivot(Align2::CENTER_CENTER).fixed_pos(field.center()).show(
        ctx,
        |ui| {
            palette.card().show(ui, |ui| {
                ui.set_width(if has_ended {
                    BOARD_WIDTH.min(field.width() - 44.0).max(200.0)
                } else {
                    150.0
                });
                ui.vertical_centered(|ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    if has_ended {
                        let (verdict, size) =
                            (verdict(round, frame, seats, own), Form::of(ctx).pick(24.0, 19.0));
                        fit_line(ui, &verdict, size).color(palette.accent).show(ui);
                        caption(ui, tr!("round-first-to", wins = round.wins_needed));
                        round_rows(ui, frame, seats, own);
                    } else {
                        big_text(
                            ui,
                            &tr!("round-number", number = round.number),
                            26.0,
                            palette.accent,
                        );
                        caption(ui, tr!("play-get-ready"));
                    }
                });
            });
        },
    );
}

fn verdict(round: &Round, frame: &Frame, seats: &[Seat], own: Option<u32>) -> String {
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

/// A row for each player, the leader first and team by team.
pub fn round_rows(ui: &mut Ui, frame: &Frame, seats: &[Seat], own: Option<u32>) {
    let mut players: Vec<&Player> = frame.players.iter().collect();
    let wins_of =
        |team| frame.players.iter().filter(|mate| mate.team == team).map(|mate| mate.length).max();
    players.sort_by_key(|player| {
        (
            Reverse(wins_of(player.team)),
            player.team,
            player.place,
            Reverse((player.length, player.score)),
        )
    });
    table(ui, frame, &players, seats, own, |_, _| {});
}

/// For the panel: rows that stay in seat order, each with the player's powers or how it went out.
pub fn round_standings(ui: &mut Ui, frame: &Frame, seats: &[Seat], own: Option<u32>) {
    table(ui, frame, &Vec::from_iter(&frame.players), seats, own, |ui, player| {
        powers_line(ui, player, seats);
    });
}

fn table(
    ui: &mut Ui,
    frame: &Frame,
    players: &[&Player],
    seats: &[Seat],
    own: Option<u32>,
    below_each: impl Fn(&mut Ui, &Player),
) {
    let Some(round) = &frame.round else { return };
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for team in players.chunk_by(|one, next| one.team == next.team) {
            if team[0].team > 0 {
                team_heading(ui, team[0].team);
            }
            for player in team {
                round_row(ui, round, player, seats, own);
                below_each(ui, player);
            }
        }
    });
}

fn team_heading(ui: &mut Ui, team: u32) {
    let palette = Palette::of(ui.ctx());
    let name = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(20.0, 8.0), Sense::hover());
        ui.painter().rect_filled(rect, 4, palette.team(team));
        big_text(ui, team_name(team), 14.0, palette.text);
    };
    split_row(ui, ROW_HEIGHT - 2.0, name, |_| {});
}

/// A player's name, a star for each round won, and the score.
pub fn round_row(ui: &mut Ui, round: &Round, player: &Player, seats: &[Seat], own: Option<u32>) {
    let (palette, name) = (Palette::of(ui.ctx()), seat_name(seats, player.seat));
    let color = if player.knockout.is_some() { palette.weak } else { palette.text };
    if own == Some(player.seat) {
        let line = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), ROW_HEIGHT));
        ui.painter().rect_filled(line, 11, palette.raised);
    }
    let left = |ui: &mut Ui| {
        let badge = seat_badge(ui, player.seat).rect;
        if player.team > 0 {
            ui.painter().circle_stroke(
                badge.center(),
                9.5,
                Stroke::new(3.0, palette.team(player.team)),
            );
        }
        fit_line(ui, &name, 15.0).color(color).show(ui);
    };
    split_row(ui, ROW_HEIGHT, left, |ui| {
        let count = round.wins_needed.min(MOST_STARS);
        let size = vec2(count as f32 * SIGN + 4.0, SIGN);
        let (stars, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| {
            let text = tr!("round-wins", name, wins = player.length, needed = round.wins_needed);
            WidgetInfo::labeled(Role::Image, true, text)
        });
        for index in 0..count {
            let star =
                Rect::from_min_size(stars.min + vec2(index as f32 * SIGN, 0.0), Vec2::splat(SIGN));
            if index < player.length {
                paint_icon(ui.painter(), star, Icon::Star, palette.accent);
            } else {
                ui.painter().circle_stroke(star.center(), 4.0, Stroke::new(1.5, palette.weak));
            }
        }
        ui.label(RichText::new(format::number(player.score)).size(15.0).color(color));
    });
}

/// What a player can do, or how it went out of the round.
pub fn powers_line(ui: &mut Ui, player: &Player, seats: &[Seat]) {
    let name = seat_name(seats, player.seat);
    let content = |ui: &mut Ui| {
        ui.add_space(26.0);
        if let Some(fate) = &player.knockout {
            let phrase = wording::knockout(fate, &name, &other_name(seats, fate));
            let label = fit_line(ui, &phrase, 13.0).weak().show(ui);
            read_as(&label, &fate_line(seats, player.seat, fate));
        } else if let Some(powers) = player.powers {
            signs(ui, &name, powers);
        }
    };
    split_row(ui, SIGN + 1.0, content, |_| {});
}

fn signs(ui: &mut Ui, name: &str, powers: Powers) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (kind, label, count) in [
        (EntityKind::ExtraBomb, tr!("power-bombs"), powers.bombs),
        (EntityKind::ExtraReach, tr!("power-reach"), powers.reach),
        (EntityKind::ExtraSpeed, tr!("power-speed"), powers.speed),
        (EntityKind::Kick, tr!("power-kick"), powers.kick.into()),
    ] {
        if count == 0 {
            continue;
        }
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIGN), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, tr!("power-of", name, power = label, count))
        });
        paint_power_up(ui.painter(), kind, rect);
        if kind != EntityKind::Kick {
            ui.label(RichText::new(count.to_string()).size(13.0).weak());
            ui.add_space(4.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;

    /// The score board this many turns after the second team has won round 3.
    fn board(turns: u32) -> Harness<'static> {
        let player =
            |seat| Player { seat, team: 1 + seat / 2, length: seat / 2, ..Player::default() };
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
        Harness::new_ui(move |ui| round_banner(ui.ctx(), ui.max_rect(), &frame, &[], Some(0)))
    }

    #[test]
    fn the_score_board_leaves_a_last_look_and_then_puts_the_leading_team_first() {
        assert!(board(LAST_LOOK - 1).query_by_label_contains("round").is_none());
        let board = board(LAST_LOOK);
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
