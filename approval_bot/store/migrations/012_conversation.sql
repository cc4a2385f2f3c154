-- The approver wrote it, and no agent proposed it.
ALTER TABLE proposals ADD COLUMN by_approver INTEGER NOT NULL DEFAULT 0;

-- What the approver typed, while a message's buttons ask what it was meant for.
CREATE TABLE held_words (id TEXT PRIMARY KEY, text TEXT NOT NULL, at TEXT NOT NULL) WITHOUT ROWID;
