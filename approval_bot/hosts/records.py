"""Hosts' own databases, which we only ever read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from approval_bot.core.errors import Refused


def connect(path: Path) -> sqlite3.Connection:
    """A read-only connection, which threads may use one at a time."""
    uri = f"{path.as_uri()}?mode=ro"
    db = sqlite3.connect(uri, uri=True, timeout=10, check_same_thread=False)
    try:
        db.execute("SELECT 1 FROM sqlite_master LIMIT 0")
    except sqlite3.Error as error:
        if 'near "STRICT"' not in str(error):
            db.close()
            raise
        # OpenClaw's tables are STRICT, a word that came with SQLite 3.37. This has an older one
        # pass over it. Despite its name, it lets a read-only connection write nothing.
        db.execute("PRAGMA writable_schema = ON")
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(connect(path)) as db:
            yield db
    except sqlite3.Error as error:
        raise Refused(f"{path} cannot be read: {error}.", "Check that the host works.") from None


def unknown_schema(where: object, found: object, known: object) -> Refused:
    return Refused(
        f"{where} has schema {found}, and this approval-bot knows only {known}.",
        "Upgrade approval-bot. Until then, decide those proposals in the host.",
    )
