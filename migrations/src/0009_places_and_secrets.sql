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
