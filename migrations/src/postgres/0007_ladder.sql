CREATE TABLE ladders (
    table_key TEXT COLLATE "C" PRIMARY KEY,
    matches BIGINT NOT NULL,
    last_result_id BIGINT NOT NULL
);

CREATE TABLE ladder_standings (
    table_key TEXT COLLATE "C" NOT NULL REFERENCES ladders ON DELETE CASCADE,
    name TEXT COLLATE "C" NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    uncertainty DOUBLE PRECISION NOT NULL,
    matches BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    draws BIGINT NOT NULL,
    turns BIGINT NOT NULL,
    conduct TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (table_key, name)
);
