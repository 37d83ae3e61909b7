-- SQLite's migration of the same name explains the column.

ALTER TABLE saves ADD COLUMN address_tag TEXT COLLATE "C";

CREATE INDEX saves_by_address ON saves (address_tag, saved_at);
