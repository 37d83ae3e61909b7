-- The medals, stars and badges of each player key. They outlive the results that earned them.
CREATE TABLE awards (
    key_hash BLOB NOT NULL,
    -- 1 for a medal, 2 for a star, 3 for a badge.
    kind INTEGER NOT NULL,
    -- The leaderboard of a medal, the stage of a star, or the id of a badge.
    subject TEXT NOT NULL,
    level INTEGER NOT NULL,
    -- The result that first earned it, and that result's address.
    result_id INTEGER NOT NULL,
    address_tag TEXT,
    PRIMARY KEY (key_hash, kind, subject, level)
) STRICT, WITHOUT ROWID;

-- The results of earlier releases whose awards have yet to be worked out from their recordings.
CREATE TABLE uncounted_results (
    key_hash BLOB NOT NULL,
    id INTEGER NOT NULL,
    PRIMARY KEY (key_hash, id)
) STRICT, WITHOUT ROWID;

-- These are the ranked results, the daily games that were outdone (11), and practised stages (8).
INSERT INTO uncounted_results SELECT key_hash, id FROM results
WHERE key_hash IS NOT NULL AND (unranked IN (0, 11) OR unranked = 8 AND pace = 0);

CREATE TABLE shared_maps (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    -- The key and the address that shared it first.
    key_hash BLOB NOT NULL,
    address_tag TEXT,
    -- 1 once that key has cleared it.
    is_listed INTEGER NOT NULL,
    plays INTEGER NOT NULL,
    -- When it was last shared or played.
    used_at INTEGER NOT NULL,
    -- The map's clean form. NULL if the server's owner has removed it, which bars it for good.
    text TEXT
) STRICT;

CREATE INDEX shared_maps_by_address ON shared_maps (address_tag, used_at);
CREATE INDEX shared_maps_by_key ON shared_maps (key_hash);
CREATE INDEX shared_maps_by_use ON shared_maps (used_at) WHERE is_listed = 1;

ALTER TABLE results ADD COLUMN shared_map TEXT;
CREATE INDEX results_by_shared_map ON results (shared_map) WHERE shared_map IS NOT NULL;
