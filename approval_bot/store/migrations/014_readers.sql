-- Transcripts are read again from the start, since more of them is understood. Each keeps only the
-- name of its agent, which `ingest --agent` may have given.
UPDATE cursors SET cursor = json_object('reread_as', coalesce((
    SELECT min(agent) FROM tool_uses
    WHERE session = json_extract(json_extract(cursor, '$.state'), '$.session')), ''))
WHERE CASE WHEN json_valid(cursor) THEN json_valid(json_extract(cursor, '$.state')) END;

-- Feedback that was found with a host's wrapping still on. Reading its message again replaces it.
CREATE TABLE earlier_feedback (session TEXT NOT NULL, at TEXT NOT NULL, identity TEXT NOT NULL);
CREATE INDEX earlier_feedback_by_message ON earlier_feedback (session, at);
INSERT INTO earlier_feedback SELECT session, at, identity FROM events
WHERE session != '' AND hint = '' AND source IN ('user_nlp', 'user_emoji', 'requery');

UPDATE targets SET transcripts = json_insert(transcripts, '$[#]',
    substr(json_extract(transcripts, '$[0]'), 1, length(json_extract(transcripts, '$[0]')) - 8)
    || 'archived_sessions')
WHERE host = 'codex' AND json_extract(transcripts, '$[0]') LIKE '%/sessions';

-- What a transcript said of a project's remote, which outlasts the folder.
CREATE TABLE repositories (project TEXT PRIMARY KEY, repository TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE typed_messages (
    identity TEXT NOT NULL UNIQUE,
    at TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    project TEXT NOT NULL,
    text TEXT NOT NULL,
    opening INTEGER NOT NULL,
    event TEXT NOT NULL,
    stored_at TEXT NOT NULL
);

-- Those that were put to the approver stay for good, so that none is raised twice.
CREATE TABLE preferences (
    id TEXT PRIMARY KEY,
    words TEXT NOT NULL,
    rule TEXT NOT NULL,
    project TEXT NOT NULL,
    agents TEXT NOT NULL,
    sayings TEXT NOT NULL,
    events TEXT NOT NULL,
    sessions INTEGER NOT NULL,
    first_seen TEXT NOT NULL,
    last_seen TEXT NOT NULL,
    score REAL NOT NULL,
    explicit INTEGER NOT NULL,
    state TEXT NOT NULL,
    asked_at TEXT
) WITHOUT ROWID;
