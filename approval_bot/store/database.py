"""One connection that many tasks share, a transaction at a time.

Only what can wait goes to a thread: BEGIN waits for other processes, and COMMIT for the disk. With
a write-ahead log nothing else does, and the trip would cost several times the statement.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import aiosqlite

from approval_bot.core.errors import Refused
from approval_bot.core.times.clock import stamp
from approval_bot.store.migrate import FULL_SYNC, check_format, damaged, migrate
from approval_bot.text.scrub import well_formed

Row = sqlite3.Row
BUSY_SECONDS = 10
_SETTINGS = f"""{FULL_SYNC};
    PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 8000000"""
_DISK_TROUBLE = tuple(
    f"SQLITE_{name}" for name in ("FULL", "IOERR", "CANTOPEN", "READONLY", "PERM", "PROTOCOL")
)

sqlite3.register_adapter(datetime, stamp)


def moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_passing(error: Exception) -> bool:
    """A locked, full or unwritable database, as against a fault in one statement."""
    operational = isinstance(error, sqlite3.OperationalError)
    return operational and getattr(error, "sqlite_errorname", "") != "SQLITE_ERROR"


def remedy_for(error: sqlite3.Error) -> str:
    """Only trouble with the disk is the user's to mend."""
    if getattr(error, "sqlite_errorname", "").startswith(_DISK_TROUBLE):
        return "Check the free space and permissions."
    return (
        "This is a fault in approval-bot. "
        f"Upgrade it, or report this message and that SQLite is {sqlite3.sqlite_version}."
    )


def diagnose(error: sqlite3.Error, path: Path) -> Refused:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return Refused(f"Another program has locked {path}.", "Close it and try again.")
    if is_damage(error):
        return damaged(path)
    return Refused(f"The database {path} cannot be used: {error}.", remedy_for(error))


def _storable(values: Iterable[object]) -> list[object]:
    """An argument or a file's name may hold bytes that are not UTF-8, which SQLite refuses."""
    return [well_formed(value) if isinstance(value, str) else value for value in values]


class Database:
    def __init__(self, connection: sqlite3.Connection, thread: aiosqlite.Connection) -> None:
        self._connection = connection
        self._thread = thread
        self._lock = asyncio.Lock()
        self._writer: object = None
        self._lasting: dict[object, AsyncExitStack] = {}
        self._savepoints = count()
        self.on_change: Callable[[], None] = lambda: None

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        await asyncio.to_thread(migrate, path)
        link = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        link.row_factory = Row
        async with aiosqlite.Connection(lambda: link, iter_chunk_size=1) as thread:
            await thread.executescript(_SETTINGS)
            yield cls(link, thread)

    @property
    def in_transaction(self) -> bool:
        """Whether the current task has one open."""
        return self._writer is asyncio.current_task()

    @asynccontextmanager
    async def transaction_from_first_write(self) -> AsyncIterator[None]:
        """All or nothing too, but others wait only from the first transaction inside it."""
        async with AsyncExitStack() as stack:
            self._lasting[task := asyncio.current_task()] = stack
            stack.callback(self._lasting.pop, task, None)
            yield

    @asynccontextmanager
    async def transaction(self, *, is_apart: bool = False) -> AsyncIterator[None]:
        """All or nothing. It may be nested. Other tasks wait, so keep slow work outside it.

        One that `is_apart` does not count as a first write, so it must be harmless by itself.
        """
        if not is_apart and (lasting := self._lasting.pop(asyncio.current_task(), None)):
            await lasting.enter_async_context(self.transaction())
        if self.in_transaction:
            with self._savepoint():
                yield
            return
        async with self._lock:
            self._writer, self._savepoints = asyncio.current_task(), count()
            before = self._connection.total_changes
            try:
                if self._connection.in_transaction:  # The last one's rollback failed.
                    self._connection.execute("ROLLBACK")
                await self._in_thread("BEGIN IMMEDIATE")
                yield
                await self._in_thread("COMMIT")
            except BaseException:
                if self._connection.in_transaction:  # SQLite may have rolled back by itself.
                    self._connection.execute("ROLLBACK")
                raise
            finally:
                self._writer = None
            if self._connection.total_changes != before:
                self.on_change()

    async def _in_thread(self, sql: str) -> Iterable[Row]:
        """A cancelled statement still runs, and would block the loop's next one until it ends."""
        try:
            return await self._thread.execute_fetchall(sql)
        except asyncio.CancelledError:
            behind_it = asyncio.ensure_future(self._thread.execute_fetchall("SELECT 1"))
            while not behind_it.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([behind_it])
            raise

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        # Its own name, or a rollback could stop at what a deeper one left behind.
        name = f"inner{next(self._savepoints)}"
        self._connection.execute(f"SAVEPOINT {name}")
        try:
            yield
            self._connection.execute(f"RELEASE {name}")
        except BaseException:
            if self._connection.in_transaction:
                self._connection.execute(f"ROLLBACK TO {name}")
            raise

    async def all(self, sql: str, *values: object) -> list[Row]:
        if self.in_transaction:
            return self._connection.execute(sql, _storable(values)).fetchall()
        await asyncio.sleep(0)  # A long run of reads must not keep a tap waiting.
        async with self._lock:
            return self._connection.execute(sql, _storable(values)).fetchall()

    async def one(self, sql: str, *values: object) -> Row | None:
        return next(iter(await self.all(sql, *values)), None)

    async def value(self, sql: str, *values: object) -> Any:
        row = await self.one(sql, *values)
        return None if row is None else row[0]

    async def pairs(self, sql: str, *values: object) -> dict[Any, Any]:
        """The second column by the first."""
        return {row[0]: row[1] for row in await self.all(sql, *values)}

    async def run(self, sql: str, *values: object) -> int:
        """Write, in the open transaction or in one of its own. Gives the rows changed."""
        if self.in_transaction:
            return self._connection.execute(sql, _storable(values)).rowcount
        async with self.transaction():
            return await self.run(sql, *values)

    async def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        async with self.transaction():
            self._connection.executemany(sql, map(_storable, rows))

    async def outside_version(self) -> int:
        """A number that changes when another process commits."""
        return int(await self.value("PRAGMA data_version"))

    async def revision(self) -> tuple[int, int]:
        """It changes when any process commits, this one included."""
        return self._connection.total_changes, await self.outside_version()

    async def keep_cache_small(self) -> None:
        """For the bot, which mostly waits. The system's own cache holds the pages as well."""
        await self.all("PRAGMA cache_size = -500")

    async def check_format(self, path: Path) -> None:
        """Refuse to go on if a newer release has migrated the database under us."""
        check_format(path, await self.value("PRAGMA user_version"))

    async def integrity(self) -> str:
        """The word "ok", or the first fault that SQLite finds."""
        async with self._lock:
            first, *_ = await self._in_thread("PRAGMA quick_check(1)")
        return str(first[0])
