//! Where the player is. A browser shows it in the address bar, and comes back to it after a reload.

#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "a window has no address"))]

use serde::{Deserialize, Serialize};

use super::{Intent, Route};
use crate::{connection::model::ReplaySource, profile::Person};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Place {
    #[default]
    Start,
    /// A match on the client's clock.
    Solo {
        token: String,
    },
    /// A room of one has no code to share.
    Room {
        /// One token for each player at this screen.
        tokens: Vec<String>,
        code: Option<String>,
        spectate: bool,
        party: Vec<Person>,
    },
    /// The replay of a result.
    Replay(u64),
    Ladder,
    Daily,
    SharedMap(String),
}

impl Place {
    /// The path of its link, which never holds a token.
    pub fn path(&self) -> String {
        match self {
            Self::Room { code: Some(code), .. } => room_path(code),
            Self::Replay(id) => format!("/replay/{id}"),
            Self::Ladder => "/ladder".into(),
            Self::Daily => "/daily".into(),
            Self::SharedMap(id) => map_path(id),
            _ => "/".into(),
        }
    }

    /// What a page opened at `path` does first, in a tab that was last at this place. The path may
    /// have a query and a fragment.
    pub fn first_intent(self, path: &str) -> Result<Option<Intent>, BadLink> {
        let (path, fragment) = path.split_once('#').unwrap_or((path, ""));
        // Messengers add their own queries to what they pass on.
        let path = path.split('?').next().unwrap_or_default();
        let parts: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        let is_reload = self.path().eq_ignore_ascii_case(&format!("/{}", parts.join("/")));
        Ok(Some(match (self, &parts[..]) {
            (Self::Solo { token }, _) if is_reload => Intent::Resume { token },
            (Self::Room { tokens, code, spectate, party }, _) if is_reload => {
                Intent::Return { tokens, code, spectate, party }
            }
            (_, ["room", code]) => Intent::Join { code: (*code).into(), spectate: false },
            (_, ["replay", id]) => {
                Intent::Replay(ReplaySource::Result(id.parse().map_err(|_| BadLink)?))
            }
            (_, ["race", id]) => Intent::Race(id.parse().map_err(|_| BadLink)?),
            (_, ["map", id]) => Intent::OpenMap(id.to_ascii_lowercase()),
            (_, ["daily"]) => Intent::Open(Route::Daily),
            (_, ["ladder"]) => Intent::Ladder,
            (_, ["player"]) => Intent::RedeemTransfer(fragment.into()),
            _ => return Ok(None),
        }))
    }
}

pub fn room_path(code: &str) -> String {
    format!("/room/{code}")
}

pub fn race_path(result_id: u64) -> String {
    format!("/race/{result_id}")
}

pub fn map_path(id: &str) -> String {
    format!("/map/{id}")
}

/// The code is in the fragment, which a browser sends to no server, so no log or link preview gets it.
pub fn transfer_path(code: &str) -> String {
    format!("/player#{code}")
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{}", tr!("replay-bad-link"))]
pub struct BadLink;

#[cfg(test)]
mod tests {
    use super::*;

    fn seat() -> Place {
        Place::Room {
            tokens: vec!["secret".into()],
            code: Some("ABCD".into()),
            spectate: false,
            party: Vec::new(),
        }
    }

    #[test]
    fn a_reload_returns_to_the_seat_and_another_link_leads_elsewhere() {
        assert_eq!(seat().path(), "/room/ABCD");
        let back = seat().first_intent("/room/abcd/").unwrap();
        assert!(matches!(back, Some(Intent::Return { tokens, .. }) if tokens == ["secret"]));
        let join = Intent::Join { code: "WXYZ".into(), spectate: false };
        assert_eq!(seat().first_intent("/room/WXYZ"), Ok(Some(join)));
        assert_eq!(seat().first_intent("/"), Ok(None));
    }

    #[test]
    fn a_replay_is_named_by_a_number() {
        let replay = Intent::Replay(ReplaySource::Result(7));
        assert_eq!(Place::Start.first_intent(&Place::Replay(7).path()), Ok(Some(replay)));
        assert_eq!(Place::Start.first_intent("/replay/seven"), Err(BadLink));
    }
}
