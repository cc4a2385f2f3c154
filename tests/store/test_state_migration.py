"""What the release kept in `notes` is found in the typed tables.

The stored home has the common notes. released_notes.json has the rarer ones, as the release
wrote them while its own tests ran.
"""

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict
from datetime import UTC, date, datetime
from pathlib import Path

import pytest

from approval_bot.core.trouble import Area
from approval_bot.store import (
    batches,
    boot_blocks,
    checkins,
    effects,
    events,
    git_remotes,
    home,
    last_times,
    messages,
    moved_chats,
    old_genes,
    opinions,
    skill_locks,
    skill_places,
    troubles,
)
from approval_bot.store.database import Database
from approval_bot.store.last_times import Occasion
from tests.release.stored import Stored

RARE = json.loads(Path(__file__).with_name("released_notes.json").read_text())


class Released:
    def __init__(self, root):
        Stored(root).unpack()
        self.path = root / "home/approval-bot.db"
        for note in RARE:
            self.put(**note)

    def put(self, name, value, at="2027-03-01T12:00:00Z"):
        with closing(sqlite3.connect(self.path)) as db, db:
            db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", (name, value, at))
            self._notes = db.execute("SELECT * FROM notes").fetchall()

    def under(self, prefix):
        """Each note's subject, value and time. There must be one."""
        found = [
            (name.removeprefix(prefix), json.loads(value), datetime.fromisoformat(at))
            for name, value, at in self._notes
            if name.startswith(prefix)
        ]
        assert found, prefix
        return found

    def value(self, name):
        return self.under(name)[0][1]

    def upgraded(self):
        return Database.open(self.path)


@pytest.fixture
def old(tmp_path):
    return Released(tmp_path)


async def test_route_faults_failed_jobs_and_problems_become_troubles(old):
    async with old.upgraded() as db:
        found = {(t.area, t.subject): t for t in await troubles.every(db) if t.area != Area.HOST}
    sending = found.pop((Area.ROUTE, "sending"))
    said = {"cause": sending.cause, "remedy": sending.remedy, "since": f"{sending.since:%FT%TZ}"}
    assert said == old.value("trouble:sending")
    assert {key: trouble.cause for key, trouble in found.items()} == {
        (Area.JOB, "first"): "ValueError('no luck')",
        (Area.OTHER, "the push to fleet"): old.value("problem:the push to fleet"),
    }


async def test_nothing_that_was_sent_or_answered_is_forgotten(old):
    old.put("alerted:silence", "false")
    occasions = {
        "greeted": Occasion.GREETED,
        "heard": Occasion.HEARD,
        "digest sent": Occasion.DIGEST_SENT,
        "seen:": Occasion.ANSWERED,
    }
    async with old.upgraded() as db:
        for prefix, occasion in occasions.items():
            for subject, _, at in old.under(prefix):
                assert await last_times.get(db, occasion, subject) == at
        for subject, sent, at in old.under("alerted:"):
            assert await last_times.get(db, Occasion.ALERT_SENT, subject) == (at if sent else None)
        assert await last_times.get(db, Occasion.ALERT_FAILED, "silence")
        assert await home.digest_date(db) == date.fromisoformat(old.value("digest sent"))


async def test_the_route_is_still_known(old):
    async with old.upgraded() as db:
        assert await home.route_name(db) == old.value("route name")
        assert await moved_chats.new_id(db, -4001) == -1002000000002
        last = await home.last_receiving_trouble(db)
    said = {"cause": last.cause, "remedy": last.remedy, "since": f"{last.since:%FT%TZ}"}
    assert said == old.value("last conflict")


async def test_locks_lists_and_check_ins_still_hold(old):
    async with old.upgraded() as db:
        assert await skill_locks.every(db) == {"tidy-logs": old.value("lock:tidy-logs")}
        for batch, ids, _ in old.under("batch:"):
            assert await batches.get(db, batch) == ids
        at = datetime.fromisoformat(old.value("checkin:harvester")["at"])
        assert await checkins.every(db) == [checkins.Checkin("harvester", at, 48)]


async def test_what_was_written_to_targets_is_still_known(old):
    (written, _, _), *_ = old.under("boot:")
    old.put(f"writing:{written}", "true")
    cut_short = {path for path, _, _ in old.under("writing:")}
    async with old.upgraded() as db:
        for path, block, _ in old.under("boot:"):
            assert await boot_blocks.written(db, Path(path)) == block
        for path in cut_short | {path for path, _, _ in old.under("boot:")}:
            assert await boot_blocks.cut_short(db, Path(path)) == (path in cut_short)
        ((pair, place, _),) = old.under("place:")
        assert await skill_places.get(db, *pair.split(":")) == Path(place)
        assert await git_remotes.tip(db, "fleet") == old.value("git tip:fleet")
        assert await git_remotes.block(db, "fleet") == old.value("git block:fleet")


async def test_what_learning_had_found_is_still_known(old):
    rule = old.value("learning/old-gene/old-1")
    old.put("learning/old-gene/old-2", json.dumps(rule | {"id": "old-2", "agents": ["a", "b"]}))
    async with old.upgraded() as db:
        for proposal, note, _ in old.under("learning/effect/"):
            assert asdict(await effects.get(db, proposal)) | {"name": note["name"]} == note
        first, second = await old_genes.every(db)
        assert asdict(first) | {"agents": [], "active": first.active} == rule
        await old_genes.save(db, first)
        assert await old_genes.not_offered(db) == [second] and second.agents == ("a", "b")
        assert await events.by_agent(db) == old.value("learning/agents")
        opinion = (await opinions.every(db))["p"]
        assert (opinion.why_not, opinion.clues) == ("The server was at fault", 0)
        since = datetime(2026, 12, 11, 12, tzinfo=UTC)
        assert await home.imported_history(db) == home.ImportedHistory(63, since)
        report = await home.weekly_report(db)
    ((_, note, at),) = old.under("learning/weekly")
    assert report == home.WeeklyReport(note["path"], note["summary"], at)
    assert messages.load_lines(report.summary)


async def test_any_script_survives_and_half_a_character_spoils_nothing(old):
    old.put("problem:the inbox", json.dumps("📁 почта/\udcff.json cannot be read"))
    async with old.upgraded() as db:
        causes = [trouble.cause for trouble in await troubles.every(db)]
    assert "📁 почта/?.json cannot be read" in causes
