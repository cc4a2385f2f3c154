CREATE TABLE api_tokens (
    agent TEXT PRIMARY KEY COLLATE NOCASE,
    hash TEXT NOT NULL UNIQUE,
    issued_at TEXT NOT NULL
) WITHOUT ROWID;

-- Commits that a git target is owed, in order. A row goes once the remote has its commit.
CREATE TABLE git_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    target TEXT NOT NULL,
    proposal TEXT REFERENCES proposals,
    at TEXT NOT NULL,
    author TEXT NOT NULL,
    message TEXT NOT NULL,
    path TEXT NOT NULL,
    bundle TEXT,  -- what a skill's folder is to hold; NULL removes it
    block TEXT,  -- for the boot file, in place of a bundle
    attempt TEXT  -- the commit that was last pushed for it, perhaps with success
);

CREATE TRIGGER git_target_removed AFTER DELETE ON targets
    BEGIN DELETE FROM git_changes WHERE target = old.name; END;
CREATE TRIGGER git_target_changed AFTER UPDATE ON targets
    WHEN json_extract(new.options, '$.git') IS NULL
    BEGIN DELETE FROM git_changes WHERE target = old.name; END;
