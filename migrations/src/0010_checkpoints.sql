-- The checkpoint of each open room. A solo game is a room without a code.
CREATE TABLE checkpoints (
    room_id INTEGER PRIMARY KEY,
    code TEXT UNIQUE,
    -- Every write must present the claim. A process that takes the room over draws a new one.
    claim INTEGER NOT NULL,
    -- The process that plays the room, or NULL if it has released the room.
    owner INTEGER,
    -- Counts the writes, so that a takeover can tell that it has read the newest.
    version INTEGER NOT NULL DEFAULT 0,
    -- 1 asks the owner to hand a solo game over to another process.
    wanted INTEGER NOT NULL DEFAULT 0,
    -- 1 asks the owner to close the room.
    closing INTEGER NOT NULL DEFAULT 0,
    -- The room without its members and recording, as JSON. It is empty for a solo game, which is
    -- restored from its recording and the columns below.
    state TEXT NOT NULL DEFAULT '',
    mode TEXT NOT NULL DEFAULT '',
    private INTEGER NOT NULL DEFAULT 0,
    phase TEXT NOT NULL DEFAULT '',
    -- The player key of a solo game.
    key_hash BLOB,
    -- These columns describe the current match, if the room has one.
    match_id INTEGER,
    table_key TEXT,
    unranked INTEGER NOT NULL DEFAULT 0,
    race_result_id INTEGER,
    turn INTEGER NOT NULL DEFAULT 0,
    score INTEGER NOT NULL DEFAULT 0,
    duration_ms INTEGER NOT NULL DEFAULT 0,
    wall_ms INTEGER NOT NULL DEFAULT 0,
    -- The match's recording is its chunks in order, followed by the seal.
    seal BLOB,
    updated_at INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX checkpoints_by_match ON checkpoints (match_id);
CREATE INDEX checkpoints_by_key ON checkpoints (key_hash) WHERE key_hash IS NOT NULL;
CREATE INDEX checkpoints_wanted ON checkpoints (owner) WHERE wanted = 1;

CREATE TABLE checkpoint_members (
    token_hash BLOB PRIMARY KEY,
    room_id INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    -- JSON. It is empty for a solo player or an expelled member, whose token only finds the room.
    state TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX checkpoint_members_by_room ON checkpoint_members (room_id);

CREATE TABLE checkpoint_chunks (
    room_id INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    start INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    -- As in `recordings`. Only a match's first chunk can have maps.
    maps_hash BLOB,
    maps_at INTEGER,
    PRIMARY KEY (room_id, start)
) STRICT, WITHOUT ROWID;

CREATE INDEX checkpoint_chunks_by_maps ON checkpoint_chunks (maps_hash) WHERE maps_hash IS NOT NULL;

-- The names that the server's owner has given to seats, which later results of the match must keep.
-- A row lasts as long as the room does, even if every result of the match is removed.
CREATE TABLE renamed_seats (
    match_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    room_id INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX renamed_seats_by_room ON renamed_seats (room_id);

-- An unfinished game becomes a room whose id is that of its match.
INSERT INTO checkpoints (
    room_id, claim, mode, private, phase, key_hash, match_id, unranked, race_result_id, score,
    duration_ms, wall_ms, seal, updated_at)
SELECT match_id, claim, mode, 1, 'running', key_hash, match_id, unranked, race_result_id, score,
    duration_ms, coalesce(wall_ms, duration_ms), seal, updated_at
FROM unfinished;

-- A token may have several games, of which the newest counts.
INSERT INTO checkpoint_members
SELECT token_hash, match_id, '' FROM unfinished WHERE TRUE ORDER BY updated_at DESC
ON CONFLICT DO NOTHING;

INSERT INTO checkpoint_chunks
SELECT match_id, start, bytes, CASE start WHEN 0 THEN maps_hash END, CASE start WHEN 0 THEN maps_at END
FROM unfinished_chunks JOIN unfinished USING (match_id);

-- A room's claim is a random number, so it can serve as the room's id. The id of its match is in
-- its state, and is written to the column with the room's next checkpoint.
INSERT INTO checkpoints (
    room_id, code, claim, closing, state, mode, private, phase, turn, seal, updated_at)
SELECT claim, code, claim, closing, state, mode, private, phase, turn, seal, updated_at FROM rooms;

INSERT INTO checkpoint_members
SELECT token_hash, claim, room_members.state FROM room_members JOIN rooms USING (code);

INSERT INTO checkpoint_chunks (room_id, start, bytes)
SELECT claim, start, bytes FROM room_chunks JOIN rooms USING (code);

INSERT INTO renamed_seats
SELECT match_id, seat, name, claim
FROM rooms JOIN matches ON room_code = code JOIN standings USING (match_id) WHERE renamed = 1;

DROP TABLE unfinished_chunks;
DROP TABLE unfinished;
DROP TABLE room_chunks;
DROP TABLE room_members;
DROP TABLE rooms;
ALTER TABLE standings DROP COLUMN renamed;
