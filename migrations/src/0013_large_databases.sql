-- Keeps a player's calls fast however many results there are. The three new tables
-- hold nothing but what follows from `results`, and triggers keep them up to date.

-- A player is a key, or a name if the result has no key. Days and weeks are counted in UTC from
-- Monday, 29 December 1969. The indexes below repeat these expressions, so that the view uses them.
CREATE VIEW ranked_results AS
SELECT id, table_key, score, contest_place, duration_ms,
    coalesce(key_hash, CAST(player_name AS BLOB)) AS player,
    ended_at / 86400000 + 3 AS day, (ended_at / 86400000 + 3) / 7 AS week
FROM results WHERE unranked = 0;

DROP INDEX results_by_time;
DROP INDEX results_by_key;
CREATE INDEX results_by_key ON results (key_hash, table_key, unranked, id) WHERE key_hash IS NOT NULL;
CREATE INDEX results_by_day ON results (
    table_key, ended_at / 86400000 + 3, score DESC, contest_place, duration_ms, id)
WHERE unranked = 0;
CREATE INDEX results_by_week ON results (
    table_key, (ended_at / 86400000 + 3) / 7, score DESC, contest_place, duration_ms, id)
WHERE unranked = 0;
CREATE INDEX results_by_player ON results (
    table_key, coalesce(key_hash, CAST(player_name AS BLOB)), ended_at / 86400000 + 3,
    score DESC, contest_place, duration_ms, id)
WHERE unranked = 0;

-- Each player's best ranked result of each day, of each week and of all time.
CREATE TABLE bests (
    table_key TEXT NOT NULL,
    player BLOB NOT NULL,
    -- The period's length, which is 1 or 7, and the number of that day or week. Both are 0 for all time.
    days INTEGER NOT NULL,
    period INTEGER NOT NULL,
    score INTEGER NOT NULL,
    contest_place INTEGER NOT NULL,
    duration_ms INTEGER NOT NULL,
    id INTEGER NOT NULL,
    PRIMARY KEY (table_key, player, days, period)
) STRICT, WITHOUT ROWID;

-- How many ranked results, and how many rows of `bests`, have each score in each period.
CREATE TABLE score_counts (
    table_key TEXT NOT NULL,
    days INTEGER NOT NULL,
    period INTEGER NOT NULL,
    score INTEGER NOT NULL,
    results INTEGER NOT NULL,
    players INTEGER NOT NULL,
    PRIMARY KEY (table_key, days, period, score)
) STRICT, WITHOUT ROWID;

-- The `splits` of the results that have a key, with a row for each cleared stage.
CREATE TABLE stage_times (
    key_hash BLOB NOT NULL,
    table_key TEXT NOT NULL,
    -- Counted from 0.
    stage INTEGER NOT NULL,
    unranked INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    id INTEGER NOT NULL,
    PRIMARY KEY (key_hash, table_key, stage, unranked, time_ms, id)
) STRICT, WITHOUT ROWID;

-- Fill the tables from the results that are already stored.

INSERT INTO bests
SELECT table_key, player, 1, day, score, contest_place, duration_ms, id FROM (
    SELECT *, row_number() OVER (
        PARTITION BY table_key, player, day ORDER BY score DESC, contest_place, duration_ms, id) AS nth
    FROM ranked_results) AS numbered
WHERE nth = 1;

INSERT INTO bests
SELECT table_key, player, 7, period / 7, score, contest_place, duration_ms, id FROM (
    SELECT *, row_number() OVER (
        PARTITION BY table_key, player, period / 7 ORDER BY score DESC, contest_place, duration_ms, id) AS nth
    FROM bests) AS numbered
WHERE nth = 1;

INSERT INTO bests
SELECT table_key, player, 0, 0, score, contest_place, duration_ms, id FROM (
    SELECT *, row_number() OVER (
        PARTITION BY table_key, player ORDER BY score DESC, contest_place, duration_ms, id) AS nth
    FROM bests WHERE days = 7) AS numbered
WHERE nth = 1;

CREATE INDEX bests_by_rank ON bests (table_key, days, period, score DESC, contest_place, duration_ms, id);

INSERT INTO score_counts
SELECT table_key, 0, 0, score, count(*), 0 FROM ranked_results GROUP BY table_key, score
UNION ALL
SELECT table_key, 1, day, score, count(*), 0 FROM ranked_results GROUP BY table_key, day, score
UNION ALL
SELECT table_key, 7, week, score, count(*), 0 FROM ranked_results GROUP BY table_key, week, score;

INSERT INTO score_counts
SELECT table_key, days, period, score, 0, count(*) FROM bests GROUP BY table_key, days, period, score
ON CONFLICT (table_key, days, period, score) DO UPDATE SET players = excluded.players;

INSERT INTO stage_times
SELECT key_hash, table_key, split.key, unranked, split.value, results.id
FROM results, json_each(splits) AS split WHERE key_hash IS NOT NULL;

-- A seat repeats three columns of its match, so that an index lists the matches of a name in order.
ALTER TABLE standings ADD COLUMN match_position INTEGER NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN match_mode TEXT NOT NULL DEFAULT '';
ALTER TABLE standings ADD COLUMN match_of_bots INTEGER NOT NULL DEFAULT 0;
DROP INDEX standings_by_name;
UPDATE standings SET match_position = position, match_mode = mode, match_of_bots = of_bots
FROM matches WHERE matches.match_id = standings.match_id;

CREATE INDEX standings_by_name ON standings (name, match_position);
CREATE INDEX standings_by_name_and_mode ON standings (name, match_mode, match_position);
CREATE INDEX standings_of_bots_by_name ON standings (name, match_position) WHERE match_of_bots = 1;
CREATE INDEX standings_of_bots_by_name_and_mode ON standings (name, match_mode, match_position)
WHERE match_of_bots = 1;
CREATE INDEX matches_by_mode ON matches (mode, position);
CREATE INDEX matches_of_bots_by_mode ON matches (mode, position) WHERE of_bots = 1;
CREATE INDEX matches_by_room_and_mode ON matches (room_code, mode, position) WHERE room_code IS NOT NULL;

-- SQLite has no procedures, so this empty view stands in for one: an insert runs the view's triggers.
-- `change` is 1 for a result that has been added, and -1 for a result that has been removed.
CREATE VIEW changed_results (change, id, table_key, score, unranked, key_hash, splits, player, day) AS
SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE FALSE;

CREATE TRIGGER result_inserted AFTER INSERT ON results
BEGIN
    INSERT INTO changed_results VALUES (
        1, NEW.id, NEW.table_key, NEW.score, NEW.unranked, NEW.key_hash, NEW.splits,
        coalesce(NEW.key_hash, CAST(NEW.player_name AS BLOB)), NEW.ended_at / 86400000 + 3);
END;

CREATE TRIGGER result_deleted AFTER DELETE ON results
BEGIN
    INSERT INTO changed_results VALUES (
        -1, OLD.id, OLD.table_key, OLD.score, OLD.unranked, OLD.key_hash, OLD.splits,
        coalesce(OLD.key_hash, CAST(OLD.player_name AS BLOB)), OLD.ended_at / 86400000 + 3);
END;

CREATE TRIGGER result_updated AFTER UPDATE OF
    id, table_key, score, contest_place, duration_ms, unranked, key_hash, player_name, splits, ended_at
ON results
BEGIN
    INSERT INTO changed_results VALUES (
        -1, OLD.id, OLD.table_key, OLD.score, OLD.unranked, OLD.key_hash, OLD.splits,
        coalesce(OLD.key_hash, CAST(OLD.player_name AS BLOB)), OLD.ended_at / 86400000 + 3);
    INSERT INTO changed_results VALUES (
        1, NEW.id, NEW.table_key, NEW.score, NEW.unranked, NEW.key_hash, NEW.splits,
        coalesce(NEW.key_hash, CAST(NEW.player_name AS BLOB)), NEW.ended_at / 86400000 + 3);
END;

-- A player's bests change only if the result was or is the best of its day. The best of a week is
-- then found among the bests of its days, and the best of all time among those of the weeks.
CREATE TRIGGER update_bests INSTEAD OF INSERT ON changed_results
WHEN NEW.unranked = 0 AND NEW.id IN (
    (SELECT id FROM bests
     WHERE table_key = NEW.table_key AND player = NEW.player AND days = 1 AND period = NEW.day),
    (SELECT id FROM ranked_results
     WHERE table_key = NEW.table_key AND player = NEW.player AND day = NEW.day
     ORDER BY score DESC, contest_place, duration_ms, id LIMIT 1))
BEGIN
    DELETE FROM bests WHERE table_key = NEW.table_key AND player = NEW.player
        AND period = CASE days WHEN 0 THEN 0 ELSE NEW.day / days END;

    INSERT INTO bests
    SELECT table_key, player, 1, day, score, contest_place, duration_ms, id FROM ranked_results
    WHERE table_key = NEW.table_key AND player = NEW.player AND day = NEW.day
    ORDER BY score DESC, contest_place, duration_ms, id LIMIT 1;

    INSERT INTO bests
    SELECT table_key, player, 7, period / 7, score, contest_place, duration_ms, id FROM bests
    WHERE table_key = NEW.table_key AND player = NEW.player AND days = 1 AND period / 7 = NEW.day / 7
    ORDER BY score DESC, contest_place, duration_ms, id LIMIT 1;

    INSERT INTO bests
    SELECT table_key, player, 0, 0, score, contest_place, duration_ms, id FROM bests
    WHERE table_key = NEW.table_key AND player = NEW.player AND days = 7
    ORDER BY score DESC, contest_place, duration_ms, id LIMIT 1;
END;

CREATE TRIGGER count_result INSTEAD OF INSERT ON changed_results WHEN NEW.unranked = 0
BEGIN
    INSERT INTO score_counts VALUES
        (NEW.table_key, 0, 0, NEW.score, NEW.change, 0),
        (NEW.table_key, 1, NEW.day, NEW.score, NEW.change, 0),
        (NEW.table_key, 7, NEW.day / 7, NEW.score, NEW.change, 0)
    ON CONFLICT DO UPDATE SET results = results + excluded.results;
END;

CREATE TRIGGER best_inserted AFTER INSERT ON bests
BEGIN
    INSERT INTO score_counts VALUES (NEW.table_key, NEW.days, NEW.period, NEW.score, 0, 1)
    ON CONFLICT DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER best_deleted AFTER DELETE ON bests
BEGIN
    UPDATE score_counts SET players = players - 1
    WHERE table_key = OLD.table_key AND days = OLD.days AND period = OLD.period AND score = OLD.score;
END;

CREATE TRIGGER drop_empty_count AFTER UPDATE ON score_counts WHEN NEW.results = 0 AND NEW.players = 0
BEGIN
    DELETE FROM score_counts
    WHERE table_key = NEW.table_key AND days = NEW.days AND period = NEW.period AND score = NEW.score;
END;

CREATE TRIGGER add_stage_times INSTEAD OF INSERT ON changed_results
WHEN NEW.change = 1 AND NEW.key_hash IS NOT NULL AND NEW.splits IS NOT NULL
BEGIN
    INSERT INTO stage_times
    SELECT NEW.key_hash, NEW.table_key, key, NEW.unranked, value, NEW.id FROM json_each(NEW.splits);
END;

CREATE TRIGGER remove_stage_times INSTEAD OF INSERT ON changed_results
WHEN NEW.change = -1 AND NEW.key_hash IS NOT NULL AND NEW.splits IS NOT NULL
BEGIN
    DELETE FROM stage_times WHERE (key_hash, table_key, stage, unranked, time_ms, id) IN (
        SELECT NEW.key_hash, NEW.table_key, key, NEW.unranked, value, NEW.id FROM json_each(NEW.splits));
END;
