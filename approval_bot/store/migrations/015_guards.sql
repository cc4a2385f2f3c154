CREATE TABLE backtests (
    proposal TEXT PRIMARY KEY REFERENCES proposals (id),
    calls INTEGER NOT NULL,
    caught INTEGER NOT NULL,
    wrongly_stopped INTEGER NOT NULL,
    examples TEXT NOT NULL,
    -- Why it could not be run. The counts then mean nothing.
    problem TEXT NOT NULL,
    -- It is run again if the approver moves the guard to another project, or to all.
    project TEXT NOT NULL
) WITHOUT ROWID;

CREATE TRIGGER backtest_added AFTER INSERT ON backtests
    BEGIN INSERT INTO changed VALUES (new.proposal); END;

-- Each call that a guard stopped ('stop'), and each second try that it let through ('retry').
CREATE TABLE guard_stops (
    uid TEXT PRIMARY KEY,
    guard TEXT NOT NULL,
    record TEXT NOT NULL,
    at TEXT NOT NULL,
    agent TEXT NOT NULL,
    session TEXT NOT NULL,
    call_id TEXT NOT NULL
) WITHOUT ROWID;

CREATE INDEX guard_stops_by_guard ON guard_stops (guard, at);

-- How far each file of the inbox's journal has been searched for those.
CREATE TABLE guard_journal (name TEXT PRIMARY KEY, position INTEGER NOT NULL) WITHOUT ROWID;
