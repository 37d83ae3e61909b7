//! Keeps a copy of the player in a cookie, and restores the player from it.
//!
//! Safari erases a site's local storage after seven days without a visit. It keeps a cookie that the
//! server has set.

use super::Profile;
use crate::connection::{Polled, Server, calls, model::Entrant};

pub enum PlayerBackup {
    /// The cookie is read before it is written, so that a new key never replaces a lost one.
    Reading(Polled<Option<Entrant>>),
    /// Holds the player who is being written, and the call until it has succeeded.
    Writing(Entrant, Option<Polled<()>>),
}

impl PlayerBackup {
    pub fn new(server: &Server) -> Self {
        Self::Reading(server.poll(calls::recall_player()))
    }

    /// Runs in every frame. Tells whether it has just restored the player.
    pub fn update(&mut self, profile: &mut Profile) -> bool {
        match self {
            Self::Reading(call) => {
                let Some(recalled) = call.value().cloned() else { return false };
                *self = Self::Writing(Entrant::default(), None);
                let login = &profile.login;
                let is_lost = |Entrant { player_key: key, .. }: &Entrant| {
                    key != login.key() && login.other_players().iter().all(|own| own.key != *key)
                };
                if let Some(player) = recalled.filter(is_lost) {
                    profile.switch_player(player);
                    return true;
                }
            }
            Self::Writing(_, call) => _ = call.take_if(|call| call.value().is_some()),
        }
        let owner = profile.owner();
        // Each visit writes the cookie once, which renews it.
        if profile.is_in_use() && matches!(self, Self::Writing(written, _) if *written != owner) {
            let call = profile.server().poll(calls::remember_player(owner.clone()));
            *self = Self::Writing(owner, Some(call));
        }
        false
    }
}
