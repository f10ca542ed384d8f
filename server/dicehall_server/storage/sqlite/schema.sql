-- Format 1, which `PRAGMA user_version` records. Times are milliseconds since the epoch.

CREATE TABLE matches (
    number  INTEGER PRIMARY KEY,
    id      TEXT NOT NULL UNIQUE,
    due     INTEGER,  -- never later than the true due time; null once the log is final
    expires INTEGER   -- set once the log is final
);
CREATE INDEX matches_by_due ON matches (due) WHERE due IS NOT NULL;
CREATE INDEX matches_by_expiry ON matches (expires) WHERE expires IS NOT NULL;

CREATE TABLE records (
    match    INTEGER NOT NULL,
    position INTEGER NOT NULL,
    record   BLOB NOT NULL,
    PRIMARY KEY (match, position)
) WITHOUT ROWID;

CREATE TABLE live (
    game TEXT NOT NULL,
    key  TEXT NOT NULL,
    PRIMARY KEY (game, key)
) WITHOUT ROWID;

CREATE TABLE documents (
    key     TEXT NOT NULL UNIQUE,
    value   BLOB NOT NULL,
    expires INTEGER NOT NULL
);
CREATE INDEX documents_by_expiry ON documents (expires);
