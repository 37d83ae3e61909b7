//! Keeps a copy of each player in a cookie, and restores the players from those.
//!
//! Safari erases a site's local storage after seven days without a visit. It keeps a cookie that the
//! server has set.

use super::Profile;
use crate::connection::{Polled, Server, calls, model::Entrant};

pub enum PlayerBackup {
    /// The cookies are read first, since they tell who the player is.
    Reading(Polled<Vec<Entrant>>),
    /// Holds the player who was last sent to the server, and that call while it is still retried.
    Writing(Entrant, Option<Polled<()>>),
}

impl PlayerBackup {
    pub fn new(server: &Server) -> Self {
        Self::Reading(server.poll(calls::recall_players()))
    }

    /// Whether the profile's key may yet be replaced by one from a cookie.
    pub fn may_restore(&self, profile: &Profile) -> bool {
        matches!(self, Self::Reading(_)) && !profile.is_in_use()
    }

    /// Takes in the players of the cookies, and adds those that the profile has lost.
    pub fn restore(&mut self, mut players: Vec<Entrant>, profile: &mut Profile) {
        *self = Self::Writing(Entrant::default(), None);
        let login = &profile.login;
        players.retain(|Entrant { player_key: key, .. }| {
            key != login.key() && login.other_players().iter().all(|own| own.key != *key)
        });
        if let Some(latest) = players.pop() {
            profile.switch_player(latest, players);
        }
    }

    /// Runs in every frame.
    pub fn update(&mut self, profile: &mut Profile) {
        match self {
            Self::Reading(call) => {
                let Some(players) = call.value().cloned() else { return };
                self.restore(players, profile);
            }
            Self::Writing(_, call) => _ = call.take_if(|call| call.value().is_some()),
        }
        let owner = profile.owner();
        // Each visit writes the cookie once, which renews it.
        if profile.is_in_use() && matches!(self, Self::Writing(written, _) if *written != owner) {
            let call = profile.server().poll(calls::remember_player(owner.clone()));
            *self = Self::Writing(owner, Some(call));
        }
    }
}
