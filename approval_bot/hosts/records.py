"""Hosts' own databases, which we only ever read."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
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


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What we need of a host's database. The version only says which side is behind."""

    holds: str
    """As a person would say it, such as "transcripts"."""
    columns: Mapping[str, set[str]]
    tested: int
    ask_version: str = "PRAGMA user_version"

    def version_of(self, db: sqlite3.Connection) -> int | None:
        with suppress(sqlite3.Error, TypeError, ValueError):
            return int(db.execute(self.ask_version).fetchone()[0])
        return None

    def require(self, db: sqlite3.Connection, path: Path, title: str) -> None:
        lacking = [
            f"{table}.{column}"
            for table, needed in self.columns.items()
            for column in sorted(needed - columns_of(db, table))
        ]
        if not lacking:
            return
        version = self.version_of(db)
        behind = title if version is not None and version < self.tested else "approval-bot"
        raise Refused(
            f"{title}'s {self.holds} can no longer be read.",
            f"Upgrade {behind}: {path.name} is at schema {version}, and has no {lacking[0]}.",
        )

    def untested(self, path: Path, title: str) -> list[str]:
        """A remark if the database can be read, but is of a version that no test has met."""
        if not path.is_file():
            return []
        with reading(path) as db:
            self.require(db, path, title)
            version = self.version_of(db)
        return [] if version == self.tested else [f"{self.holds} at schema {version}"]


def columns_of(db: sqlite3.Connection, table: str) -> set[str]:
    return {row[1] for row in db.execute(f"PRAGMA table_info({table})")}
