"""What can be seen of a home from outside, read without the product's own code."""

import json
import os
import re
import sqlite3
from contextlib import closing

_ID = re.compile(r"(?<![a-z0-9])[a-z][2-9][a-z2-9]{5}(?![a-z0-9])")


def rows(home, sql, *values):
    with closing(sqlite3.connect(home / "approval-bot.db", timeout=30)) as db:
        return db.execute(sql, values).fetchall()


def files_in(folder):
    """Each file's bytes and run bit, by its path within the folder."""
    found = (path for path in folder.rglob("*") if path.is_file())
    return {
        str(path.relative_to(folder)): (path.read_bytes(), bool(path.stat().st_mode & 0o100))
        for path in found
    }


def files_of(bundle):
    return {file.path: (file.data, file.executable) for file in bundle}


def skills_in(directory):
    """Everything that is in a skills directory, hidden or not."""
    names = os.listdir(directory) if directory.exists() else []
    return {name: files_in(directory / name) for name in names}


def text_of(path):
    return path.read_text() if path.exists() else ""


def without_ids(value):
    return _ID.sub("ID", value if isinstance(value, str) else json.dumps(value, sort_keys=True))


def _said(shown):
    """A decided card keeps its excerpt or not, by whether it was edited since it was sent."""
    decidable = any("Approve" in label for label in shown.buttons)
    return shown.text if decidable else re.sub(r"\n  │.*", "", shown.text)


def outcome(home, chat):
    """All that the promises speak of. A message may come twice, so the chat is a set."""
    receipts = (home / "inbox/receipts").glob("*.json")
    return {
        "proposals": rows(home, "SELECT name, hash, status FROM proposals ORDER BY rowid"),
        "installs": sorted(rows(home, "SELECT target, step, error FROM installs")),
        "record": sorted(map(without_ids, rows(home, "SELECT action, who, detail FROM history"))),
        "events": rows(home, "SELECT count(*), count(pattern) FROM events"),
        "patterns": rows(home, "SELECT title, counts, verdict FROM patterns"),
        "lessons": rows(
            home, "SELECT key, outcome FROM rule_patterns JOIN resolutions USING (pattern)"
        ),
        "skills": skills_in(home / "skills"),
        "boot file": text_of(home / "GENES.md"),
        "boot": {path.name: text_of(path) for path in (home / "inbox/boot").glob("*.md")},
        "genes.json": without_ids(text_of(home / "learning/genes.json")),
        "receipts": sorted(without_ids(path.read_text()) for path in receipts),
        "inbox": list((home / "inbox").glob("*.letter")),
        "staging": [*home.glob("staging/*"), *home.glob(".approval-bot-*")],
        "owed": rows(home, "SELECT key FROM outbox WHERE version > sent_version"),
        "chat": {without_ids(_said(shown)) for shown in chat},
        "attachments": {without_ids(file.name) for shown in chat for file in shown.files},
    }
