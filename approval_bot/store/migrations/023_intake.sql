-- The first release broke names at marks and signs. A skill keeps the key and the folder that it
-- was given then. Where several names shared a key, it stays with the one that was installed last.
CREATE TABLE former_keys (key TEXT PRIMARY KEY, former TEXT NOT NULL) WITHOUT ROWID;
INSERT OR REPLACE INTO former_keys
SELECT 'skill:' || plain_name(name), key FROM proposals AS holder
WHERE kind = 'skill' AND key != 'skill:' || plain_name(name) AND rowid = (
    SELECT rowid FROM proposals WHERE key = holder.key
    ORDER BY status IN ('approved', 'installed') DESC, rowid DESC LIMIT 1
)
ORDER BY status IN ('approved', 'installed'), rowid;

-- A folder that someone else had made was locked under its broken name.
UPDATE OR IGNORE skill_locks
SET name = (SELECT plain_name(name) FROM shelf WHERE former_name(shelf.name) = skill_locks.name)
WHERE name IN (SELECT former_name(name) FROM shelf)
  AND name NOT IN (SELECT plain_name(name) FROM shelf);

-- The bot leaves these to a child process, and must know them without unpacking them.
CREATE TABLE large_bundles (hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO large_bundles
SELECT bundle FROM bundle_files JOIN blobs ON hash = blob
GROUP BY bundle HAVING sum(unpacked_size(packed)) > 262144;
