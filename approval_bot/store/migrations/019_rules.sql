-- The budget that the approver raised from a card, and what the setting was then.
ALTER TABLE home ADD COLUMN raised_budget INTEGER;
ALTER TABLE home ADD COLUMN raised_from INTEGER;

-- The rules that a card says have no room, so that it is drawn again when that changes.
CREATE TABLE crowded_cards (proposal TEXT PRIMARY KEY, rules TEXT NOT NULL) WITHOUT ROWID;

-- Where each target was when the cards that wait for it were last drawn.
CREATE TABLE known_places (target TEXT PRIMARY KEY, places TEXT NOT NULL) WITHOUT ROWID;

-- A rule gives up its place while a guard enforces it.
CREATE TRIGGER guard_changed AFTER UPDATE OF step, loaded ON installs
    WHEN (SELECT kind FROM proposals WHERE id = new.proposal) LIKE '%guard%'
    BEGIN INSERT INTO changed VALUES ('genes'); END;

-- How many repeats a rule is estimated to have prevented in the week up to `at`.
CREATE TABLE avoided_repeats (
    proposal TEXT PRIMARY KEY,
    repeats INTEGER NOT NULL,
    at TEXT NOT NULL
) WITHOUT ROWID;

-- The blocks have a new form.
INSERT INTO changed SELECT 'genes' FROM genes LIMIT 1;
