-- The address that first saved under this key, as in `results`. NULL in older saves.
ALTER TABLE saves ADD COLUMN address_tag TEXT;

CREATE INDEX saves_by_address ON saves (address_tag, saved_at);
