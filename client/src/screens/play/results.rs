//! The dialog at the end of a match: the player's result, or a contest's final ranking.

use eframe::egui::{Context, Response, RichText, Ui};

use super::{PlayScreen, actions::Action, betting, ending, paint::seconds_until};
use crate::{
    connection::model::{Cause, Fate, Frame, Player, Seat},
    connection::wording,
    session::local_player::LocalPlayer,
    shared::Shared,
    text::format,
    ui::{
        Palette, seat_name, team_name,
        widgets::{
            Form, caption, dialog, fate_line, fit_line, long_part, optional_choices, round_rows,
            standings,
        },
    },
};

/// Who won a contest, once that is settled, as it is told to the player on the seat `own`.
pub fn outcome(frame: &Frame, seats: &[Seat], own: Option<u32>) -> Option<String> {
    let first = Vec::from_iter(frame.players.iter().filter(|player| player.place == 1));
    let is_own = first.iter().any(|winner| Some(winner.seat) == own);
    let has_lost = |player: &&Player| player.fate.as_ref().is_some_and(|fate| !fate.won);
    let has_quit = |player: &&Player| {
        let cause = player.fate.as_ref().map(Fate::cause);
        matches!(cause, Some(Cause::Finished | Cause::Abandoned))
    };
    Some(match first[..] {
        [] => return None,
        // Some rules have no winner, and somebody still lasts longest.
        [last] if has_lost(&last) => return None,
        _ if first.iter().all(|player| has_lost(player) && has_quit(player)) => {
            tr!("outcome-nobody").into()
        }
        [one, ..] if one.team > 0 && first.iter().all(|other| other.team == one.team) => {
            match is_own {
                true => tr!("outcome-own-team").into(),
                false => tr!("outcome-team", team = team_name(one.team)),
            }
        }
        [_] if is_own => tr!("outcome-you").into(),
        [winner] => tr!("outcome-player", name = seat_name(seats, winner.seat)),
        _ => tr!("outcome-draw").into(),
    })
}

impl PlayScreen {
    pub(super) fn show_results(&self, ctx: &Context, shared: &Shared) -> Option<Action> {
        let party = &shared.party;
        let (mode, offers) = (&self.field.mode, self.end_offers());
        let buttons = |ui: &mut Ui| {
            self.next_match_note(ui, shared);
            if self.end_delay.as_ref().is_some_and(ending::EndDelay::is_numb) {
                ui.disable();
            }
            optional_choices(ui, &offers)
        };
        match self.own.result.as_ref().filter(|_| !self.is_together()) {
            Some(result) if !mode.contest || !self.is_over() => {
                ending::show(ctx, mode, result, |ui| {
                    self.own_place.show(ui);
                    self.splits.iter().for_each(|splits| splits.table(ui, result));
                    buttons(ui)
                })
            }
            _ => dialog(ctx, "ranking", 470.0, |ui| {
                self.ranking(ui);
                if let Some(tally) = party.tally().filter(|_| self.is_together() && mode.contest) {
                    ui.colored_label(Palette::of(ctx).accent, tally);
                }
                buttons(ui)
            }),
        }
    }

    /// Somebody has asked for another match, and the room waits for those who still look at this one.
    fn next_match_note(&self, ui: &mut Ui, shared: &Shared) {
        if !self.is_over() || self.room.starts_in.is_none() {
            return;
        }
        let seconds = seconds_until(ui.ctx(), self.starts_at, shared.now);
        let mut ready = self.room.seats.iter().filter(|seat| seat.ready);
        let note = if ready.any(|seat| self.is_own(seat.seat)) {
            tr!("results-waiting", seconds)
        } else {
            tr!("results-another", seconds)
        };
        ui.label(RichText::new(note).size(15.0).color(Palette::of(ui.ctx()).accent));
    }

    /// Where no winner can be named.
    fn plain_title(&self) -> &'static str {
        let mut results = self.players().filter_map(|player| player.result.as_ref());
        match self.is_together() {
            true if !self.field.mode.contest && results.any(|result| result.won) => {
                tr!("outcome-you")
            }
            true if !self.is_over() => tr!("results-all-out"),
            _ => tr!("results-match-over"),
        }
    }

    /// What became of one of several at this screen.
    fn fate_line(&self, ui: &mut Ui, own: &LocalPlayer) -> Option<Response> {
        let (seat, result) = (own.role.seat?, own.result.as_ref()?);
        let player = self.field.view.frame()?.players.iter().find(|player| player.seat == seat)?;
        let name = seat_name(&self.room.seats, seat);
        let fate = fate_line(&self.room.seats, seat, player.fate.as_ref()?);
        Some(ui.label(match ending::earned_rank(result) {
            None => tr!("results-fate", fate),
            Some(rank) => tr!("results-fate-ranked", fate, name, rank),
        }))
    }

    fn ranking(&self, ui: &mut Ui) {
        let played_out = self.room.stop_reason.is_empty();
        let mut outcome = self.outcome().filter(|_| played_out);
        let own = self.own.result.as_ref().filter(|_| played_out && !self.is_together());
        let title = own.and_then(ending::place).or_else(|| outcome.take());
        let title = title.as_deref().unwrap_or(self.plain_title());
        let size = Form::of(ui.ctx()).pick(32.0, 26.0);
        fit_line(ui, title, size).color(Palette::of(ui.ctx()).accent).show(ui);
        if !played_out {
            ui.label(wording::stop_reason(&self.room));
        } else if let Some(outcome) = outcome {
            fit_line(ui, &outcome, 17.0).show(ui);
        }
        if let Some(frame) = self.field.view.frame() {
            let time = format::clock(self.field.interval * frame.turn);
            caption(
                ui,
                match self.is_over() {
                    true => tr!("results-final-after", time),
                    false => tr!("results-after", time),
                },
            );
            long_part(ui, 264.0, 258.0 + 30.0 * self.friends.len() as f32, |ui| {
                let rows = if frame.round.is_some() { round_rows } else { standings };
                rows(ui, frame, &self.room.seats, self.field.seat);
            });
        }
        ui.separator();
        if self.is_together() {
            self.players().for_each(|player| _ = self.fate_line(ui, player));
        } else if let Some(result) = &self.own.result {
            ui.label(wording::ending(result));
            ending::rank(ui, result);
            self.own_place.show(ui);
        } else if let Some(purse) = self.purse.as_ref().filter(|_| self.field.mode.contest) {
            betting::summary(ui, purse, &self.room.seats);
        }
    }
}
