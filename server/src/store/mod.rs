//! The database: SQLite or PostgreSQL. All SQL of the server is here, with plain structs in and out.

mod actions;
mod awards;
mod bans;
mod bulk_load;
mod checkpoints;
mod copy;
mod database;
mod deserializer;
mod driver;
mod files;
mod ladder_entries;
mod ladders;
mod location;
mod maps;
mod matches;
mod nodes;
#[cfg(test)]
mod oracle_tests;
#[cfg_attr(not(feature = "postgres"), path = "postgres/absent.rs")]
mod postgres;
mod renaming;
mod results;
mod retention;
mod review;
mod room_list;
mod rows;
mod saves;
mod schema;
mod scores;
mod shared_maps;
mod spool;
mod sql;
mod sqlite;
mod stored_rooms;
mod tables;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod value;

pub use self::{
    actions::{LoggedAction, OwnerAction},
    awards::{Earned, UncountedResult},
    checkpoints::{Afterwards, Checkpoint, Progress, RoomState, Written},
    copy::{CopyProgress, OldRows, restore},
    database::{Database, Store, StoreError},
    files::Process,
    ladder_entries::LadderEntry,
    ladders::{LadderMatch, LadderRow, PairScore, StoredLadder},
    location::{Location, OpenPurpose},
    matches::{FinishedMatch, LADDER_ROOM_CODE, MatchFilter},
    nodes::{Node, StoredLease},
    postgres::Url,
    results::Verdict,
    review::{ResultChange, ResultFilter, ResultRow},
    room_list::ListedRoom,
    rows::{KeptGame, Placing, millis, now},
    saves::Save,
    scores::StoredResult,
    shared_maps::{NewSharedMap, SharedMap, Sharing},
    spool::{Spool, SpoolPlace, Spooled},
    stored_rooms::{RoomKey, RoomOwner, StoredRoom, ToldResult},
    tables::{Score, Since, TableView},
};
