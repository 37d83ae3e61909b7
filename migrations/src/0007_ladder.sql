-- One for each mode and set of options that the owner has run the ladder with.
CREATE TABLE ladders (
    table_key TEXT PRIMARY KEY,
    matches INTEGER NOT NULL,
    -- The first result of the last match that was rated, which keeps a retry from rating it twice.
    last_result_id INTEGER NOT NULL
) STRICT;

CREATE TABLE ladder_standings (
    table_key TEXT NOT NULL REFERENCES ladders ON DELETE CASCADE,
    name TEXT NOT NULL,
    rating REAL NOT NULL,
    uncertainty REAL NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    -- A JSON object: `times` counts answers by their microseconds, and `faults` by their kind.
    conduct TEXT NOT NULL,
    PRIMARY KEY (table_key, name)
) STRICT;
