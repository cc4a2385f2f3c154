-- A target's options become columns. The lists are JSON arrays of paths.
ALTER TABLE targets ADD COLUMN own_skills TEXT NOT NULL DEFAULT '[]';
ALTER TABLE targets ADD COLUMN shared_skills TEXT NOT NULL DEFAULT '[]';
ALTER TABLE targets ADD COLUMN transcripts TEXT NOT NULL DEFAULT '[]';
ALTER TABLE targets ADD COLUMN learnings TEXT NOT NULL DEFAULT '[]';
ALTER TABLE targets ADD COLUMN git_url TEXT;
ALTER TABLE targets ADD COLUMN git_branch TEXT;
ALTER TABLE targets ADD COLUMN connected_by INTEGER;

-- Left in place, it would drop every commit that is owed when `options` loses its "git" below.
DROP TRIGGER git_target_changed;
UPDATE targets SET
    own_skills = coalesce(json_extract(options, '$.own_skills'), '[]'),
    shared_skills = coalesce(json_extract(options, '$.shared_skills'), '[]'),
    transcripts = coalesce(json_extract(options, '$.transcripts'), '[]'),
    learnings = coalesce(json_extract(options, '$.learnings'), '[]'),
    git_url = json_extract(options, '$.git.url'),
    git_branch = json_extract(options, '$.git.branch'),
    connected_by = json_extract(options, '$.uid'),
    options = coalesce(json_extract(options, '$.site'), 'null');
ALTER TABLE targets RENAME COLUMN options TO site;
CREATE TRIGGER git_target_changed AFTER UPDATE ON targets WHEN new.git_url IS NULL
    BEGIN DELETE FROM git_changes WHERE target = old.name; END;

-- The last order that each target's host worker was given.
CREATE TABLE host_orders (
    target TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    at TEXT NOT NULL,
    decisions TEXT NOT NULL,  -- a hash of the decisions that it hands back
    installs TEXT NOT NULL  -- a hash of what will have been proved once it is answered
) WITHOUT ROWID;

-- The last report of each. The lists are JSON arrays, and its problems are in `troubles`.
CREATE TABLE host_reports (
    target TEXT PRIMARY KEY,
    answers TEXT NOT NULL,  -- the order's id
    at TEXT NOT NULL,
    crashed INTEGER NOT NULL,
    installs TEXT NOT NULL,  -- a hash of all that was installed at the last proof
    proved_at TEXT,
    checks TEXT NOT NULL,
    tokens TEXT NOT NULL
) WITHOUT ROWID;

-- Targets whose next visit must prove everything again, and the real turns that it must run.
CREATE TABLE proof_requests (target TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE asked_turns (
    target TEXT NOT NULL,
    proposal TEXT NOT NULL,
    since TEXT NOT NULL,
    skill TEXT NOT NULL,
    folder TEXT NOT NULL,
    prompt TEXT NOT NULL
);

-- The real turns that have run since proofs were last ordered.
CREATE TABLE tried_turns (
    target TEXT NOT NULL,
    proposal TEXT NOT NULL,
    prompt TEXT NOT NULL,
    read INTEGER,
    note TEXT NOT NULL
);

-- Approved changes to a host's memory, until the installer has seen that its worker made them.
CREATE TABLE memory_errands (
    target TEXT NOT NULL,
    proposal TEXT NOT NULL,
    undoing INTEGER NOT NULL,
    change TEXT,  -- NULL once it is made
    PRIMARY KEY (target, proposal, undoing)
) WITHOUT ROWID;

-- Skills directories that have been looked at, so that a new folder in one is drift.
CREATE TABLE baselines (root TEXT PRIMARY KEY) WITHOUT ROWID;

CREATE TEMP TABLE visited AS
    SELECT substr(name, 6) AS target, value AS state FROM notes WHERE name GLOB 'host:*';
INSERT INTO host_orders
    SELECT target, json_extract(state, '$.order'), json_extract(state, '$.ordered_at'),
        json_extract(state, '$.decided'), json_extract(state, '$.proving')
    FROM visited WHERE json_extract(state, '$.ordered_at') IS NOT NULL;
INSERT INTO host_reports
    SELECT target, json_extract(state, '$.answered'), json_extract(state, '$.answered_at'),
        json_extract(state, '$.crashed'), json_extract(state, '$.proved'),
        json_extract(state, '$.proved_at'), json_extract(state, '$.links'),
        json_extract(state, '$.tokens')
    FROM visited WHERE json_extract(state, '$.answered_at') IS NOT NULL;
INSERT INTO troubles
    SELECT 'host', target, value, '', json_extract(state, '$.answered_at')
    FROM visited, json_each(state, '$.problems');
INSERT INTO proof_requests SELECT target FROM visited WHERE json_extract(state, '$.asked');
INSERT INTO asked_turns
    SELECT target, json_extract(value, '$.skill.proposal'), json_extract(value, '$.skill.since'),
        json_extract(value, '$.skill.skill'), json_extract(value, '$.skill.folder'),
        json_extract(value, '$.prompt')
    FROM visited, json_each(state, '$.turns');
INSERT INTO tried_turns
    SELECT target, json_extract(value, '$.proposal'), json_extract(value, '$.prompt'),
        json_extract(value, '$.read'), json_extract(value, '$.note')
    FROM visited, json_each(state, '$.tried');
DROP TABLE visited;

-- Such a note was named "host errand:TARGET:PROPOSAL do", or "... undo".
INSERT INTO memory_errands
    SELECT substr(rest, 1, instr(rest, ':') - 1),
        substr(rest, instr(rest, ':') + 1, instr(rest, ' ') - instr(rest, ':') - 1),
        rest GLOB '* undo', nullif(value, '"done"')
    FROM (SELECT substr(name, 13) AS rest, value FROM notes WHERE name GLOB 'host errand:*');
INSERT INTO baselines SELECT substr(name, 10) FROM notes WHERE name GLOB 'baseline:*';
DELETE FROM notes WHERE name GLOB 'host:*' OR name GLOB 'host errand:*' OR name GLOB 'baseline:*';
