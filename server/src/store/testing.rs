//! A fresh store for a test, on the back end that the tester has chosen.

#[cfg(feature = "postgres")]
#[path = "../../tests/server/harness/scratch_database.rs"]
mod scratch_database;

use std::any::Any;

use super::{Location, Purpose, Store};

/// The database lasts as long as the guard.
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
