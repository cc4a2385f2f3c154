import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import timedelta

from approval_bot.cli.main import main
from approval_bot.core.trouble import Area
from approval_bot.gateway import machine_checks
from approval_bot.gateway.delivery import alerts
from approval_bot.gateway.troubles import Troubles
from approval_bot.store import database
from tests.support.desk import open_desk


async def test_the_digest_status_and_doctor_name_a_trouble_until_it_is_cleared(desk):
    async def said():
        checks = await machine_checks.on_record(desk.gateway, [])
        texts = [(await desk.say(command)).text for command in ("/digest", "/status")]
        return ["No luck." in text for text in (*texts, str(checks))]

    await desk.gateway.troubles.record(Area.JOB, "sweep", "No luck.")
    await desk.gateway.troubles.clear(Area.JOB, "another")
    await desk.gateway.troubles.clear(Area.OTHER, "sweep")
    assert await said() == [True] * 3
    await desk.gateway.troubles.clear(Area.JOB, "sweep")
    assert await said() == [False] * 3


async def test_a_new_cause_keeps_the_start_and_the_same_cause_writes_nothing(desk):
    troubles, began, writes = desk.gateway.troubles, desk.clock(), []
    desk.db.on_change = lambda: writes.append(1)
    for causes in (["One \udcff."], ["One \udcff."], ["Two.", "Three."]):
        await troubles.record_all(Area.HOST, "hermes", causes)
        desk.clock.now += timedelta(hours=1)
    found = [(each.cause, each.since) for each in await troubles.within(Area.HOST)]
    assert found == [("Two.", began), ("Three.", began)]
    assert len(writes) == 2


async def test_a_stall_is_known_while_the_database_is_locked_and_shared_afterwards(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    async with open_desk(tmp_path) as desk:
        gateway, elsewhere = desk.gateway, Troubles(desk.db, desk.clock)
        with closing(sqlite3.connect(gateway.settings.database)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            gateway.troubles.stall("inbox", "It is locked.")
            await gateway.troubles.share_stalls()
            assert "inbox worker keeps failing" in (await alerts.current(gateway))["stalled"]
            assert await gateway.troubles.of(Area.WORKER, "inbox")
            assert await elsewhere.within(Area.WORKER) == []
        await alerts.step(gateway)
        assert (await elsewhere.of(Area.WORKER, "inbox")).cause == "It is locked."
        gateway.troubles.resume("inbox")
        await alerts.step(gateway)
        assert await elsewhere.within(Area.WORKER) == []


async def test_a_restart_forgets_the_stalls_of_the_last_run(desk):
    desk.gateway.troubles.stall("inbox", "No luck.")
    await desk.gateway.troubles.share_stalls()
    await Troubles(desk.db, desk.clock).share_stalls()
    assert await Troubles(desk.db, desk.clock).within(Area.WORKER) == []


async def test_doctor_lists_a_recorded_trouble_without_failing_for_it(desk, monkeypatch, capsys):
    monkeypatch.setenv("APPROVAL_BOT_HOME", str(desk.gateway.settings.home))
    await desk.gateway.troubles.record(Area.JOB, "sweep", "It is closed.", "Open it.")
    await asyncio.to_thread(main, ["doctor", "--json"])
    last = json.loads(capsys.readouterr().out)[-1]
    cause = "It last failed: It is closed."
    assert last == {"check": "the job sweep", "ok": True, "cause": cause, "remedy": "Open it."}
