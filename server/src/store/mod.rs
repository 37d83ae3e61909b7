//! The database: SQLite or PostgreSQL. All SQL of the server is here, with plain structs in and out.
#![cfg_attr(not(feature = "postgres"), allow(dead_code, reason = "only PostgreSQL uses some"))]

mod actions;
mod copy;
mod database;
mod files;
mod location;
mod maps;
#[cfg_attr(not(feature = "postgres"), path = "postgres/absent.rs")]
mod postgres;
mod results;
mod retention;
mod rows;
mod saves;
mod schema;
mod scores;
mod sql;
mod sqlite;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod unfinished;
mod value;

pub use self::{
    actions::{Action, LoggedAction},
    copy::{OldRows, restore},
    database::{Store, StoreError},
    files::Process,
    location::{Location, Purpose},
    postgres::Url,
    results::{NewResult, NewResults, Verdict},
    rows::{KeptGame, Opponents, Placing, Unranked, millis, now},
    saves::Save,
    scores::{Score, StoredResult},
    unfinished::{Checkpoint, Progress, Takeover, Unfinished, Wanted},
};
