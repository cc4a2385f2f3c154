-- Times are UTC text, which sorts. Lists and messages are JSON.

CREATE TABLE blobs (hash TEXT PRIMARY KEY, packed BLOB NOT NULL);

CREATE TABLE bundle_files (
    bundle TEXT NOT NULL,
    path TEXT NOT NULL,
    blob TEXT NOT NULL REFERENCES blobs,
    executable INTEGER NOT NULL,
    PRIMARY KEY (bundle, path)
) WITHOUT ROWID;

CREATE TABLE proposals (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    summary TEXT NOT NULL,
    hash TEXT NOT NULL,
    essence TEXT NOT NULL,
    agent TEXT NOT NULL,
    account TEXT NOT NULL,
    route TEXT NOT NULL,
    reason TEXT NOT NULL,
    project TEXT NOT NULL,
    targets TEXT NOT NULL,
    evidence TEXT NOT NULL,
    details TEXT NOT NULL,
    warnings TEXT NOT NULL,
    look_alikes TEXT NOT NULL,
    created_at TEXT NOT NULL,
    status TEXT NOT NULL,
    replaces TEXT NOT NULL,
    replaced_by TEXT NOT NULL,
    decided_at TEXT,
    decided_by TEXT NOT NULL,
    decided_via TEXT NOT NULL,
    decision_reason TEXT NOT NULL,
    snoozed_until TEXT,
    card_due TEXT,  -- a card is owed from then on
    card_released_at TEXT  -- when it counted against the flood limit
);
CREATE INDEX proposals_by_key ON proposals (key);
CREATE INDEX proposals_by_status ON proposals (status, created_at);
CREATE INDEX proposals_by_decision ON proposals (decided_at);
CREATE INDEX proposals_owed_a_card ON proposals (card_due) WHERE card_due IS NOT NULL;
CREATE INDEX proposals_by_release ON proposals (card_released_at);

CREATE TABLE proposers (
    proposal TEXT NOT NULL REFERENCES proposals,
    agent TEXT NOT NULL,
    PRIMARY KEY (proposal, agent)
) WITHOUT ROWID;

-- Letters that were taken, so that none is taken twice.
CREATE TABLE letters (
    id TEXT PRIMARY KEY,
    at TEXT NOT NULL,
    proposal TEXT REFERENCES proposals,
    digest TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE targets (
    name TEXT PRIMARY KEY,
    skills_dir TEXT NOT NULL,
    boot_file TEXT NOT NULL,
    agents TEXT NOT NULL,
    host TEXT NOT NULL,
    project TEXT NOT NULL,
    options TEXT NOT NULL
);

CREATE TABLE installs (
    proposal TEXT NOT NULL REFERENCES proposals,
    target TEXT NOT NULL,
    step TEXT NOT NULL,
    base TEXT,
    error TEXT NOT NULL DEFAULT '',
    tried_at TEXT,
    done_at TEXT,
    loaded INTEGER,
    load_note TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (proposal, target)
) WITHOUT ROWID;
CREATE INDEX installs_by_step ON installs (step);

-- The skills in each target's directory, ours or not.
CREATE TABLE shelf (
    target TEXT NOT NULL,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    inode TEXT NOT NULL,
    PRIMARY KEY (target, name)
) WITHOUT ROWID;

CREATE TABLE genes (
    id TEXT PRIMARY KEY REFERENCES proposals,
    condition TEXT NOT NULL,
    action TEXT NOT NULL,
    verification TEXT NOT NULL,
    status TEXT NOT NULL,
    occurrences INTEGER NOT NULL,
    last_seen TEXT NOT NULL,
    promoted_at TEXT NOT NULL,
    resolved_at TEXT
);

CREATE TABLE gene_targets (
    gene TEXT NOT NULL REFERENCES genes ON DELETE CASCADE,
    target TEXT NOT NULL,
    PRIMARY KEY (gene, target)
) WITHOUT ROWID;

CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    proposal TEXT REFERENCES proposals,
    action TEXT NOT NULL,
    who TEXT NOT NULL,
    who_id TEXT NOT NULL,
    route TEXT NOT NULL,
    detail TEXT NOT NULL
);
CREATE INDEX history_by_proposal ON history (proposal);
CREATE INDEX history_by_action ON history (action, at);

-- One row for each message. It is owed while `version` is ahead of `sent_version`.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT UNIQUE,
    proposal TEXT REFERENCES proposals,
    body TEXT,  -- NULL for a card, which is drawn when it is sent
    silent INTEGER NOT NULL DEFAULT 0,
    asked_for INTEGER NOT NULL DEFAULT 0,
    place TEXT NOT NULL DEFAULT '',
    address TEXT,
    on_reply TEXT NOT NULL DEFAULT '',
    attached INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 1,
    sent_version INTEGER NOT NULL DEFAULT 0,
    created_at TEXT NOT NULL
);
CREATE INDEX outbox_owed ON outbox (id) WHERE version > sent_version;
CREATE INDEX outbox_by_proposal ON outbox (proposal);
CREATE INDEX outbox_by_address ON outbox (address);

-- Small named values: the route's state, locks, check-ins, the dates of jobs.
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL, at TEXT NOT NULL) WITHOUT ROWID;

-- Files that are views of the database and need writing again: receipts by id, and 'genes'.
CREATE TABLE stale_views (name TEXT PRIMARY KEY, version INTEGER NOT NULL DEFAULT 1) WITHOUT ROWID;

-- A change owes its card and its files in the same transaction, whoever makes it.
CREATE VIEW changed (name) AS SELECT NULL;

CREATE TRIGGER on_change INSTEAD OF INSERT ON changed BEGIN
    UPDATE outbox SET version = version + 1 WHERE proposal = new.name;
    INSERT INTO stale_views (name) VALUES (new.name)
        ON CONFLICT (name) DO UPDATE SET version = version + 1;
END;

CREATE TRIGGER proposal_added AFTER INSERT ON proposals
    BEGIN INSERT INTO changed VALUES (new.id); END;
CREATE TRIGGER proposal_changed AFTER UPDATE OF status, decision_reason, snoozed_until ON proposals
    BEGIN INSERT INTO changed VALUES (new.id); END;
CREATE TRIGGER install_changed AFTER UPDATE ON installs
    WHEN (old.step, old.error, old.loaded, old.load_note)
        IS NOT (new.step, new.error, new.loaded, new.load_note)
    BEGIN INSERT INTO changed VALUES (new.proposal); END;
CREATE TRIGGER letter_taken AFTER INSERT ON letters WHEN new.id != new.proposal
    BEGIN INSERT INTO changed VALUES (new.id); END;
CREATE TRIGGER gene_changed AFTER UPDATE ON genes
    BEGIN INSERT INTO changed VALUES ('genes'); END;
CREATE TRIGGER gene_placed AFTER INSERT ON gene_targets
    BEGIN INSERT INTO changed VALUES ('genes'); END;
CREATE TRIGGER gene_removed AFTER DELETE ON gene_targets
    BEGIN INSERT INTO changed VALUES ('genes'); END;
CREATE TRIGGER gene_shared AFTER INSERT ON proposers WHEN new.proposal IN (SELECT id FROM genes)
    BEGIN INSERT INTO changed VALUES ('genes'); END;
CREATE TRIGGER target_added AFTER INSERT ON targets
    BEGIN INSERT INTO changed VALUES ('genes'); END;
CREATE TRIGGER target_changed AFTER UPDATE ON targets
    BEGIN INSERT INTO changed VALUES ('genes'); END;
CREATE TRIGGER target_removed AFTER DELETE ON targets
    BEGIN INSERT INTO changed VALUES ('genes'); END;
