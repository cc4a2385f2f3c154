-- When a target was disconnected, so that its agents did not have its rules.
CREATE TABLE absences (
    target TEXT NOT NULL,
    agent TEXT NOT NULL,
    since TEXT NOT NULL,
    until TEXT
);
