-- "Snkp", which tells this file from another program's database.
PRAGMA application_id = 1399745392;

-- Times are milliseconds since 1970, UTC. Keys and tokens are stored only as SHA-256 hashes.

CREATE TABLE recordings (
    match_id INTEGER PRIMARY KEY,
    -- While others still play the match, the latest time at which it can end; then 0.
    secret_until INTEGER NOT NULL,
    bytes BLOB NOT NULL
) STRICT;

CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES recordings,
    seat INTEGER NOT NULL,
    table_key TEXT NOT NULL,
    player_name TEXT NOT NULL,
    score INTEGER NOT NULL,
    length INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    -- 0 if the result counts; else the protocol's `Unranked`.
    unranked INTEGER NOT NULL,
    key_hash BLOB,
    -- With the next three, it lets a game on the client's clock give its last answer again.
    token_hash BLOB,
    race_result_id INTEGER,
    rank_told INTEGER NOT NULL,
    best_told INTEGER NOT NULL,
    UNIQUE (match_id, seat)
) STRICT;

CREATE INDEX results_by_rank ON results (table_key, score DESC, duration_ms, id) WHERE unranked = 0;
CREATE INDEX results_by_key ON results (key_hash, table_key) WHERE key_hash IS NOT NULL;
CREATE INDEX results_by_token ON results (token_hash) WHERE token_hash IS NOT NULL;

CREATE TRIGGER drop_unused_recording AFTER DELETE ON results
WHEN NOT EXISTS (SELECT 1 FROM results WHERE match_id = OLD.match_id)
BEGIN
    DELETE FROM recordings WHERE match_id = OLD.match_id;
END;

-- A checkpoint of a game for one. Its recording is its chunks in order, then the seal.
CREATE TABLE unfinished (
    match_id INTEGER PRIMARY KEY,
    -- Whoever takes the game over draws a new number, which shuts out the former owner's writes.
    claim INTEGER NOT NULL,
    token_hash BLOB NOT NULL,
    key_hash BLOB,
    mode TEXT NOT NULL,
    in_room INTEGER NOT NULL,
    unranked INTEGER NOT NULL,
    race_result_id INTEGER,
    score INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    seal BLOB NOT NULL,
    updated_at INTEGER NOT NULL
) STRICT;

CREATE INDEX unfinished_by_token ON unfinished (token_hash);
CREATE INDEX unfinished_by_key ON unfinished (key_hash) WHERE key_hash IS NOT NULL;

CREATE TABLE unfinished_chunks (
    match_id INTEGER NOT NULL REFERENCES unfinished ON DELETE CASCADE,
    start INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (match_id, start)
) STRICT, WITHOUT ROWID;

CREATE TABLE saves (
    key_hash BLOB PRIMARY KEY,
    -- The match that was saved. A load ends it, since the copy gives its secrets away.
    match_id INTEGER NOT NULL,
    mode TEXT NOT NULL,
    score INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    recording BLOB NOT NULL
) STRICT;
