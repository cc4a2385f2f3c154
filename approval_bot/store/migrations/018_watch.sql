-- A boot file is watched twice: our block of rules here, and the rest of it in `watched`.
CREATE TABLE watched_blocks (
    path TEXT PRIMARY KEY,
    accepted TEXT,
    seen TEXT,
    stamp TEXT NOT NULL  -- the hash of the block that we last wrote
) WITHOUT ROWID;
INSERT INTO watched_blocks SELECT * FROM watched WHERE stamp = 'none' OR length(stamp) = 64;
DELETE FROM watched WHERE path IN (SELECT path FROM watched_blocks);

-- Of a clone or a very large skill, only SKILL.md was kept. The next look keeps more.
UPDATE watched SET stamp = 'partial'
    WHERE accepted = seen
    AND seen IN (SELECT bundle FROM bundle_files WHERE path = '(not copied)');

ALTER TABLE drifts ADD COLUMN sort TEXT NOT NULL DEFAULT 'skill';
ALTER TABLE drifts ADD COLUMN remedy TEXT NOT NULL DEFAULT 'revert';
ALTER TABLE drifts ADD COLUMN project TEXT NOT NULL DEFAULT '';
ALTER TABLE drifts ADD COLUMN source TEXT NOT NULL DEFAULT 'null';
ALTER TABLE drifts ADD COLUMN alarms TEXT NOT NULL DEFAULT '[]';
UPDATE drifts SET sort = 'block' WHERE is_block;
CREATE INDEX drifts_by_time ON drifts (at);
CREATE INDEX drifts_by_path ON drifts (path);

-- Sources whose changes are a line in the digest, unless they raise a warning.
CREATE TABLE trusted_sources (
    key TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    name TEXT NOT NULL
) WITHOUT ROWID;

-- Where events and transcripts have shown each agent at work.
CREATE TABLE watched_projects (
    agent TEXT NOT NULL,
    folder TEXT NOT NULL,
    PRIMARY KEY (agent, folder)
) WITHOUT ROWID;
