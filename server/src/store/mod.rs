//! The SQLite database. All SQL of the server is here, with plain structs in and out.

mod backup;
mod database;
mod files;
mod maps;
mod open;
mod results;
mod retention;
mod rows;
mod saves;
mod scores;
#[cfg(test)]
mod tests;
mod unfinished;

pub use self::{
    backup::restore,
    database::{Store, StoreError},
    files::Process,
    results::{NewResult, NewResults, Verdict},
    rows::{KeptGame, Opponents, Placing, Unranked, millis, now},
    saves::Save,
    scores::{Score, StoredResult},
    unfinished::{Checkpoint, Progress, Takeover, Unfinished, Wanted},
};
