"""What can be seen of a home from outside, read without the product's own code."""

import json
import os
import re
import sqlite3
from contextlib import closing, contextmanager

_ID = re.compile(r"(?<![a-z0-9])[a-z][2-9][a-z2-9]{5}(?![a-z0-9])")


@contextmanager
def reading(home):
    """Gives a `rows` for many questions. Each new connection has to parse the whole schema."""
    with closing(sqlite3.connect(home / "approval-bot.db", timeout=30)) as db:
        yield lambda sql, *values: db.execute(sql, values).fetchall()


def rows(home, sql, *values):
    with reading(home) as ask:
        return ask(sql, *values)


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
    reverted = files_in(home / "reverted")
    with reading(home) as ask:
        return {
            "proposals": ask("SELECT name, hash, status FROM proposals ORDER BY rowid"),
            "installs": sorted(ask("SELECT target, step, error FROM installs")),
            "record": sorted(map(without_ids, ask("SELECT action, who, detail FROM history"))),
            "events": ask("SELECT count(*), count(pattern) FROM events"),
            "patterns": ask("SELECT title, counts, verdict FROM patterns"),
            "lessons": ask(
                "SELECT key, outcome FROM rule_patterns JOIN resolutions USING (pattern)"
            ),
            "skills": skills_in(home / "skills"),
            "reverted": {without_ids(k): v for k, v in reverted.items() if not k.startswith(".")},
            "boot file": text_of(home / "GENES.md"),
            "boot": {path.name: text_of(path) for path in (home / "inbox/boot").glob("*.md")},
            "genes.json": without_ids(text_of(home / "learning/genes.json")),
            "receipts": sorted(without_ids(path.read_text()) for path in receipts),
            "inbox": list((home / "inbox").glob("*.letter")),
            "staging": [*home.glob("staging/*"), *home.glob(".approval-bot-*")],
            "owed": ask("SELECT key FROM outbox WHERE version > sent_version"),
            "chat": {without_ids(_said(shown)) for shown in chat},
            "attachments": {without_ids(file.name) for shown in chat for file in shown.files},
        }
