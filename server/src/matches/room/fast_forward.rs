//! Decides when a match is sped up, because people would only be watching built-in bots.
//!
//! Only the time between turns changes. The bots still choose a move for every turn, so the
//! recording is the same as at normal speed.

use snakepit_rules::{Player, Seat};

use super::state::Room;

/// How many times faster turns pass.
pub const FAST_FORWARD: u32 = 8;

impl Room {
    /// Returns whether people have seats in the match, but only built-in bots are alive and still
    /// fighting each other.
    pub fn is_fast_forwarding(&self) -> bool {
        let has_own_clock = self.settings.lockstep.is_none() && !self.is_refereed;
        let is_ticking = has_own_clock && self.is_running() && !self.paused;
        let Some(current) = self.current_match().filter(|own| is_ticking && !own.is_over()) else {
            return false;
        };
        let seats = current.roster.len() as Seat;
        let first_bot = seats.saturating_sub(current.opponents.bots);
        let player = |seat| current.game.game().player(seat);
        let is_alive = |player: &Player| player.fate.is_none() && player.knockout.is_none();
        if current.roster.iter().all(|player| player.bot)
            || (0..first_bot).any(|seat| is_alive(&player(seat)))
        {
            return false;
        }
        // Once a single side is left the round is decided, and people need time to see who won it.
        // Team 0 means that the player has no team.
        let mut teams = (first_bot..seats).map(player).filter(is_alive).map(|bot| bot.team);
        let first = teams.next();
        teams.any(|team| team == 0 || Some(team) != first)
    }
}
