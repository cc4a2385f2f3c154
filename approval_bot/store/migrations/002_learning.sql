CREATE TABLE events (
    identity TEXT NOT NULL UNIQUE,
    at TEXT NOT NULL,
    agent TEXT NOT NULL,
    type TEXT NOT NULL,
    source TEXT NOT NULL,
    context TEXT NOT NULL,
    signal TEXT NOT NULL,
    hint TEXT NOT NULL,
    heat INTEGER NOT NULL,
    session TEXT NOT NULL,
    tool TEXT NOT NULL,
    category TEXT NOT NULL,
    project TEXT NOT NULL,
    author TEXT NOT NULL,
    call_id TEXT NOT NULL,
    arguments TEXT NOT NULL,
    exit_code INTEGER,
    fix TEXT NOT NULL,
    inserted TEXT NOT NULL,
    set_aside TEXT NOT NULL,
    stored_at TEXT NOT NULL,
    pattern TEXT  -- NULL until the next replay
);
-- It covers what replay counts, so counting never reads the long texts.
CREATE INDEX events_by_pattern ON events (pattern, at, agent, session, heat, hint != '');
CREATE INDEX events_by_time ON events (at);

-- Which agent sessions used which tools: what a rule's effect is measured against.
CREATE TABLE tool_uses (
    session TEXT NOT NULL,
    tool TEXT NOT NULL,
    agent TEXT NOT NULL,
    project TEXT NOT NULL,
    first TEXT NOT NULL,
    last TEXT NOT NULL,
    PRIMARY KEY (session, tool)
) WITHOUT ROWID;

-- How far each transcript or events file has been read.
CREATE TABLE cursors (source TEXT PRIMARY KEY, cursor TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE patterns (
    id TEXT PRIMARY KEY,
    type TEXT NOT NULL,
    source TEXT NOT NULL,
    title TEXT NOT NULL,
    tool TEXT NOT NULL,
    category TEXT NOT NULL,
    noise TEXT NOT NULL,
    first_seen TEXT NOT NULL,
    last_seen TEXT NOT NULL,
    counts TEXT NOT NULL,
    verdict TEXT NOT NULL,
    why TEXT NOT NULL
);

CREATE TABLE shapes (
    scope TEXT NOT NULL,
    text TEXT NOT NULL,
    pattern TEXT NOT NULL,
    category TEXT NOT NULL,
    UNIQUE (scope, text)
);

CREATE TABLE resolutions (
    pattern TEXT PRIMARY KEY,
    outcome TEXT NOT NULL,
    why TEXT NOT NULL,
    at TEXT NOT NULL,
    asked_at TEXT  -- when the approver was asked for its lesson
) WITHOUT ROWID;

-- The patterns that a rule is meant to stop, by the key that its rewordings share.
CREATE TABLE rule_patterns (
    key TEXT NOT NULL,
    pattern TEXT NOT NULL,
    PRIMARY KEY (key, pattern)
) WITHOUT ROWID;

-- Whether a rule was loaded for the agent sessions that began up to a time, since the row before.
CREATE TABLE exposures (
    proposal TEXT NOT NULL REFERENCES proposals,
    until TEXT NOT NULL,
    had_it INTEGER NOT NULL,
    PRIMARY KEY (proposal, until)
) WITHOUT ROWID;
