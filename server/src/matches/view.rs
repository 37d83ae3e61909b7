//! The scenes and endings that a driver passes to its streams.

use std::sync::{Arc, OnceLock, Weak};

use snakepit_rules::{Participant, Scene, Seat, SnakeView};

use crate::{records::Receipt, results::SeatResult};

/// A scene as one seat sees it.
#[derive(Clone)]
pub struct View {
    pub scene: Scene,
    pub roster: Arc<[Participant]>,
    /// The seats whose players the host has removed.
    pub removed: Vec<Seat>,
    pub seat: Seat,
    pub ghost: Option<GhostView>,
}

/// The ghost of a race, at the same turn as the player.
#[derive(Clone)]
pub struct GhostView {
    /// This is empty once the ghost's game has ended.
    pub snakes: Vec<SnakeView>,
    pub score: u32,
    /// The score with which the ghost's game ends.
    pub final_score: u32,
}

/// The end of one seat's game: its last scene, its result, and a receipt that tells when the result
/// is stored.
pub struct Ending {
    pub view: View,
    pub result: SeatResult,
    pub receipt: Receipt,
}

/// A room's newest scene, which all its readers share.
pub struct SharedFrame {
    pub scene: Scene,
    pub roster: Arc<[Participant]>,
    /// The seats whose players the host has removed.
    pub removed: Vec<Seat>,
    /// Caches the encoded frame for all readers. Index 0 is without the tiles, and index 1 is with
    /// them.
    pub encoded: [OnceLock<Vec<u8>>; 2],
    /// Caches the encoded change from the previous frame, or `None` if no change can express it.
    pub encoded_change: OnceLock<Option<Vec<u8>>>,
    /// The match's previous frame. The link is weak, so that old frames are freed.
    previous: Weak<Self>,
}

impl SharedFrame {
    pub fn new(
        scene: Scene,
        roster: Arc<[Participant]>,
        removed: Vec<Seat>,
        previous: Option<&Arc<Self>>,
    ) -> Arc<Self> {
        Arc::new(Self {
            scene,
            roster,
            removed,
            encoded: Default::default(),
            encoded_change: OnceLock::new(),
            previous: previous.map(Arc::downgrade).unwrap_or_default(),
        })
    }

    /// Returns whether this frame comes directly after `other`, in the same match.
    pub fn follows(&self, other: &Self) -> bool {
        std::ptr::eq(self.previous.as_ptr(), other)
    }
}
