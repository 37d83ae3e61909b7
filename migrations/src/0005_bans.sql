-- Whom the server's owner has shut out.
CREATE TABLE bans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- `key TAG`, `address TAG` or `range CIDR`.
    target TEXT NOT NULL UNIQUE,
    -- NULL for good.
    ends_at INTEGER,
    reason TEXT NOT NULL
) STRICT;

-- Stands for the player's address, so that one who has no key can be banned. NULL in older results.
ALTER TABLE results ADD COLUMN address_tag TEXT;
