//! The database schema of the Snakepit server.

/// One step of the schema. Both back ends have the same tables and columns after each.
pub struct Migration {
    pub name: &'static str,
    pub sqlite: &'static str,
    pub postgres: &'static str,
}

macro_rules! migration {
    ($name:literal, $file:literal) => {
        Migration {
            name: $name,
            sqlite: include_str!($file),
            postgres: include_str!(concat!("postgres/", $file)),
        }
    };
}

/// The first is version 1. A released one is never edited.
pub const MIGRATIONS: &[Migration] = &[
    migration!("start", "0001_start.sql"),
    migration!("owners and maps", "0002_owners_and_maps.sql"),
    migration!("splits and days", "0003_splits_and_days.sql"),
    migration!("matches and actions", "0004_matches_and_actions.sql"),
    migration!("bans", "0005_bans.sql"),
    migration!("rooms and nodes", "0006_rooms_and_nodes.sql"),
    migration!("ladder", "0007_ladder.sql"),
    migration!("addresses of saves", "0008_addresses_of_saves.sql"),
    migration!("places and secrets", "0009_places_and_secrets.sql"),
    migration!("checkpoints", "0010_checkpoints.sql"),
    migration!("awards and shared maps", "0011_awards_and_shared_maps.sql"),
    migration!("open ladder", "0012_open_ladder.sql"),
    migration!("large databases", "0013_large_databases.sql"),
];

/// SQLite's `application_id` in a Snakepit database.
pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Snkp");
