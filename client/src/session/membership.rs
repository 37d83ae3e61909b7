//! A session's place in a room.

use web_time::Instant;

use crate::connection::model::Room;

pub struct RoomMembership {
    /// As the server last described it.
    pub room: Room,
    /// When the wait in the lobby, or the countdown, is over.
    pub starts_at: Instant,
    /// The player came to watch.
    pub spectate: bool,
}

impl RoomMembership {
    /// How many built-in bots would play if the match began now.
    pub fn bots(&self) -> u32 {
        let seats =
            self.room.bots.map_or(self.room.wanted_players, |_| self.room.seats.len() as u32);
        seats.saturating_sub(self.people())
    }

    pub fn max_bots(&self) -> u32 {
        self.room.max_players.saturating_sub(self.people())
    }

    fn people(&self) -> u32 {
        self.room.seats.iter().filter(|seat| seat.member != 0).count() as u32
    }
}
