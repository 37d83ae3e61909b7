//! A spectator's play points.

use snakepit_proto::v1::{self, Bet, BetOutcome};
use tonic::Status;

const STARTING_POINTS: u32 = 100;

#[derive(Clone, Copy)]
pub struct Purse {
    balance: u32,
    bet: Option<Bet>,
}

impl Default for Purse {
    fn default() -> Self {
        Self { balance: STARTING_POINTS, bet: None }
    }
}

impl Purse {
    /// Replaces an open bet.
    pub fn stake(&mut self, seat: u32, stake: u32) -> Result<(), Status> {
        let available = self.balance + self.open_bet().map_or(0, |bet| bet.stake);
        if !(1..=available).contains(&stake) {
            let message = format!("A stake is from 1 to your {available} points, not {stake}.");
            return Err(Status::invalid_argument(message));
        }
        self.balance = available - stake;
        self.bet = Some(Bet { seat, stake, ..Bet::default() });
        Ok(())
    }

    /// Pays an open bet. No winner means a draw.
    pub fn settle(&mut self, winner: Option<u32>, seats: u32) {
        let Some(mut bet) = self.open_bet() else { return };
        let (outcome, payout) = match winner {
            None => (BetOutcome::Refunded, bet.stake),
            Some(seat) if seat == bet.seat => (BetOutcome::Won, bet.stake.saturating_mul(seats)),
            Some(_) => (BetOutcome::Lost, 0),
        };
        bet.set_outcome(outcome);
        bet.payout = payout;
        *self = Self { balance: self.balance.saturating_add(payout), bet: Some(bet) };
    }

    pub fn forget_bet(&mut self) {
        self.bet = None;
    }

    fn open_bet(&self) -> Option<Bet> {
        self.bet.filter(|bet| bet.outcome() == BetOutcome::Unspecified)
    }
}

impl From<Purse> for v1::Purse {
    fn from(Purse { balance, bet }: Purse) -> Self {
        Self { balance, bet }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_pays_the_stake_times_the_snakes_and_a_draw_refunds_it() {
        for (winner, balance) in [(Some(2), 190), (Some(1), 70), (None, 100)] {
            let mut purse = Purse::default();
            purse.stake(0, 100).unwrap();
            purse.stake(2, 30).unwrap();
            assert!(purse.stake(2, 101).is_err() && purse.stake(2, 0).is_err());
            purse.settle(winner, 4);
            purse.settle(winner, 4);
            assert_eq!(purse.balance, balance);
        }
    }
}
