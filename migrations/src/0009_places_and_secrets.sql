-- The result's place in a contest, which breaks a tie of scores. 0 in other games, and where the
-- match has no standings.
ALTER TABLE results ADD COLUMN contest_place INTEGER NOT NULL DEFAULT 0;
UPDATE results SET contest_place = standings.place FROM standings
WHERE standings.match_id = results.match_id AND standings.seat = results.seat
    AND standings.place > 0 AND results.table_key NOT LIKE 'bomber/%';

DROP INDEX results_by_rank;
CREATE INDEX results_by_rank ON results (table_key, score DESC, contest_place, duration_ms, id)
WHERE unranked = 0;

-- 1 if the recording stops before its match does. It is secret for as long as that room is open.
ALTER TABLE recordings RENAME COLUMN secret_until TO is_partial;
UPDATE recordings SET is_partial = 1 WHERE is_partial <> 0;

-- The top 10 that the game is played for. NULL in older checkpoints.
ALTER TABLE unfinished ADD COLUMN table_key TEXT;

-- The names that the server's owner has given to seats, which later results of the match must keep.
-- A row lasts as long as the room does, even if every result of the match is removed.
CREATE TABLE renamed_seats (
    match_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    code TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX renamed_seats_by_code ON renamed_seats (code);

INSERT INTO renamed_seats
SELECT match_id, seat, name, code
FROM rooms JOIN matches ON room_code = code JOIN standings USING (match_id) WHERE renamed = 1;
ALTER TABLE standings DROP COLUMN renamed;
