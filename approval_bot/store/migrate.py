"""Bring a database up to this release, or leave it untouched."""

import fcntl
import sqlite3
from contextlib import closing
from pathlib import Path

from approval_bot.core.errors import Refused
from approval_bot.disk.files import sync_folder

MIGRATIONS = Path(__file__).with_name("migrations")


def migrate(path: Path, migrations: Path = MIGRATIONS) -> None:
    scripts = {int(script.name[:3]): script for script in sorted(migrations.glob("*.sql"))}
    with path.with_suffix(".lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None, timeout=10)) as connection:
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > max(scripts):
                raise Refused(
                    f"{path} was written by a newer release (format {version}).",
                    "Upgrade approval-bot. The database has not been touched.",
                )
            connection.execute("PRAGMA journal_mode = WAL")
            owed = [script.read_text() for number, script in scripts.items() if number > version]
            if owed and version:
                copy_database(path, path.parent / "backups" / f"before-format-{max(scripts)}.db")
            if owed:
                steps = ";\n".join([*owed, f"PRAGMA user_version = {max(scripts)}"])
                connection.executescript(f"BEGIN IMMEDIATE; {steps}; COMMIT")


def copy_database(source: Path, destination: Path) -> None:
    """A consistent copy, even while the bot writes."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    partial = destination.with_name(f".{destination.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(destination.parent)
