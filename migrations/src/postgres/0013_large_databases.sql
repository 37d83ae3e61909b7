-- SQLite's migration of the same name explains the tables.

-- An index needs an immutable function. This one is, because a database's encoding never changes.
CREATE FUNCTION player_of(key_hash BYTEA, name TEXT) RETURNS BYTEA LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(key_hash, convert_to(name, 'UTF8'))
$$;

CREATE FUNCTION stages_of(splits TEXT) RETURNS TABLE (stage BIGINT, time_ms BIGINT)
LANGUAGE sql IMMUTABLE AS $$
    SELECT number - 1, value::BIGINT
    FROM json_array_elements_text(splits::json) WITH ORDINALITY AS split (value, number)
$$;

CREATE VIEW ranked_results AS
SELECT id, table_key, score, contest_place, duration_ms,
    player_of(key_hash, player_name) AS player,
    ended_at / 86400000 + 3 AS day, (ended_at / 86400000 + 3) / 7 AS week
FROM results WHERE unranked = 0;

DROP INDEX results_by_time;
DROP INDEX results_by_key;
CREATE INDEX results_by_key ON results (key_hash, table_key, unranked, id) WHERE key_hash IS NOT NULL;
CREATE INDEX results_by_day ON results (
    table_key, (ended_at / 86400000 + 3), score DESC, contest_place, duration_ms, id)
WHERE unranked = 0;
CREATE INDEX results_by_week ON results (
    table_key, ((ended_at / 86400000 + 3) / 7), score DESC, contest_place, duration_ms, id)
WHERE unranked = 0;
CREATE INDEX results_by_player ON results (
    table_key, player_of(key_hash, player_name), (ended_at / 86400000 + 3),
    score DESC, contest_place, duration_ms, id)
WHERE unranked = 0;

CREATE TABLE bests (
    table_key TEXT COLLATE "C" NOT NULL,
    player BYTEA NOT NULL,
    days BIGINT NOT NULL,
    period BIGINT NOT NULL,
    score BIGINT NOT NULL,
    contest_place BIGINT NOT NULL,
    duration_ms BIGINT NOT NULL,
    id BIGINT NOT NULL,
    PRIMARY KEY (table_key, player, days, period)
);

CREATE TABLE score_counts (
    table_key TEXT COLLATE "C" NOT NULL,
    days BIGINT NOT NULL,
    period BIGINT NOT NULL,
    score BIGINT NOT NULL,
    results BIGINT NOT NULL,
    players BIGINT NOT NULL,
    PRIMARY KEY (table_key, days, period, score)
);

CREATE TABLE stage_times (
    key_hash BYTEA NOT NULL,
    table_key TEXT COLLATE "C" NOT NULL,
    stage BIGINT NOT NULL,
    unranked BIGINT NOT NULL,
    time_ms BIGINT NOT NULL,
    id BIGINT NOT NULL,
    PRIMARY KEY (key_hash, table_key, stage, unranked, time_ms, id)
);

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
SELECT key_hash, table_key, stage, unranked, time_ms, id FROM results, stages_of(splits) WHERE key_hash IS NOT NULL;

ALTER TABLE standings ADD COLUMN match_position BIGINT NOT NULL DEFAULT 0;
ALTER TABLE standings ADD COLUMN match_mode TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE standings ADD COLUMN match_of_bots BIGINT NOT NULL DEFAULT 0;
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

-- The triggers do what SQLite's do, but for all rows of a statement at once. Row by row, a large delete
-- would take quadratic time, because each update of a count passes over its earlier versions.

CREATE FUNCTION update_bests(changed ranked_results[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    changed := array(
        SELECT own::ranked_results FROM unnest(changed) AS own
        WHERE own.id IN (
            (SELECT id FROM bests
             WHERE table_key = own.table_key AND player = own.player AND days = 1 AND period = own.day),
            (SELECT id FROM ranked_results
             WHERE table_key = own.table_key AND player = own.player AND day = own.day
             ORDER BY score DESC, contest_place, duration_ms, id LIMIT 1)));
    IF cardinality(changed) = 0 THEN
        RETURN;
    END IF;

    DELETE FROM bests USING unnest(changed) AS own
    WHERE bests.table_key = own.table_key AND bests.player = own.player
        AND period = CASE days WHEN 0 THEN 0 ELSE own.day / days END;

    INSERT INTO bests
    SELECT best.* FROM (SELECT DISTINCT table_key, player, day FROM unnest(changed)) AS own, LATERAL (
        SELECT table_key, player, 1 AS days, day, score, contest_place, duration_ms, id FROM ranked_results
        WHERE table_key = own.table_key AND player = own.player AND day = own.day
        ORDER BY score DESC, contest_place, duration_ms, id LIMIT 1) AS best;

    INSERT INTO bests
    SELECT best.* FROM (SELECT DISTINCT table_key, player, week FROM unnest(changed)) AS own, LATERAL (
        SELECT table_key, player, 7 AS days, week, score, contest_place, duration_ms, id FROM bests
        WHERE table_key = own.table_key AND player = own.player AND days = 1 AND period / 7 = week
        ORDER BY score DESC, contest_place, duration_ms, id LIMIT 1) AS best;

    INSERT INTO bests
    SELECT best.* FROM (SELECT DISTINCT table_key, player FROM unnest(changed)) AS own, LATERAL (
        SELECT table_key, player, 0 AS days, 0 AS period, score, contest_place, duration_ms, id FROM bests
        WHERE table_key = own.table_key AND player = own.player AND days = 7
        ORDER BY score DESC, contest_place, duration_ms, id LIMIT 1) AS best;
END
$$;

-- `change` is 1 for results that have been added, and -1 for results that have been removed.
CREATE FUNCTION follow_results(change INTEGER, changed results[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    ranked ranked_results[] := array(
        SELECT (id, table_key, score, contest_place, duration_ms, player_of(key_hash, player_name),
            ended_at / 86400000 + 3, (ended_at / 86400000 + 3) / 7)::ranked_results
        FROM unnest(changed) WHERE unranked = 0);
BEGIN
    INSERT INTO score_counts
    SELECT table_key, days, period, score, change * count(*), 0
    FROM unnest(ranked), LATERAL (VALUES (0, 0), (1, day), (7, week)) AS periods (days, period)
    GROUP BY table_key, days, period, score
    ON CONFLICT (table_key, days, period, score)
        DO UPDATE SET results = score_counts.results + excluded.results;

    PERFORM update_bests(ranked);

    IF change = 1 THEN
        INSERT INTO stage_times
        SELECT key_hash, table_key, stage, unranked, time_ms, id
        FROM unnest(changed), stages_of(splits) WHERE key_hash IS NOT NULL;
    ELSE
        DELETE FROM stage_times WHERE (key_hash, table_key, stage, unranked, time_ms, id) IN (
            SELECT key_hash, table_key, stage, unranked, time_ms, id
            FROM unnest(changed), stages_of(splits));
    END IF;
END
$$;

CREATE FUNCTION results_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        PERFORM follow_results(-1, ARRAY[OLD::results]);
        PERFORM follow_results(1, ARRAY[NEW::results]);
    ELSE
        PERFORM follow_results(TG_ARGV[0]::INTEGER, array(SELECT ROW(changed.*)::results FROM changed));
    END IF;
    RETURN NULL;
END
$$;

CREATE TRIGGER results_inserted AFTER INSERT ON results REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION results_changed('1');

CREATE TRIGGER results_deleted AFTER DELETE ON results REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION results_changed('-1');

CREATE TRIGGER result_updated AFTER UPDATE OF
    id, table_key, score, contest_place, duration_ms, unranked, key_hash, player_name, splits, ended_at
ON results FOR EACH ROW EXECUTE FUNCTION results_changed();

CREATE FUNCTION bests_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO score_counts
    SELECT table_key, days, period, score, 0, TG_ARGV[0]::INTEGER * count(*) FROM changed
    GROUP BY table_key, days, period, score
    ON CONFLICT (table_key, days, period, score)
        DO UPDATE SET players = score_counts.players + excluded.players;
    RETURN NULL;
END
$$;

CREATE TRIGGER bests_inserted AFTER INSERT ON bests REFERENCING NEW TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION bests_changed('1');

CREATE TRIGGER bests_deleted AFTER DELETE ON bests REFERENCING OLD TABLE AS changed
FOR EACH STATEMENT EXECUTE FUNCTION bests_changed('-1');

CREATE FUNCTION drop_empty_count() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM score_counts
    WHERE table_key = NEW.table_key AND days = NEW.days AND period = NEW.period AND score = NEW.score;
    RETURN NULL;
END
$$;

CREATE TRIGGER drop_empty_count AFTER UPDATE ON score_counts
FOR EACH ROW WHEN (NEW.results = 0 AND NEW.players = 0) EXECUTE FUNCTION drop_empty_count();
