-- name: find_match
SELECT number, due FROM matches WHERE id = ?;

-- name: add_match
INSERT INTO matches (id) VALUES (?);

-- name: set_due
UPDATE matches SET due = ?, expires = ? WHERE number = ?;

-- name: add_to_journal
INSERT INTO journal (entries) VALUES (?);

-- name: read_journal
SELECT entries FROM journal ORDER BY number;

-- name: last_journal_row
SELECT coalesce(max(number), 0) FROM journal;

-- name: trim_journal
DELETE FROM journal WHERE number IN (SELECT number FROM journal WHERE number <= ? ORDER BY number LIMIT ?);

-- name: add_run
INSERT INTO runs VALUES (?, ?, ?);

-- name: read_runs
SELECT records FROM runs WHERE match = ? AND length > ? ORDER BY length;

-- name: filed_length
SELECT coalesce((SELECT max(length) FROM runs WHERE match = number), 0) FROM matches WHERE number = ?;

-- name: matches_after
SELECT id FROM matches WHERE id > ? ORDER BY id LIMIT 100;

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

-- name: renew_document
UPDATE documents SET value = ?, expires = ? WHERE key = ? AND value = ? AND review <= ? AND expires > ?;

-- name: put_document
INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?);

-- name: delete_document
DELETE FROM documents WHERE key = ?;

-- name: expired_matches
SELECT number, id FROM matches WHERE expires <= ? LIMIT ?;

-- name: delete_runs
DELETE FROM runs WHERE match = ?;

-- name: delete_match
DELETE FROM matches WHERE number = ?;

-- name: documents_to_review
SELECT key, expires FROM documents WHERE review <= ? LIMIT ?;

-- name: review_document_later
UPDATE documents SET review = expires WHERE key = ?;

-- name: all_matches
SELECT number, id, due, expires FROM matches WHERE expires IS NULL OR expires > ? ORDER BY number;

-- name: all_listings
SELECT game, key FROM live ORDER BY game, key;

-- name: all_documents
SELECT key, value, expires FROM documents WHERE expires > ? AND key GLOB ? ORDER BY key;

-- name: add_whole_match
INSERT INTO matches (id, due, expires) VALUES (?, ?, ?);
