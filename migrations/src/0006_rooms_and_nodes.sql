-- The checkpoint of a room of several, for as long as the room is open.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    -- As in `unfinished`: each write presents the claim, and whoever takes the room draws a new one.
    claim INTEGER NOT NULL,
    owner INTEGER,
    -- Set to have the room's owner close it.
    closing INTEGER NOT NULL DEFAULT 0,
    -- The room without its members and its recording, as JSON that names its own format.
    state TEXT NOT NULL DEFAULT '',
    -- The match's recording is its chunks in order, then this. NULL in a lobby.
    seal BLOB,
    -- The rest repeats some of that, for lists.
    mode TEXT NOT NULL DEFAULT '',
    private INTEGER NOT NULL DEFAULT 0,
    phase TEXT NOT NULL DEFAULT '',
    players INTEGER NOT NULL DEFAULT 0,
    spectators INTEGER NOT NULL DEFAULT 0,
    turn INTEGER NOT NULL DEFAULT 0,
    updated_at INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE room_members (
    token_hash BLOB PRIMARY KEY,
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    -- JSON, in the format of the room's `state`.
    state TEXT NOT NULL
) STRICT;

CREATE INDEX room_members_by_code ON room_members (code);

CREATE TABLE room_chunks (
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    start INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (code, start)
) STRICT, WITHOUT ROWID;

-- The processes that serve a PostgreSQL database. One lives for as long as it has a row.
CREATE TABLE nodes (
    id INTEGER PRIMARY KEY,
    address TEXT NOT NULL,
    -- It proves itself to the others with the private half, which never leaves its memory.
    public_key BLOB NOT NULL,
    -- Both are by the database's clock.
    renewed_at INTEGER NOT NULL,
    lease_until INTEGER NOT NULL
) STRICT;
