-- How long each cleared stage took, as a JSON list of milliseconds. NULL where none was cleared.
ALTER TABLE results ADD COLUMN splits TEXT;

-- Each daily game follows from this and its date, so nobody who lacks it can know tomorrow's.
CREATE TABLE daily_secret (bytes BLOB NOT NULL) STRICT;
INSERT INTO daily_secret VALUES (randomblob(32));
