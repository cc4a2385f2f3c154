-- Each skill folder and genes block that is watched for changes made outside the gate.
CREATE TABLE watched (
    path TEXT PRIMARY KEY,
    accepted TEXT,  -- the bundle that was approved, kept, or there at first contact
    seen TEXT,  -- the bundle that was there at the last look
    stamp TEXT NOT NULL  -- changes when it must be read again
) WITHOUT ROWID;

CREATE TABLE drifts (
    id TEXT PRIMARY KEY,
    notice TEXT NOT NULL,  -- the message that it is in
    target TEXT NOT NULL,
    path TEXT NOT NULL,
    is_block INTEGER NOT NULL,
    before TEXT,
    after TEXT,
    at TEXT NOT NULL,
    outcome TEXT NOT NULL
);
CREATE INDEX drifts_by_notice ON drifts (notice);
CREATE INDEX drifts_open ON drifts (outcome) WHERE outcome = '';

-- What waits in a host's own queue, until it has left that queue.
CREATE TABLE imports (
    target TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    waiting TEXT NOT NULL,
    proposal TEXT REFERENCES proposals,
    refusal TEXT NOT NULL,
    PRIMARY KEY (target, fingerprint)
) WITHOUT ROWID;
