"""However often a task is cancelled, it lets go of the connection only once the thread has."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from approval_bot.store.database import Database


@pytest.fixture
async def db(tmp_path):
    async with Database.open(tmp_path / "a.db") as opened:
        await opened.run("CREATE TABLE notes (text)")
        yield opened


async def cancel(task, times):
    for _ in range(times):
        task.cancel()
        for _ in range(5):
            await asyncio.sleep(0)


@pytest.mark.parametrize("times", [1, 2, 3])
async def test_a_write_cancelled_while_it_waits_leaves_no_transaction_open(db, tmp_path, times):
    with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None, timeout=0)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(db.run("INSERT INTO notes VALUES ('cancelled')"))
        await asyncio.sleep(0)
        await cancel(writing, times)
        let_go_early = writing.done()
        other.execute("ROLLBACK")
        await asyncio.wait([writing])
        assert writing.cancelled() and not let_go_early
        other.execute("INSERT INTO notes VALUES ('other')")
    await db.run("INSERT INTO notes VALUES ('next')")
    assert [text for (text,) in await db.all("SELECT * FROM notes")] == ["other", "next"]


async def test_a_cancelled_integrity_check_keeps_the_connection_until_it_ends(db):
    may_end = threading.Event()
    db._connection.set_progress_handler(lambda: not may_end.wait(), 1)
    checking = asyncio.create_task(db.integrity())
    await asyncio.sleep(0)
    await cancel(checking, 1)
    let_go_early = checking.done()
    may_end.set()
    await asyncio.wait([checking])
    assert checking.cancelled() and not let_go_early
