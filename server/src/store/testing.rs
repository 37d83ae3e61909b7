//! Creates an empty store for a test: on PostgreSQL if `SNAKEPIT_TEST_DATABASE_URL` is set, and
//! otherwise on SQLite.

#[cfg(feature = "postgres")]
#[path = "../../tests/server/harness/scratch_database.rs"]
mod scratch_database;

use std::any::Any;

use super::{Location, Purpose, Store};

/// Returns a store, and a guard that deletes the database when it is dropped.
pub async fn store() -> (Store, Box<dyn Any + Send>) {
    let (location, guard) = location();
    (Store::open_for(Purpose::Serve, &location).await.unwrap(), guard)
}

pub fn location() -> (Location, Box<dyn Any + Send>) {
    #[cfg(feature = "postgres")]
    if let Some(database) = scratch_database::ScratchDatabase::if_chosen() {
        return (Location::Postgres(super::Url::parse(&database.url).unwrap()), Box::new(database));
    }
    let folder = tempfile::tempdir().unwrap();
    (Location::File(folder.path().join("test.db")), Box::new(folder))
}
