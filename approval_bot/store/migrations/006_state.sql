-- Typed tables for what the gateway, git and learning kept as JSON in `notes`.

-- A file's name could put half a surrogate pair in a note, which SQLite would turn into bytes
-- that cannot be read back as text.
UPDATE notes SET value = well_formed_json(value);

-- What is wrong now. `area` is a value of core.trouble.Area, and says what `subject` names.
CREATE TABLE troubles (
    area TEXT NOT NULL,
    subject TEXT NOT NULL,
    cause TEXT NOT NULL,
    remedy TEXT NOT NULL,
    since TEXT NOT NULL
);
INSERT INTO troubles
    SELECT 'route', substr(name, length('trouble:') + 1), json_extract(value, '$.cause'),
           json_extract(value, '$.remedy'), json_extract(value, '$.since')
    FROM notes WHERE name GLOB 'trouble:*';
INSERT INTO troubles
    SELECT 'other', substr(name, length('problem:') + 1), json_extract(value, '$'), '', at
    FROM notes WHERE name GLOB 'problem:*';
INSERT INTO troubles
    SELECT 'job', substr(name, length('job:') + 1), json_extract(value, '$.error'), '', at
    FROM notes WHERE name GLOB 'job:*' AND json_extract(value, '$.error') != '';

-- When something last happened. `occasion` is a value of store.last_times.Occasion.
CREATE TABLE last_times (
    occasion TEXT NOT NULL,
    subject TEXT NOT NULL,
    at TEXT NOT NULL,
    PRIMARY KEY (occasion, subject)
) WITHOUT ROWID;
INSERT INTO last_times
    SELECT name, '', at FROM notes WHERE name IN ('greeted', 'heard', 'digest sent');
INSERT INTO last_times
    SELECT 'answered', substr(name, length('seen:') + 1), at FROM notes WHERE name GLOB 'seen:*';
INSERT INTO last_times
    SELECT CASE value WHEN 'true' THEN 'alert sent' ELSE 'alert failed' END,
           substr(name, length('alerted:') + 1), at
    FROM notes WHERE name GLOB 'alerted:*';

-- The facts of which a home has only one. Each is NULL until it is known.
CREATE TABLE home (
    only INTEGER PRIMARY KEY CHECK (only = 1),
    route_name TEXT,
    digest_date TEXT,
    -- The latest fault in receiving taps, kept after it has passed.
    receiving_cause TEXT,
    receiving_remedy TEXT,
    receiving_since TEXT,
    -- The latest weekly report.
    report_path TEXT,
    report_summary TEXT,
    report_at TEXT,
    -- Old events were imported, and the approver is owed one summary of them.
    imported_events INTEGER,
    imported_since TEXT
);
INSERT INTO home
    SELECT 1, json_extract(route.value, '$'), json_extract(digest.value, '$'),
           json_extract(fault.value, '$.cause'), json_extract(fault.value, '$.remedy'),
           json_extract(fault.value, '$.since'),
           json_extract(report.value, '$.path'), json_extract(report.value, '$.summary'), report.at,
           json_extract(imported.value, '$.events'), json_extract(imported.value, '$.since')
    FROM (SELECT 1)
    LEFT JOIN notes AS route ON route.name = 'route name'
    LEFT JOIN notes AS digest ON digest.name = 'digest sent'
    LEFT JOIN notes AS fault ON fault.name = 'last conflict'
    LEFT JOIN notes AS report ON report.name = 'learning/weekly'
    LEFT JOIN notes AS imported ON imported.name = 'learning/history';

CREATE TABLE skill_locks (name TEXT PRIMARY KEY, locked_by TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO skill_locks
    SELECT substr(name, length('lock:') + 1), json_extract(value, '$')
    FROM notes WHERE name GLOB 'lock:*';

-- Where a host kept a skill, when that is not directly in the target's skills directory.
CREATE TABLE skill_places (
    proposal TEXT NOT NULL,
    target TEXT NOT NULL,
    path TEXT NOT NULL,
    PRIMARY KEY (proposal, target)
) WITHOUT ROWID;
INSERT INTO skill_places
    SELECT substr(pair, 1, instr(pair, ':') - 1), substr(pair, instr(pair, ':') + 1), path
    FROM (SELECT substr(name, length('place:') + 1) AS pair, json_extract(value, '$') AS path
          FROM notes WHERE name GLOB 'place:*');

CREATE TABLE checkins (name TEXT PRIMARY KEY, at TEXT NOT NULL, hours REAL NOT NULL) WITHOUT ROWID;
INSERT INTO checkins
    SELECT substr(name, length('checkin:') + 1), json_extract(value, '$.at'),
           json_extract(value, '$.hours')
    FROM notes WHERE name GLOB 'checkin:*';

-- What a list showed, for its buttons that decide all of it. `proposals` is a JSON list of ids.
CREATE TABLE batches (id TEXT PRIMARY KEY, proposals TEXT NOT NULL, at TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO batches
    SELECT substr(name, length('batch:') + 1), value, at FROM notes WHERE name GLOB 'batch:*';

-- The block that we last wrote in each boot file.
CREATE TABLE boot_blocks (
    path TEXT PRIMARY KEY,
    block TEXT,  -- NULL until a first write has ended
    writing INTEGER NOT NULL  -- a write has begun and not ended
);
INSERT INTO boot_blocks
    SELECT substr(name, length('boot:') + 1), json_extract(value, '$'), 0
    FROM notes WHERE name GLOB 'boot:*';
INSERT INTO boot_blocks
    SELECT substr(name, length('writing:') + 1), NULL, 1 FROM notes WHERE name GLOB 'writing:*'
    ON CONFLICT (path) DO UPDATE SET writing = 1;

CREATE TABLE git_remotes (
    target TEXT PRIMARY KEY,
    tip TEXT,  -- the remote's last commit that we have seen; NULL while it has none
    block TEXT NOT NULL DEFAULT ''  -- the boot block of the latest commit that it was owed
);
INSERT INTO git_remotes (target, tip)
    SELECT substr(name, length('git tip:') + 1), json_extract(value, '$')
    FROM notes WHERE name GLOB 'git tip:*';
INSERT INTO git_remotes (target, block)
    SELECT substr(name, length('git block:') + 1), json_extract(value, '$')
    FROM notes WHERE name GLOB 'git block:*'
    ON CONFLICT (target) DO UPDATE SET block = excluded.block;

-- Telegram gives a group a new id when it becomes a supergroup.
CREATE TABLE moved_chats (old_id INTEGER PRIMARY KEY, new_id INTEGER NOT NULL);
INSERT INTO moved_chats
    SELECT CAST(substr(name, length('telegram-moved:') + 1) AS INTEGER), CAST(value AS INTEGER)
    FROM notes WHERE name GLOB 'telegram-moved:*';

-- Each rule's effect, as it was last measured.
CREATE TABLE effects (
    proposal TEXT PRIMARY KEY,
    result TEXT NOT NULL,
    text TEXT NOT NULL,
    failed_before INTEGER NOT NULL,
    sessions_before INTEGER NOT NULL,
    failed_after INTEGER NOT NULL,
    sessions_after INTEGER NOT NULL,
    seen_before INTEGER NOT NULL,
    seen_since INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO effects
    SELECT substr(name, length('learning/effect/') + 1),
           json_extract(value, '$.result'), json_extract(value, '$.text'),
           json_extract(value, '$.before.failed'), json_extract(value, '$.before.sessions'),
           json_extract(value, '$.after.failed'), json_extract(value, '$.after.sessions'),
           json_extract(value, '$.seen_before'), json_extract(value, '$.seen_since')
    FROM notes WHERE name GLOB 'learning/effect/*';

-- The rules that Feedback Learning had promoted. Each live one is offered for review once.
CREATE TABLE old_genes (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    origin TEXT NOT NULL,
    type TEXT NOT NULL,
    condition TEXT NOT NULL,
    action TEXT NOT NULL,
    context TEXT NOT NULL,
    agents TEXT NOT NULL,  -- a JSON list
    occurrences INTEGER NOT NULL,
    last_seen TEXT,
    promoted_at TEXT,
    expires TEXT,
    offered INTEGER NOT NULL
);
INSERT INTO old_genes
    SELECT substr(name, length('learning/old-gene/') + 1), json_extract(value, '$.status'),
           json_extract(value, '$.origin'), json_extract(value, '$.type'),
           json_extract(value, '$.condition'), json_extract(value, '$.action'),
           json_extract(value, '$.context'), json_extract(value, '$.agents'),
           json_extract(value, '$.occurrences'), json_extract(value, '$.last_seen'),
           json_extract(value, '$.promoted_at'), json_extract(value, '$.expires'),
           'learning/offered/' || substr(name, length('learning/old-gene/') + 1)
               IN (SELECT name FROM notes)
    FROM notes WHERE name GLOB 'learning/old-gene/*';

-- How many events of each type each agent had at the last replay.
CREATE TABLE event_counts (
    agent TEXT NOT NULL,
    type TEXT NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (agent, type)
) WITHOUT ROWID;
INSERT INTO event_counts
    SELECT agent.key, counted.key, counted.value
    FROM notes, json_each(notes.value) AS agent, json_each(agent.value) AS counted
    WHERE notes.name = 'learning/agents'
    ON CONFLICT (agent, type) DO NOTHING;

-- The patterns in which the model found no lesson, so that it is not asked again.
CREATE TABLE no_lessons (
    pattern TEXT NOT NULL,
    had_fix INTEGER NOT NULL,
    why TEXT NOT NULL,
    PRIMARY KEY (pattern, had_fix)
) WITHOUT ROWID;
INSERT INTO no_lessons
    SELECT replace(replace(pair, ':True', ''), ':False', ''), pair GLOB '*:True', why
    FROM (SELECT substr(name, length('nothing to learn:') + 1) AS pair,
                 json_extract(value, '$') AS why
          FROM notes WHERE name GLOB 'nothing to learn:*');
