-- For a target on another machine, a JSON list: its name, the skills directory and the boot file.
ALTER TABLE targets ADD COLUMN afar TEXT;

CREATE TABLE syncs (
    target TEXT PRIMARY KEY,
    at     TEXT NOT NULL
);
