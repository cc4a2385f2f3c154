-- Typed tables for what the gateway, git and learning kept as JSON in `notes`.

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
