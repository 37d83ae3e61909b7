//! Snakepit's games as deterministic state machines, which use no clock, file or socket.
//!
//! A [`Setup`] names one of the [`MODES`] and starts a [`Match`], which plays turns and records
//! them. A [`Recording`] plays back to the same [`Scene`]s on every machine.
//!
//! This crate is internal to `snakepit-server`, and is not meant for use by other programs.

#[macro_use]
mod phrase;

mod arena;
mod awards;
mod badges;
mod bomber;
mod bot;
mod checksum;
mod classic;
mod events;
mod fate;
mod flame;
mod flood_fill;
mod forecast;
mod game;
mod grid;
mod input;
mod league;
mod mode;
pub mod open_option;
mod playback;
mod position;
mod recorded_match;
mod recording;
mod rng;
mod ruleset;
mod scene;
mod search;
mod setup;
mod simulation;
mod sketch;
mod snake;
mod solo;
mod stages;
mod versus;

pub use awards::{Award, AwardKind, Medal, Medals, StageGoals, Star, awards};
pub use badges::{BADGES, Badge, Feat};
pub use bomber::floors;
pub use bot::{Bot, Strength};
pub use classic::DAILY;
pub use events::{Event, EventKind};
pub use fate::{Cause, Fate};
pub use game::{Game, Intervention};
pub use grid::{Board, Cell, Direction, Grid, Stage, Tile};
pub use input::Input;
pub use league::{Escape, Review, expert, review_loss};
pub use mode::{Choice, Clock, Condition, Keys, Mode, ModeOption, Seats, Tunable};
pub use phrase::Phrase;
pub use playback::{Playback, Replay};
pub use recorded_match::Match;
pub use recording::{
    Damage, Participant, Recording, RecordingError, maps_span, with_name, with_notes,
};
pub use ruleset::{Ruleset, Variant};
pub use scene::{
    Counter, CounterStyle, Entity, EntityKind, Phase, Player, Powers, Round, RoundPhase, Scene,
    SnakeView, Tempo,
};
pub use setup::{Setup, SetupError};
pub use stages::{
    Course, Drawing, Inspection, MAIN_COURSE, MAX_MAP_BYTES, MapError, Mission, Sign, clean_map,
    inspect_map, is_mostly_a_map, looks_like_a_map,
};

/// A player's number in a match, from 0.
pub type Seat = u8;

/// Every game, in menu order.
pub static MODES: &[&Mode] =
    &[&classic::MODE, &stages::MODE, &arena::MODE, &bomber::MODE, &versus::MODE, &league::MODE];
