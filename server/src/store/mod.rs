//! The database: SQLite or PostgreSQL. All SQL of the server is here, with plain structs in and out.
#![cfg_attr(not(feature = "postgres"), allow(dead_code, reason = "only PostgreSQL uses some"))]

mod actions;
mod bans;
mod copy;
mod database;
mod files;
mod known_keys;
mod ladders;
mod location;
mod maps;
mod matches;
mod nodes;
#[cfg_attr(not(feature = "postgres"), path = "postgres/absent.rs")]
mod postgres;
mod renaming;
mod results;
mod retention;
mod review;
mod room_list;
mod rooms;
mod rows;
mod saves;
mod schema;
mod scores;
mod spool;
mod sql;
mod sqlite;
mod tables;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod unfinished;
mod value;

pub use self::{
    actions::{Action, LoggedAction},
    copy::{OldRows, restore},
    database::{Database, Store, StoreError},
    files::Process,
    ladders::{LadderRow, StoredLadder},
    location::{Location, Purpose},
    matches::{FinishedMatch, LADDER_ROOM_CODE, Listing, MatchFilter, Outcome},
    nodes::{Node, StoredLease},
    postgres::Url,
    results::{NewResult, NewResults, Verdict, WholeRecording},
    review::{Change, ResultFilter, ResultRow},
    room_list::ListedRoom,
    rooms::{Journal, RoomCheckpoint, RoomOwner, RoomState, StoredRoom, ToldResult, WantedRoom},
    rows::{KeptGame, Opponents, Pace, Placing, Unranked, millis, now},
    saves::Save,
    scores::{Score, StoredResult},
    spool::{Backlog, RoomBacklog, Spool, SpoolPlace, Spooled},
    tables::TableView,
    unfinished::{Checkpoint, Progress, Takeover, Unfinished, Wanted},
};
