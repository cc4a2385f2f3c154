CREATE TABLE model_calls (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    purpose TEXT NOT NULL,
    model TEXT NOT NULL,
    tokens_in INTEGER NOT NULL,
    tokens_out INTEGER NOT NULL,
    error TEXT NOT NULL
);
CREATE INDEX model_calls_by_time ON model_calls (at);

-- A row is written before its call, so a crash cannot win the budget back.
CREATE TABLE lesson_calls (
    id INTEGER PRIMARY KEY,
    day TEXT NOT NULL,  -- local
    session TEXT UNIQUE  -- NULL once the endpoint proved to be down
);

-- Long work with a model: a trial, a training run, or drafting for either.
CREATE TABLE model_jobs (
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,  -- the proposal, where there is one
    state TEXT NOT NULL,
    progress TEXT NOT NULL,
    error TEXT NOT NULL DEFAULT '',
    starts INTEGER NOT NULL DEFAULT 0,  -- since it last made progress
    updated_at TEXT NOT NULL,
    PRIMARY KEY (kind, subject)
);
CREATE INDEX model_jobs_by_state ON model_jobs (state);
