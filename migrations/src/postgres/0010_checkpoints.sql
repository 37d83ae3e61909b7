-- SQLite's migration of the same name explains the columns.

CREATE TABLE checkpoints (
    room_id BIGINT PRIMARY KEY,
    code TEXT COLLATE "C" UNIQUE,
    claim BIGINT NOT NULL,
    owner BIGINT,
    version BIGINT NOT NULL DEFAULT 0,
    wanted BIGINT NOT NULL DEFAULT 0,
    closing BIGINT NOT NULL DEFAULT 0,
    state TEXT COLLATE "C" NOT NULL DEFAULT '',
    mode TEXT COLLATE "C" NOT NULL DEFAULT '',
    private BIGINT NOT NULL DEFAULT 0,
    phase TEXT COLLATE "C" NOT NULL DEFAULT '',
    key_hash BYTEA,
    match_id BIGINT,
    table_key TEXT COLLATE "C",
    unranked BIGINT NOT NULL DEFAULT 0,
    race_result_id BIGINT,
    turn BIGINT NOT NULL DEFAULT 0,
    score BIGINT NOT NULL DEFAULT 0,
    duration_ms BIGINT NOT NULL DEFAULT 0,
    wall_ms BIGINT NOT NULL DEFAULT 0,
    seal BYTEA,
    updated_at BIGINT NOT NULL DEFAULT 0
);

CREATE INDEX checkpoints_by_match ON checkpoints (match_id);
CREATE INDEX checkpoints_by_key ON checkpoints (key_hash) WHERE key_hash IS NOT NULL;
CREATE INDEX checkpoints_wanted ON checkpoints (owner) WHERE wanted = 1;

CREATE TABLE checkpoint_members (
    token_hash BYTEA PRIMARY KEY,
    room_id BIGINT NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    state TEXT COLLATE "C" NOT NULL
);

CREATE INDEX checkpoint_members_by_room ON checkpoint_members (room_id);

CREATE TABLE checkpoint_chunks (
    room_id BIGINT NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    start BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    maps_hash BYTEA,
    maps_at BIGINT,
    PRIMARY KEY (room_id, start)
);

CREATE INDEX checkpoint_chunks_by_maps ON checkpoint_chunks (maps_hash) WHERE maps_hash IS NOT NULL;

CREATE TABLE renamed_seats (
    match_id BIGINT NOT NULL,
    seat BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    room_id BIGINT NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    PRIMARY KEY (match_id, seat)
);

CREATE INDEX renamed_seats_by_room ON renamed_seats (room_id);

INSERT INTO checkpoints (
    room_id, claim, mode, private, phase, key_hash, match_id, unranked, race_result_id, score,
    duration_ms, wall_ms, seal, updated_at)
SELECT match_id, claim, mode, 1, 'running', key_hash, match_id, unranked, race_result_id, score,
    duration_ms, coalesce(wall_ms, duration_ms), seal, updated_at
FROM unfinished;

INSERT INTO checkpoint_members
SELECT token_hash, match_id, '' FROM unfinished WHERE TRUE ORDER BY updated_at DESC
ON CONFLICT DO NOTHING;

INSERT INTO checkpoint_chunks
SELECT match_id, start, bytes, CASE start WHEN 0 THEN maps_hash END, CASE start WHEN 0 THEN maps_at END
FROM unfinished_chunks JOIN unfinished USING (match_id);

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
