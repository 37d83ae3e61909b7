//! The play money with which spectators bet.

use crate::error::{Error, Result};

const STARTING_POINTS: u32 = 100;

#[derive(Clone, Copy, Debug)]
pub struct Purse {
    pub balance: u32,
    pub bet: Option<Bet>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bet {
    pub seat: u32,
    pub stake: u32,
    /// This is `None` until the bet is settled.
    pub outcome: Option<BetOutcome>,
    pub payout: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BetOutcome {
    Won,
    Lost,
    Refunded,
}

/// A member's purse and the current odds, for display to that member.
pub struct Betting {
    pub purse: Purse,
    pub odds: u32,
}

impl Default for Purse {
    fn default() -> Self {
        Self { balance: STARTING_POINTS, bet: None }
    }
}

impl Purse {
    /// Places a bet on a seat. An earlier open bet is refunded first.
    pub fn stake(&mut self, seat: u32, stake: u32) -> Result<()> {
        let available = self.balance + self.open_bet().map_or(0, |bet| bet.stake);
        if !(1..=available).contains(&stake) {
            return Err(Error::BadStake { available, stake });
        }
        self.balance = available - stake;
        self.bet = Some(Bet { seat, stake, outcome: None, payout: 0 });
        Ok(())
    }

    /// Settles the open bet, if there is one. An empty `winners` means a draw.
    pub fn settle(&mut self, winners: &[u32], odds: u32) {
        let Some(mut bet) = self.open_bet() else { return };
        let (outcome, payout) = match winners {
            [] => (BetOutcome::Refunded, bet.stake),
            _ if winners.contains(&bet.seat) => (BetOutcome::Won, bet.stake.saturating_mul(odds)),
            _ => (BetOutcome::Lost, 0),
        };
        bet.outcome = Some(outcome);
        bet.payout = payout;
        *self = Self { balance: self.balance.saturating_add(payout), bet: Some(bet) };
    }

    fn open_bet(&self) -> Option<Bet> {
        self.bet.filter(|bet| bet.outcome.is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_pays_the_stake_times_the_snakes_and_a_draw_refunds_it() {
        for (winner, balance) in [(&[2][..], 190), (&[3, 2], 190), (&[1], 70), (&[], 100)] {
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
