//! The database schema of the Snakepit server.

/// Each migration's name and SQL. The first is version 1. A released one is never edited.
pub const MIGRATIONS: &[(&str, &str)] = &[
    ("start", include_str!("0001_start.sql")),
    ("owners and maps", include_str!("0002_owners_and_maps.sql")),
    ("splits and days", include_str!("0003_splits_and_days.sql")),
];

/// SQLite's `application_id` in a Snakepit database.
pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Snkp");
