-- Ratings are now fitted to `ladder_scores`. The rating that a bot had before is its prior, in Elo.
ALTER TABLE ladder_standings RENAME COLUMN rating TO prior_elo;
ALTER TABLE ladder_standings RENAME COLUMN uncertainty TO prior_deviation;
UPDATE ladder_standings
SET prior_elo = (prior_elo - 25) * 191 / 6, prior_deviation = prior_deviation * 191 / 6;

-- How `name` has done against `opponent`. Each pair has one row, in which `name` sorts first.
CREATE TABLE ladder_scores (
    table_key TEXT NOT NULL REFERENCES ladders ON DELETE CASCADE,
    name TEXT NOT NULL,
    opponent TEXT NOT NULL,
    -- The weight of the matches in which `name` placed ahead, plus half the weight of the ties.
    points REAL NOT NULL,
    -- The weight of all their matches.
    weight REAL NOT NULL,
    PRIMARY KEY (table_key, name, opponent)
) STRICT, WITHOUT ROWID;

-- The bots that clients have entered, each with the key and the address that entered it.
CREATE TABLE ladder_entries (
    name TEXT PRIMARY KEY,
    key_hash BLOB NOT NULL,
    address_tag TEXT
) STRICT;
