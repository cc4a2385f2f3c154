"""Copies of the database: making one while it is in use, and putting one in its place."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from approval_bot.core.errors import Refused
from approval_bot.disk.files import PARTIAL, sync_folder
from approval_bot.store.database import is_damage, remedy_for
from approval_bot.store.migrate import check_format, copy_database

_SIDE_FILES = ("-wal", "-shm")


def save(database: Path, backup: Path) -> int:
    """An earlier backup is replaced only by a sound one. Gives the number of proposals."""
    if backup.resolve() in {Path(f"{database}{end}").resolve() for end in ("", *_SIDE_FILES)}:
        raise Refused(f"{backup} is the database itself.", "Choose another path.")
    if os.path.lexists(backup) and not _is_replaceable(backup):
        raise Refused(f"{backup} exists, and is not an earlier backup.", "Choose another path.")
    with _checked_copy(database, backup) as (copy, proposals):
        copy.replace(backup)
    sync_folder(backup.parent)
    return proposals


def put_back(backup: Path, database: Path, kept: Path) -> int:
    """Whatever was there moves to `kept`. The caller keeps the bot from running."""
    if not backup.is_file():
        raise Refused(f"{backup} is not a file.", "Give a file that `backup` wrote.")
    with _checked_copy(backup, database) as (copy, proposals):
        kept.parent.mkdir(exist_ok=True)
        # Its log must go too, or SQLite would replay that onto the backup.
        for end in (*_SIDE_FILES, ""):
            if os.path.exists(f"{database}{end}"):
                os.rename(f"{database}{end}", f"{kept}{end}")
        copy.replace(database)
    sync_folder(database.parent)
    return proposals


def _is_replaceable(path: Path) -> bool:
    if not path.is_file() or not path.stat().st_size:
        return path.is_file()
    try:
        uri = f"{path.absolute().as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            connection.execute("SELECT hash, essence FROM proposals LIMIT 0")
    except sqlite3.DatabaseError:
        return False
    return True


@contextmanager
def _checked_copy(source: Path, beside: Path) -> Iterator[tuple[Path, int]]:
    copy = beside.with_name(f"{PARTIAL}{os.getpid()}")
    try:
        yield copy, _copy_and_check(source, copy)
    finally:
        copy.unlink(missing_ok=True)


def _copy_and_check(source: Path, copy: Path) -> int:
    unsound = Refused(
        f"{source} is damaged, or is not approval-bot's database.",
        "Nothing was replaced. Use an earlier backup.",
    )
    try:
        copy_database(source, copy)
        with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
            ask = connection.execute
            check_format(source, ask("PRAGMA user_version").fetchone()[0])
            is_ours = ask("SELECT 1 FROM sqlite_schema WHERE name = 'proposers'").fetchone()
            if not is_ours or ask("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise unsound
            ask("PRAGMA journal_mode = DELETE")  # One file, which opens on read-only media too.
            return int(ask("SELECT count(*) FROM proposals").fetchone()[0])
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise unsound from None
        cause = f"{source} cannot be copied to {copy.parent}: {error}."
        raise Refused(cause, remedy_for(error)) from None
