"""Bring a database up to this release, or leave it untouched."""

import fcntl
import json
import os
import sqlite3
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path

from approval_bot.core.errors import Refused
from approval_bot.core.naming import former_name, plain_name
from approval_bot.disk.files import sync_folder
from approval_bot.text.scrub import well_formed

MIGRATIONS = Path(__file__).with_name("migrations")
OLDEST_SQLITE = (3, 34)
FULL_SYNC = "PRAGMA fullfsync = ON"
"""Without it a commit on macOS stops at the drive's cache. Other systems ignore it."""
_SMALLEST = 512


class NewerFormat(Refused):
    pass


@cache  # An upgrade may replace the files while this release still runs.
def _scripts(migrations: Path) -> dict[int, Path]:
    return {int(script.name[:3]): script for script in sorted(migrations.glob("*.sql"))}


def damaged(path: Path) -> Refused:
    return Refused(f"The database {path} is damaged.", "Keep it, and restore a backup.")


def check_format(path: Path, version: int, migrations: Path = MIGRATIONS) -> None:
    if version > max(_scripts(migrations)):
        raise NewerFormat(
            f"{path} was written by a newer release (format {version}).",
            "Upgrade approval-bot, or restart it if you have. The database has not been touched.",
        )


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refused(
            f"This Python has SQLite {sqlite3.sqlite_version}, "
            f"and approval-bot needs {'.'.join(map(str, OLDEST_SQLITE))} or later.",
            "Upgrade the system's SQLite, or install approval-bot with a Python that brings "
            "its own, such as one from uv or conda.",
        )


def _well_formed_json(text: str) -> str:
    return well_formed(json.dumps(json.loads(text), ensure_ascii=False))


def _unpacked_size(packed: bytes) -> int:
    try:
        return len(zlib.decompress(packed))
    except zlib.error:
        return 0  # The damage is reported when the file is needed.


def add_functions(connection: sqlite3.Connection) -> None:
    """Those that the migrations call."""
    for function in (_well_formed_json, _unpacked_size, plain_name, former_name):
        connection.create_function(function.__name__.lstrip("_"), 1, function)


def migrate(path: Path, migrations: Path = MIGRATIONS) -> None:
    check_sqlite()
    scripts = _scripts(migrations)
    with path.with_suffix(".lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            lock.truncate(0)
            path.touch(mode=0o600)
        # SQLite takes a file that was cut to nothing for a new database, so the lock remembers.
        was_in_use = os.fstat(lock.fileno()).st_size > 0
        if was_in_use and path.stat().st_size < _SMALLEST:
            raise damaged(path)
        with closing(sqlite3.connect(path, isolation_level=None, timeout=10)) as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            check_format(path, version, migrations)
            connection.execute(FULL_SYNC)
            connection.execute("PRAGMA journal_mode = WAL")
            owed = [script.read_text() for number, script in scripts.items() if number > version]
            if owed and version:
                copy_database(path, path.parent / "backups" / f"before-format-{max(scripts)}.db")
            if owed:
                add_functions(connection)
                steps = ";\n".join([*owed, f"PRAGMA user_version = {max(scripts)}"])
                connection.executescript(f"BEGIN IMMEDIATE; {steps}; COMMIT")
        if not was_in_use:
            lock.truncate(1)


def copy_database(source: Path, destination: Path) -> None:
    """A consistent copy, even while the bot writes."""
    check_sqlite()
    destination.parent.mkdir(parents=True, exist_ok=True)
    partial = destination.with_name(f".{destination.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            new.execute(FULL_SYNC)
            old.backup(new)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(destination.parent)
