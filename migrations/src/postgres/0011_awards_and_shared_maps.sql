-- SQLite's migration of the same name explains the columns.
CREATE TABLE awards (
    key_hash BYTEA NOT NULL,
    kind BIGINT NOT NULL,
    subject TEXT COLLATE "C" NOT NULL,
    level BIGINT NOT NULL,
    result_id BIGINT NOT NULL,
    address_tag TEXT COLLATE "C",
    PRIMARY KEY (key_hash, kind, subject, level)
);

CREATE TABLE uncounted_results (
    key_hash BYTEA NOT NULL,
    id BIGINT NOT NULL,
    PRIMARY KEY (key_hash, id)
);

INSERT INTO uncounted_results SELECT key_hash, id FROM results
WHERE key_hash IS NOT NULL AND (unranked IN (0, 11) OR unranked = 8 AND pace = 0);

CREATE TABLE shared_maps (
    id TEXT COLLATE "C" PRIMARY KEY,
    title TEXT COLLATE "C" NOT NULL,
    key_hash BYTEA NOT NULL,
    address_tag TEXT COLLATE "C",
    is_listed BIGINT NOT NULL,
    plays BIGINT NOT NULL,
    used_at BIGINT NOT NULL,
    text TEXT COLLATE "C"
);

CREATE INDEX shared_maps_by_address ON shared_maps (address_tag, used_at);
CREATE INDEX shared_maps_by_key ON shared_maps (key_hash);
CREATE INDEX shared_maps_by_use ON shared_maps (used_at) WHERE is_listed = 1;

ALTER TABLE results ADD COLUMN shared_map TEXT COLLATE "C";
CREATE INDEX results_by_shared_map ON results (shared_map) WHERE shared_map IS NOT NULL;
