//! The dialog at the end of a game: the player's result, or a contest's ranking.

use web_time::Instant;

use super::{
    PlayAction, betting::Betting, evening, info, reactions::Reactions, rewards::Rewards,
    targets::Targets,
};
use crate::{
    connection::{
        Queries, calls,
        model::{self, Cause, Frame, GameOver, Mode, Phase, Storage, TableView, Unranked},
        wording,
    },
    profile::Profile,
    screens::seconds_until,
    session::{LocalPlayer, Session, link::LinkStatus},
    text::format,
    ui::{FieldView, prelude::*, seat_name},
};

const CLOSE_UP_HEIGHT: f32 = 96.0;

pub struct ResultView<'a> {
    pub session: &'a Session,
    pub field: &'a FieldView,
    pub frame: Option<&'a Frame>,
    pub rewards: Option<Rewards<'a>>,
    pub targets: &'a Targets,
    pub reactions: &'a Reactions,
    /// A touch that was still meant for the game must not send a reaction.
    pub accepts_touches: bool,
    /// Where the player stands, if the result has missed the top 10.
    pub own_place: Option<String>,
    pub now: Instant,
}

/// Asks the server for `ResultView::own_place`.
pub fn own_place(session: &Session, profile: &Profile, queries: &mut Queries) -> Option<String> {
    let result = session.result().filter(|result| result.unranked() == Unranked::OutsideTopTen)?;
    let call = calls::leaderboard(session.setup(), TableView::default(), profile.player_key());
    let (place, best) = queries.value(call)?.own?;
    Some(match best.id == result.result_id {
        true => tr!("results-place", place),
        false => tr!("results-best-place", place),
    })
}

impl ResultView<'_> {
    pub fn show(&self, ctx: &Context, buttons: Vec<Button<PlayAction>>) -> Option<PlayAction> {
        let session = self.session;
        if let Some(points) = evening::of(session).filter(|points| points.over && session.is_over())
        {
            let title = evening::winners(points);
            let dialog = Dialog::new("podium", &title).title_colour(Palette::of(ctx).accent);
            return dialog.buttons(buttons).show(ctx, |ui| {
                columns(ui, 0.5, |columns| {
                    evening::podium(columns.left(), points, session.seats());
                    self.room_notes(columns.right())
                })
            });
        }
        match session.result().filter(|_| !session.is_local_multiplayer()) {
            Some(result) if !session.mode.contest || !session.is_over() => {
                let title = title(result);
                let ending = wording::ending(result);
                let dialog = ending_dialog(ctx, &title, &session.mode, result).subtitle(&ending);
                dialog.buttons(buttons).show(ctx, |ui| {
                    columns(ui, 0.55, |columns| {
                        self.close_up(columns.left(), result);
                        figures(columns.left(), &session.mode, result);
                        self.rank(columns.right(), result);
                        self.targets
                            .splits
                            .iter()
                            .for_each(|splits| splits.table(columns.right(), result));
                        self.room_notes(columns.right())
                    })
                })
            }
            _ => self.ranking(ctx, buttons),
        }
    }

    fn ranking(&self, ctx: &Context, buttons: Vec<Button<PlayAction>>) -> Option<PlayAction> {
        let session = self.session;
        let accent = Palette::of(ctx).accent;
        let roster = self.frame.map(|frame| info(session).roster(frame));
        let stop_reason =
            session.room.as_ref().map(|own| wording::stop_reason(&own.room)).unwrap_or_default();
        let mut outcome =
            roster.and_then(|roster| roster.outcome()).filter(|_| stop_reason.is_empty());
        let own = session.result().filter(|_| !session.is_local_multiplayer());
        let place = own.filter(|_| stop_reason.is_empty()).and_then(contest_place);
        let title = place.or_else(|| outcome.take()).unwrap_or_else(|| self.plain_title().into());
        let subtitle = outcome.unwrap_or(stop_reason);
        let dialog = Dialog::new("ranking", &title).title_colour(accent).subtitle(&subtitle);
        dialog.buttons(buttons).show(ctx, |ui| {
            columns(ui, 0.5, |columns| {
                if let Some(roster) = roster {
                    let time = format::clock(session.interval * roster.frame.turn);
                    let heading = match session.is_over() {
                        true => tr!("results-final-after", time),
                        false => tr!("results-after", time),
                    };
                    caption(columns.left(), heading);
                    roster.standings(columns.left());
                }
                let ui = columns.right();
                if let Some(result) = own {
                    ui.label(wording::ending(result));
                    self.rank(ui, result);
                } else if session.is_local_multiplayer() {
                    session
                        .players()
                        .iter()
                        .filter_map(|own| self.fate(own))
                        .for_each(|fate| _ = ui.label(fate));
                }
                Betting::summary(ui, session);
                self.room_notes(ui)
            })
        })
    }

    /// The title where no winner can be named.
    fn plain_title(&self) -> &'static str {
        let session = self.session;
        let mut results = session.players().iter().filter_map(|player| player.result.as_ref());
        match session.is_local_multiplayer() {
            true if !session.mode.contest && results.any(|result| result.won) => tr!("outcome-you"),
            true if !session.is_over() => tr!("results-all-out"),
            _ => tr!("results-match-over"),
        }
    }

    /// What became of one of several players at this screen.
    fn fate(&self, own: &LocalPlayer) -> Option<String> {
        let seats = self.session.seats();
        let seat = own.role.seat?;
        let player = self.frame?.players.iter().find(|player| player.seat == seat)?;
        let fate = fate_line(seats, seat, player.fate.as_ref()?);
        Some(match earned_rank(own.result.as_ref()?) {
            None => tr!("results-fate", fate),
            Some(rank) => tr!("results-fate-ranked", fate, name = seat_name(seats, seat), rank),
        })
    }

    /// The place in the top 10, or why there is none.
    fn rank(&self, ui: &mut Ui, result: &GameOver) {
        let palette = Palette::of(ui.ctx());
        if let Some(rank) = earned_rank(result) {
            big_text(ui, &tr!("results-rank", rank), font::HEADING, palette.good);
        } else if result.storage() == Storage::Pending {
            ui.colored_label(palette.warning, wording::unranked(result));
        } else if result.rank == 0 {
            caption(ui, wording::unranked(result));
        }
        if result.personal_best {
            ui.colored_label(palette.accent, tr!("results-personal-best"));
        }
        self.own_place.iter().for_each(|place| _ = ui.label(place));
        if let Some(ghost) = result.ghost_score {
            match result.score.checked_sub(ghost) {
                Some(points @ 1..) => ui.colored_label(palette.good, tr!("challenge-won", points)),
                _ => ui.label(tr!("challenge-lost", points = ghost - result.score + 1)),
            };
        }
        self.rewards.iter().for_each(|rewards| rewards.show(ui));
    }

    /// Shows what killed the player, where the end screen hides the field.
    fn close_up(&self, ui: &mut Ui, result: &GameOver) {
        let is_killed = matches!(result.cause(), Cause::Burned | Cause::Caught);
        let seat = self.session.first_player().role.seat;
        // In a match that goes on, the field has moved on from that moment.
        let is_last = self.frame.is_some_and(|frame| frame.phase() == Phase::Over);
        if let Some(seat) = seat.filter(|_| is_killed && is_last && self.session.mode.bold_ending) {
            let rect = next_rect(ui, CLOSE_UP_HEIGHT);
            self.field.paint_close_up(ui, rect, seat);
        }
    }

    /// The evening's points, who is waited for, and the reactions.
    fn room_notes(&self, ui: &mut Ui) -> Option<PlayAction> {
        if self.session.is_over() {
            evening::table(ui, self.session);
        }
        let session = self.session;
        if !session.is_alone() && session.status != LinkStatus::Connected && !session.has_given_up()
        {
            ui.colored_label(Palette::of(ui.ctx()).warning, tr!("lost-waiting"));
        }
        self.next_match_note(ui);
        self.reactions.offer(ui, self.session).filter(|_| self.accepts_touches)
    }

    /// Somebody has asked for another match, and the room waits for those who still look at this one.
    fn next_match_note(&self, ui: &mut Ui) {
        let session = self.session;
        let own =
            session.room.as_ref().filter(|own| session.is_over() && own.room.starts_in.is_some());
        let Some(own) = own else { return };
        let seconds = seconds_until(ui.ctx(), own.starts_at, self.now);
        let members = session.own_members();
        let has_asked = session.on_bench().is_some_and(|own| own.ready)
            || own.room.seats.iter().any(|seat| seat.ready && members.contains(&seat.member));
        let note = if has_asked {
            tr!("results-waiting", seconds)
        } else {
            tr!("results-another", seconds)
        };
        ui.colored_label(Palette::of(ui.ctx()).accent, note);
    }
}

fn title(result: &GameOver) -> String {
    let is_race = result.unranked() == Unranked::Race;
    let has_beaten_ghost = is_race && result.ghost_score.is_some_and(|ghost| result.score > ghost);
    let usual =
        if result.won || has_beaten_ghost { tr!("outcome-you") } else { tr!("results-game-over") };
    contest_place(result).unwrap_or_else(|| usual.into())
}

/// The title for a player who took part in a contest and did not win it.
fn contest_place(&GameOver { place, seats, .. }: &GameOver) -> Option<String> {
    (place > 1).then(|| tr!("results-contest-place", place, seats))
}

/// The place in the top 10, unless the game gained nothing and so has no claim to it.
fn earned_rank(result: &GameOver) -> Option<u32> {
    Some(result.rank).filter(|&rank| rank != 0 && !result.gained_nothing)
}

/// The dialog lies on yellow or red where the mode asks for that.
fn ending_dialog<'a, T>(
    ctx: &Context,
    title: &'a str,
    mode: &Mode,
    result: &GameOver,
) -> Dialog<'a, T> {
    let palette = Palette::of(ctx);
    let is_bold =
        mode.bold_ending && !matches!(result.cause(), Cause::Finished | Cause::ServerStopped);
    let bold = Dialog::new("bold ending", title);
    match (is_bold, result.won) {
        (true, true) => bold.backdrop(palette.victory).title_colour(palette.on_victory),
        (true, false) => bold.backdrop(palette.defeat).title_colour(palette.on_defeat),
        (false, true) => Dialog::new("ending", title).title_colour(palette.accent),
        (false, false) => Dialog::new("ending", title),
    }
}

fn figures(ui: &mut Ui, mode: &Mode, result: &GameOver) {
    let palette = Palette::of(ui.ctx());
    let figures = [
        (mode.length_label.as_str(), format::number(result.length), font::TITLE, palette.text),
        (tr!("score"), format::number(result.score), font::HERO, palette.accent),
        (tr!("time"), format::clock(model::duration(result.duration)), font::TITLE, palette.text),
    ];
    let cells = grid(ui, figures.len(), 0.0, size::LINE + 1.2 * font::HERO);
    for ((label, value, size, colour), cell) in figures.into_iter().zip(cells) {
        region(ui, cell).vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            centred_text(ui, label, font::SMALL, palette.weak, [cell.width(), size::LINE].into());
            ui.add_space((font::HERO - size) * 0.6);
            read_as(&big_text(ui, &value, size, colour), &tr!("results-final", label, value));
        });
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Color32, Shape};
    use egui_kittest::Harness;

    use super::*;

    fn has_fill(shape: &Shape, colour: Color32) -> bool {
        matches!(shape, Shape::Rect(rect) if rect.fill == colour)
    }

    #[test]
    fn a_bold_ending_is_yellow_for_a_win_and_red_for_a_death_only() {
        let mode = Mode { bold_ending: true, ..Mode::default() };
        for (cause, won, expected) in [
            (Cause::Escaped, true, [true, false]),
            (Cause::Burned, false, [false, true]),
            (Cause::Finished, false, [false, false]),
        ] {
            let result = GameOver { cause: cause.into(), won, ..GameOver::default() };
            let mut window = Harness::new_ui(|ui| {
                ending_dialog::<()>(ui.ctx(), "The end", &mode, &result).show_text(ui.ctx(), "");
            });
            window.run_steps(4);
            let (palette, shapes) = (Palette::of(&window.ctx), &window.output().shapes);
            let painted = |colour| shapes.iter().any(|clipped| has_fill(&clipped.shape, colour));
            assert_eq!([palette.victory, palette.defeat].map(painted), expected, "{cause:?}");
        }
    }
}
