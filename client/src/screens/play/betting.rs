//! A spectator's bet, in play points.

use crate::{
    connection::model::{BetOutcome, Frame, Purse},
    session::{Session, link::Command},
    ui::{prelude::*, seat_letter, seat_name},
};

const STAKE_STEP: u32 = 10;
const MIN_SEAT_WIDTH: f32 = 130.0;

pub struct Betting {
    stake: u32,
}

impl Default for Betting {
    fn default() -> Self {
        Self { stake: 2 * STAKE_STEP }
    }
}

/// The purse of somebody who watches a contest.
fn purse(session: &Session) -> Option<Purse> {
    session.purse.filter(|_| session.own_seats().is_empty() && session.mode.contest)
}

impl Betting {
    /// Bets are taken during the countdown to a match's first turn.
    pub fn is_open(session: &Session, frame: Option<&Frame>) -> bool {
        let has_begun = frame.is_some_and(|frame| frame.turn > 0);
        purse(session).is_some() && session.is_counting_down() && !has_begun
    }

    /// Lets the spectator choose a stake and back a player.
    pub fn offer(&mut self, ui: &mut Ui, session: &Session, frame: &Frame) -> Option<Command> {
        let purse = purse(session)?;
        ui.spacing_mut().item_spacing.y = space::TIGHT;
        heading(ui, tr!("bet-question"));
        let means = purse.balance.saturating_add(purse.bet.map_or(0, |bet| bet.stake));
        if means == 0 {
            caption(ui, tr!("bet-no-points"));
            return None;
        }
        let stake = self.stake.min(means);
        let shown = tr!("goal-progress", reached = stake, goal = means);
        let enabled = [stake > STAKE_STEP, stake < means];
        let step = stepper(&mut setting(ui, tr!("bet-stake")), tr!("bet-stake"), &shown, enabled);
        let change = step.unwrap_or(0) * STAKE_STEP as i32;
        self.stake = stake.saturating_add_signed(change).max(STAKE_STEP).min(means);
        let mut backed = step.and(purse.bet).map(|bet| bet.seat);

        let mut players = Vec::from_iter(&frame.players);
        players.sort_by_key(|player| player.team);
        for team in players.chunk_by(|one, next| one.team == next.team) {
            team_heading(ui, team[0].team);
            let cells = grid(ui, team.len(), MIN_SEAT_WIDTH, control_height(ui.ctx()));
            for (seat, cell) in team.iter().map(|player| player.seat).zip(cells) {
                let line = &mut row(ui, cell);
                seat_badge(line, SeatMark::of(session.seats(), seat));
                let choice = button(seat_name(session.seats(), seat), seat);
                let choice = choice.selected(purse.bet.is_some_and(|bet| bet.seat == seat));
                let choice = choice.named(tr!("bet-on", letter = seat_letter(seat)));
                backed = choice.show_wide(line, line.available_width()).or(backed);
            }
        }
        if purse.odds > 0 {
            caption(ui, tr!("bet-pays", points = self.stake.saturating_mul(purse.odds)));
        }
        backed.map(|seat| Command::Bet { seat, stake: self.stake })
    }

    /// Shows the bet, how it came out, and the balance. A player is shown nothing.
    pub fn summary(ui: &mut Ui, session: &Session) {
        // A latecomer who has not bet would wonder what the points are.
        let purse = purse(session).filter(|purse| purse.bet.is_some() || session.is_spectator());
        let Some(purse) = purse else { return };
        let palette = Palette::of(ui.ctx());
        if let Some(bet) = purse.bet {
            let name = seat_name(session.seats(), bet.seat);
            let (colour, text) = match bet.outcome() {
                BetOutcome::Unspecified => {
                    (palette.text, tr!("bet-placed", stake = bet.stake, name))
                }
                BetOutcome::Won => (palette.good, tr!("bet-won", name, points = bet.payout)),
                BetOutcome::Lost => (palette.danger, tr!("bet-lost", stake = bet.stake)),
                BetOutcome::Refunded => (palette.text, tr!("bet-refunded", stake = bet.stake)),
            };
            ui.colored_label(colour, text);
        }
        caption(ui, tr!("bet-balance", points = purse.balance));
    }
}
