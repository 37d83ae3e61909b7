//! What a driver shows of its match.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use snakepit_rules::{Participant, Scene, Seat, SnakeView};

use crate::{
    records::Receipt,
    results::{SeatResult, Unranked},
};

/// A scene as one seat sees it.
#[derive(Clone)]
pub struct View {
    pub scene: Scene,
    pub roster: Arc<[Participant]>,
    pub seat: Seat,
    pub ghost: Option<GhostView>,
}

/// The record that a race is run against, at the same turn.
#[derive(Clone)]
pub struct GhostView {
    /// None once the record's game has ended.
    pub snakes: Vec<SnakeView>,
    pub score: u32,
}

/// The end of one seat's game, and the fate of its result.
pub struct Ending {
    pub view: View,
    pub duration: Duration,
    pub splits: Vec<Duration>,
    pub place: u32,
    pub has_gained: bool,
    pub unranked: Option<Unranked>,
    pub receipt: Receipt,
}

impl Ending {
    pub(super) fn new(result: SeatResult, view: View, receipt: Receipt) -> Arc<Self> {
        let SeatResult { duration, splits, place, has_gained, unranked, .. } = result;
        Arc::new(Self { view, duration, splits, place, has_gained, unranked, receipt })
    }
}

/// A room's newest scene, which all its readers share.
pub struct SharedFrame {
    pub scene: Scene,
    pub roster: Arc<[Participant]>,
    /// The first reader leaves its encoding here for the others: without the tiles, and with them.
    pub encoded: [OnceLock<Vec<u8>>; 2],
}
