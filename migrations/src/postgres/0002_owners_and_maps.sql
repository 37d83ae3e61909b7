-- SQLite's migration of the same name explains the columns.

CREATE TABLE maps (
    hash BYTEA PRIMARY KEY,
    bytes BYTEA NOT NULL
);

ALTER TABLE recordings ADD COLUMN maps_hash BYTEA;
ALTER TABLE recordings ADD COLUMN maps_at BIGINT;
CREATE INDEX recordings_by_maps ON recordings (maps_hash) WHERE maps_hash IS NOT NULL;

ALTER TABLE unfinished ADD COLUMN maps_hash BYTEA;
ALTER TABLE unfinished ADD COLUMN maps_at BIGINT;

ALTER TABLE unfinished ADD COLUMN owner BIGINT;
ALTER TABLE unfinished ADD COLUMN wanted BIGINT NOT NULL DEFAULT 0;
CREATE INDEX unfinished_wanted ON unfinished (owner) WHERE wanted = 1;

ALTER TABLE results ADD COLUMN seats BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN bots BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN bot_strength TEXT COLLATE "C";

ALTER TABLE results ADD COLUMN source BIGINT;
