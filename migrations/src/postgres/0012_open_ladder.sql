-- SQLite's migration of the same name explains the columns.
ALTER TABLE ladder_standings RENAME COLUMN rating TO prior_elo;
ALTER TABLE ladder_standings RENAME COLUMN uncertainty TO prior_deviation;
UPDATE ladder_standings
SET prior_elo = (prior_elo - 25) * 191 / 6, prior_deviation = prior_deviation * 191 / 6;

CREATE TABLE ladder_scores (
    table_key TEXT COLLATE "C" NOT NULL REFERENCES ladders ON DELETE CASCADE,
    name TEXT COLLATE "C" NOT NULL,
    opponent TEXT COLLATE "C" NOT NULL,
    points DOUBLE PRECISION NOT NULL,
    weight DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (table_key, name, opponent)
);

CREATE TABLE ladder_entries (
    name TEXT COLLATE "C" PRIMARY KEY,
    key_hash BYTEA NOT NULL,
    address_tag TEXT COLLATE "C"
);
