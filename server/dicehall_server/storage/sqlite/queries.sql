-- name: find_match
SELECT number, due, position + 1, substr(record, 1, 12) FROM matches JOIN records ON match = number
WHERE id = ? ORDER BY position DESC LIMIT 1;

-- name: add_match
INSERT INTO matches (id) VALUES (?);

-- name: set_due
UPDATE matches SET due = ?, expires = ? WHERE number = ?;

-- name: add_record
INSERT INTO records VALUES (?, ?, ?);

-- name: read_records
SELECT record FROM records WHERE match = (SELECT number FROM matches WHERE id = ?) AND position >= ?
ORDER BY position;

-- name: overdue
SELECT id FROM matches WHERE due < ? ORDER BY due LIMIT ?;

-- name: count_open
SELECT count(*) FROM matches WHERE due IS NOT NULL;

-- name: list_match
INSERT OR IGNORE INTO live VALUES (?, ?);

-- name: unlist_match
DELETE FROM live WHERE game = ? AND key = ?;

-- name: live
SELECT key FROM live WHERE game = ? AND key > ? ORDER BY key LIMIT ?;

-- name: get_document
SELECT value FROM documents WHERE key = ? AND expires > ?;

-- name: put_document
INSERT INTO documents VALUES (?, ?, ?)
ON CONFLICT (key) DO UPDATE SET value = excluded.value, expires = excluded.expires;

-- name: delete_document
DELETE FROM documents WHERE key = ?;

-- name: expired_matches
SELECT number, id FROM matches WHERE expires <= ? LIMIT ?;

-- name: delete_records
DELETE FROM records WHERE match = ?;

-- name: delete_match
DELETE FROM matches WHERE number = ?;

-- name: delete_expired_documents
DELETE FROM documents WHERE rowid IN (SELECT rowid FROM documents WHERE expires <= ? LIMIT ?);

-- name: all_matches
SELECT id, due, expires FROM matches WHERE expires IS NULL OR expires > ? ORDER BY number;

-- name: all_listings
SELECT game, key FROM live ORDER BY game, key;

-- name: all_documents
SELECT key, value, expires FROM documents WHERE expires > ? ORDER BY key;
