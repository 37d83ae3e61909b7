//! Several people at this screen. Each is a member of the room like any other, so the server and
//! the players elsewhere know no difference.

use std::{iter::once, time::Duration};

use web_time::Instant;

use super::PlayScreen;
use crate::{
    session::{link::Command, local_player::LocalPlayer},
    shared::{Party, Shared},
};

const LAP_TIME: Duration = Duration::from_millis(1500);

/// A winner may play on, but only briefly while the friends who lost have to sit and watch.
#[derive(Clone, Copy, PartialEq)]
pub enum LapOfHonour {
    NotYet,
    Until(Instant),
    Over,
}

impl PlayScreen {
    /// In the order of the party.
    pub(super) fn players(&self) -> impl Iterator<Item = &LocalPlayer> {
        once(&self.own).chain(&self.friends)
    }

    pub(super) fn players_mut(&mut self) -> impl Iterator<Item = &mut LocalPlayer> {
        once(&mut self.own).chain(&mut self.friends)
    }

    pub(super) fn is_together(&self) -> bool {
        !self.friends.is_empty()
    }

    pub(super) fn own_seats(&self) -> impl Iterator<Item = u32> {
        self.players().filter_map(|player| player.role.seat)
    }

    pub(super) fn is_own(&self, seat: u32) -> bool {
        self.own_seats().any(|own| own == seat)
    }

    /// Nobody plays from elsewhere, so the match can be paused.
    pub(super) fn is_local(&self) -> bool {
        let seats = self.own_seats().count();
        self.room.alone || (seats > 0 && seats == self.room.tokens_to_pause as usize)
    }

    /// Ends the game of all at this screen.
    pub(super) fn finish(&mut self) {
        self.players()
            .filter(|player| player.is_playing())
            .for_each(|player| player.link.send(Command::Finish));
    }

    pub(super) fn end_lap_of_honour(&mut self, now: Instant) {
        match self.lap {
            LapOfHonour::NotYet
                if self.is_together() && self.is_local() && self.outcome().is_some() =>
            {
                self.lap = LapOfHonour::Until(now + LAP_TIME);
            }
            LapOfHonour::Until(end) if end <= now => {
                self.lap = LapOfHonour::Over;
                self.finish();
            }
            _ => {}
        }
    }

    pub(super) fn count_wins(&self, party: &mut Party) {
        let winners = self.players().zip(&mut party.people).filter(|(player, _)| {
            self.field.mode.contest && player.result.as_ref().is_some_and(|result| result.won)
        });
        winners.for_each(|(_, person)| person.count_win(&self.room));
    }

    /// Puts every player on the field where they are now. Tells whether anything is on the move.
    pub(super) fn draw_players(&mut self, shared: &Shared) -> bool {
        let predict =
            |player: &mut LocalPlayer| player.predict(shared.now, shared.settings.less_motion);
        let poses: Vec<_> = self.players_mut().map(predict).collect();
        let moves = poses.iter().any(|pose| pose.is_moving);
        let progress = poses.first().map_or(1.0, |pose| pose.progress);
        self.field.view.pace(progress, poses.into_iter().filter_map(|pose| pose.own).collect());
        moves
    }
}
