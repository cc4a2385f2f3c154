-- Long work need not involve a model. A subject is a proposal, or what else the kind says.
ALTER TABLE model_jobs RENAME TO tasks;
DROP INDEX model_jobs_by_state;
CREATE INDEX tasks_by_state ON tasks (state);

INSERT INTO tasks (kind, subject, state, progress, updated_at)
SELECT 'report', json_extract(value, '$.place'), 'active', '', at
FROM notes WHERE name = 'learning/report-wanted';

CREATE TABLE job_runs (
    name TEXT PRIMARY KEY,
    day TEXT NOT NULL  -- the local date that its last run counts for
);
INSERT INTO job_runs
SELECT substr(name, 5), json_extract(value, '$.date') FROM notes WHERE name GLOB 'job:*';

DELETE FROM notes WHERE name GLOB 'job:*' OR name = 'learning/report-wanted';
