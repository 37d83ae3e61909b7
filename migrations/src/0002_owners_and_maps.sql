-- The maps of a recording, stored once for all recordings that have them. A row that names its
-- `maps_hash` lacks these bytes at `maps_at`.
CREATE TABLE maps (
    hash BLOB PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

ALTER TABLE recordings ADD COLUMN maps_hash BLOB;
ALTER TABLE recordings ADD COLUMN maps_at INTEGER;
CREATE INDEX recordings_by_maps ON recordings (maps_hash) WHERE maps_hash IS NOT NULL;

ALTER TABLE unfinished ADD COLUMN maps_hash BLOB;
ALTER TABLE unfinished ADD COLUMN maps_at INTEGER;

-- The process that plays the game. While it lives, another sets `wanted` and waits for it to let go.
ALTER TABLE unfinished ADD COLUMN owner INTEGER;
ALTER TABLE unfinished ADD COLUMN wanted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX unfinished_wanted ON unfinished (owner) WHERE wanted;

-- Whom the player was up against. Older results have 0 seats.
ALTER TABLE results ADD COLUMN seats INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN bots INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN bot_strength TEXT;

-- 16 bits of a hash of the player's address, so that pruning can be fair among addresses.
ALTER TABLE results ADD COLUMN source INTEGER;
