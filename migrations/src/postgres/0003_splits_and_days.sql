-- SQLite's migration of the same name explains the columns.

ALTER TABLE results ADD COLUMN splits TEXT COLLATE "C";

CREATE TABLE daily_secret (bytes BYTEA NOT NULL);
-- Two random UUIDs hold 244 bits from a strong source, and need no extension.
INSERT INTO daily_secret VALUES (uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));
