-- A message's files go after it and on their own, so that no upload holds up a card.
ALTER TABLE outbox ADD COLUMN owes_files INTEGER NOT NULL DEFAULT 0;
CREATE INDEX outbox_owing_files ON outbox (id) WHERE owes_files;

-- What was tried and has not gone yet. The route's health is judged by these rows.
CREATE TABLE setbacks (
    message INTEGER NOT NULL REFERENCES outbox ON DELETE CASCADE,
    part TEXT NOT NULL CHECK (part IN ('text', 'files')),
    since TEXT NOT NULL,
    strikes INTEGER NOT NULL,
    cause TEXT NOT NULL,
    remedy TEXT NOT NULL,
    PRIMARY KEY (message, part)
) WITHOUT ROWID;
