-- The live tables. A backup holds them beside the database's, so no name may be in both.
-- Times are milliseconds since the epoch.

CREATE TABLE matches (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used again: the journal may name a deleted match
    id      TEXT NOT NULL UNIQUE,
    due     INTEGER,  -- never later than the true due time; null once the log is final
    expires INTEGER   -- set once the log is final
);
CREATE INDEX matches_by_due ON matches (due) WHERE due IS NOT NULL;
CREATE INDEX matches_by_expiry ON matches (expires) WHERE expires IS NOT NULL;

-- A log is its runs, then those of its journal entries that come after them. The blobs are MessagePack.
CREATE TABLE journal (
    number  INTEGER PRIMARY KEY,
    entries BLOB NOT NULL  -- [match, position, record] for each record of one commit
);

CREATE TABLE runs (
    match   INTEGER NOT NULL,
    length  INTEGER NOT NULL,  -- of the log, up to the end of this run
    records BLOB NOT NULL,
    UNIQUE (match, length)
);

CREATE TABLE live (
    game TEXT NOT NULL,
    key  TEXT NOT NULL,
    PRIMARY KEY (game, key)
) WITHOUT ROWID;

CREATE TABLE documents (
    key     TEXT NOT NULL UNIQUE,
    expires INTEGER NOT NULL,
    review  INTEGER NOT NULL,  -- never later than `expires`, so that a renewal need not touch the index
    value   BLOB NOT NULL
);
CREATE INDEX documents_by_review ON documents (review);
