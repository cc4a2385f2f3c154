-- The approver wrote it, and no agent proposed it.
ALTER TABLE proposals ADD COLUMN by_approver INTEGER NOT NULL DEFAULT 0;

-- What the approver typed, while a message's buttons ask what it was meant for.
CREATE TABLE held_words (id TEXT PRIMARY KEY, text TEXT NOT NULL, at TEXT NOT NULL) WITHOUT ROWID;

-- How often the approver has changed who gets it. A card's buttons carry this number.
ALTER TABLE proposals ADD COLUMN edition INTEGER NOT NULL DEFAULT 0;
-- Nothing in it said where it should go.
ALTER TABLE proposals ADD COLUMN by_default INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER proposal_redirected AFTER UPDATE OF edition ON proposals BEGIN
    INSERT INTO changed VALUES (new.id);
    INSERT INTO changed SELECT 'genes' FROM genes WHERE id = new.id;
END;

-- Where something was first meant to go, and where the approver sent it. Later revisions follow.
CREATE TABLE redirections (
    key TEXT PRIMARY KEY,
    asked_targets TEXT NOT NULL,
    asked_project TEXT NOT NULL,
    targets TEXT NOT NULL,
    project TEXT NOT NULL
) WITHOUT ROWID;

-- Where proposals go that name no place. The empty proposer stands for all others.
CREATE TABLE default_targets (proposer TEXT PRIMARY KEY, targets TEXT NOT NULL) WITHOUT ROWID;

-- The retirements that were approved along with a proposal, and are undone with it.
CREATE TABLE replacements (
    proposal TEXT NOT NULL REFERENCES proposals,
    retirement TEXT NOT NULL REFERENCES proposals,
    PRIMARY KEY (proposal, retirement)
) WITHOUT ROWID;

-- The targets that a rule lost to a proposal which replaced it only there. An undo gives them back.
CREATE TABLE displacements (
    proposal TEXT NOT NULL REFERENCES proposals,
    displaced TEXT NOT NULL REFERENCES proposals,
    target TEXT NOT NULL,
    PRIMARY KEY (proposal, displaced, target)
) WITHOUT ROWID;

-- A walk through the queue, in one place of the chat.
CREATE TABLE walks (
    place TEXT PRIMARY KEY,
    seen TEXT NOT NULL,  -- ids in JSON; the last one's card is open
    since INTEGER NOT NULL,  -- the latest row of `history` when that card was shown
    at TEXT NOT NULL
) WITHOUT ROWID;
