-- How long a game really took, without its breaks. NULL in older results.
ALTER TABLE results ADD COLUMN wall_ms INTEGER;
-- The protocol's `Pace`: 0 if the game kept to its clock.
ALTER TABLE results ADD COLUMN pace INTEGER NOT NULL DEFAULT 0;
ALTER TABLE unfinished ADD COLUMN wall_ms INTEGER;

CREATE INDEX results_by_time ON results (table_key, ended_at) WHERE unranked = 0;

-- A match as a list shows it. Older recordings have no row here.
CREATE TABLE matches (
    match_id INTEGER PRIMARY KEY REFERENCES recordings ON DELETE CASCADE,
    -- The id that its first result got, which orders the list.
    position INTEGER NOT NULL UNIQUE,
    mode TEXT NOT NULL,
    -- A JSON object of choices by option.
    options TEXT NOT NULL,
    room_code TEXT,
    room_is_public INTEGER NOT NULL,
    -- A bot has a result in it.
    of_bots INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    ended_at INTEGER NOT NULL
) STRICT;

CREATE INDEX matches_of_bots ON matches (position) WHERE of_bots = 1;
CREATE INDEX matches_by_room ON matches (room_code, position) WHERE room_code IS NOT NULL;

-- How each seat of a match fared, those of built-in bots too.
CREATE TABLE standings (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    bot INTEGER NOT NULL,
    score INTEGER NOT NULL,
    -- From 1, or 0 if the seat has none.
    place INTEGER NOT NULL,
    won INTEGER NOT NULL,
    -- The server's owner gave it this name, which later parts of the match must keep.
    renamed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX standings_by_name ON standings (name);

-- What the server's owner has done from the command line.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    done_at INTEGER NOT NULL,
    -- The user's name on the system, if known.
    done_by TEXT NOT NULL,
    -- A JSON object, whose `action` says which kind it is.
    action TEXT NOT NULL
) STRICT;
