CREATE TABLE rooms (
    code TEXT COLLATE "C" PRIMARY KEY,
    claim BIGINT NOT NULL,
    owner BIGINT,
    closing BIGINT NOT NULL DEFAULT 0,
    state TEXT COLLATE "C" NOT NULL DEFAULT '',
    seal BYTEA,
    mode TEXT COLLATE "C" NOT NULL DEFAULT '',
    private BIGINT NOT NULL DEFAULT 0,
    phase TEXT COLLATE "C" NOT NULL DEFAULT '',
    players BIGINT NOT NULL DEFAULT 0,
    spectators BIGINT NOT NULL DEFAULT 0,
    turn BIGINT NOT NULL DEFAULT 0,
    updated_at BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE room_members (
    token_hash BYTEA PRIMARY KEY,
    code TEXT COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    state TEXT COLLATE "C" NOT NULL
);

CREATE INDEX room_members_by_code ON room_members (code);

CREATE TABLE room_chunks (
    code TEXT COLLATE "C" NOT NULL REFERENCES rooms ON DELETE CASCADE,
    start BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (code, start)
);

CREATE TABLE nodes (
    id BIGINT PRIMARY KEY,
    address TEXT COLLATE "C" NOT NULL,
    public_key BYTEA NOT NULL,
    renewed_at BIGINT NOT NULL,
    lease_until BIGINT NOT NULL
);
