-- SQLite's migration of the same name explains the columns.

ALTER TABLE results ADD COLUMN contest_place BIGINT NOT NULL DEFAULT 0;
UPDATE results SET contest_place = standings.place FROM standings
WHERE standings.match_id = results.match_id AND standings.seat = results.seat
    AND standings.place > 0 AND results.table_key NOT LIKE 'bomber/%';

DROP INDEX results_by_rank;
CREATE INDEX results_by_rank ON results (table_key, score DESC, contest_place, duration_ms, id)
WHERE unranked = 0;

ALTER TABLE recordings RENAME COLUMN secret_until TO is_partial;
UPDATE recordings SET is_partial = 1 WHERE is_partial <> 0;
