ALTER TABLE events ADD COLUMN next_words TEXT NOT NULL DEFAULT '';
ALTER TABLE preferences ADD COLUMN worded_by TEXT NOT NULL DEFAULT '';

-- What a model made of a pattern or a preference, and how much evidence it had.
CREATE TABLE opinions (
    subject TEXT PRIMARY KEY,
    clues INTEGER NOT NULL,
    sessions INTEGER NOT NULL,
    model TEXT NOT NULL,
    lesson TEXT NOT NULL,  -- JSON; empty if it gave none
    why_not TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO opinions
SELECT pattern, max(had_fix), 2, '', '', why FROM no_lessons GROUP BY pattern;
DROP TABLE no_lessons;

-- The targets whose host lends its model to learning.
CREATE TABLE lent_models (target TEXT PRIMARY KEY) WITHOUT ROWID;

-- Whether typed messages and agents' prose may go to an endpoint. NULL until it is answered.
CREATE TABLE word_consents (endpoint TEXT PRIMARY KEY, given INTEGER) WITHOUT ROWID;

-- The one question that a target's host worker may answer now.
CREATE TABLE host_questions (
    target TEXT PRIMARY KEY,
    id TEXT NOT NULL,
    reply TEXT,
    problem TEXT NOT NULL DEFAULT ''
) WITHOUT ROWID;
