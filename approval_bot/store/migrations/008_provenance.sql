-- Each thing that a proposal's `details` held as JSON gets a column.

-- What a rule was learned from. One that was simply proposed has no row.
CREATE TABLE provenances (
    proposal TEXT PRIMARY KEY REFERENCES proposals,
    type TEXT NOT NULL,
    origin TEXT,
    context TEXT,
    occurrences INTEGER NOT NULL,
    last_seen TEXT,
    pattern TEXT NOT NULL,
    worked INTEGER NOT NULL,
    imported_id TEXT NOT NULL
) WITHOUT ROWID;

INSERT INTO provenances
SELECT
    id,
    coalesce(json_extract(details, '$.type'), 'correction'),
    json_extract(details, '$.origin'),
    json_extract(details, '$.context'),
    coalesce(json_extract(details, '$.occurrences'), 1),
    json_extract(details, '$.last_seen'),
    coalesce(json_extract(details, '$.pattern'), ''),
    coalesce(json_extract(details, '$.worked'), 0),
    coalesce(json_extract(details, '$.imported_id'), '')
FROM proposals WHERE json_remove(details, '$.gene', '$.file', '$.reworded') != '{}';

-- A retired gene's id, or a memory note's file.
ALTER TABLE proposals ADD COLUMN subject TEXT NOT NULL DEFAULT '';

UPDATE proposals SET
    subject = coalesce(json_extract(details, '$.gene'), json_extract(details, '$.file'), ''),
    details = coalesce(json_extract(details, '$.reworded'), '[]');

-- SQLite 3.34 cannot drop a column, so this one keeps the list of earlier wordings' hashes.
ALTER TABLE proposals RENAME COLUMN details TO reworded_from;
