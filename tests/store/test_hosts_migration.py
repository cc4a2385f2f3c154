"""Targets and host visits, as the release stored them, after the migration to typed tables."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from approval_bot.core.target import GitBranch, Site, Target
from approval_bot.core.trouble import Area, Trouble
from approval_bot.core.visit import HostCheck, Memory, Tried, Turn, Wanted
from approval_bot.store import errands, targets, troubles, visits, watched
from approval_bot.store.database import Database
from approval_bot.store.errands import Errand
from approval_bot.store.migrate import MIGRATIONS, migrate
from approval_bot.store.visits import LastOrder, LastReport, LastVisit

STAMP, AT = "2026-03-20T12:00:00Z", datetime(2026, 3, 20, 12, tzinfo=UTC)
SITE = {"host": "hermes", "agent": "é", "state": "/h", "skills_dir": "/s", "boot_file": "/b"}
SITE |= {"program": "/bin/hermes", "env": {"HOME": "/"}, "own_skills": [], "news": ["/h/pid"]}
OPTIONS = {
    "hosted": {
        "uid": 0,
        "site": SITE,
        "own_skills": ["/own"],
        "shared_skills": ["/shared é"],
        "transcripts": ["/t1", "/t2"],
        "learnings": ["/l"],
    },
    "fleet": {"transcripts": [], "git": {"url": "/repo", "branch": "2026"}},
    "bare": {},
}
SKILL = {"proposal": "p1", "since": STAMP, "skill": "tidy", "folder": "/s/tidy", "rule": ""}
NOTES = {
    "host:hosted": {
        "order": "o2",
        "ordered_at": STAMP,
        "answered": "o1",
        "answered_at": STAMP,
        "decided": "d",
        "proving": "new",
        "proved": "old",
        "proved_at": None,
        "crashed": True,
        "asked": True,
        "problems": ["It crashed."],
        "tokens": ["t"],
        "turns": [{"skill": SKILL, "prompt": "Tidy up."}],
        "tried": [{"proposal": "p1", "prompt": "Go.", "read": None, "note": "No model."}],
        "links": [{"name": "hooks", "cause": "Gone.", "remedy": "Connect."}],
    },
    "host:bare": {"order": "", "ordered_at": None, "answered_at": None, "asked": False},
    "host errand:hosted:p2 undo": {"file": "USER.md", "remove": ["a"], "add": ["b"]},
    "host errand:hosted:p3 do": "done",
    "baseline:/my skills:1": True,
}


@pytest.fixture
async def db(tmp_path):
    released, path = tmp_path / "released", tmp_path / "gateway.db"
    released.mkdir()
    for script in MIGRATIONS.glob("00[1-5]_*.sql"):
        shutil.copy(script, released)
    migrate(path, released)
    with closing(sqlite3.connect(path)) as old, old:
        for name, options in OPTIONS.items():
            row = (name, json.dumps(options))
            old.execute("INSERT INTO targets VALUES (?, '/s', '/b', '[]', '', '', ?)", row)
        for name, value in NOTES.items():
            old.execute("INSERT INTO notes VALUES (?, ?, ?)", (name, json.dumps(value), STAMP))
        old.execute(
            "INSERT INTO git_changes (target, at, author, message, path)"
            " VALUES ('fleet', ?, 'a', 'm', 'p')",
            (STAMP,),
        )
    async with Database.open(path) as opened:
        yield opened


async def test_every_option_of_a_target_becomes_a_field_and_survives_saving(db):
    bare = Target("bare", Path("/s"), Path("/b"))
    site = Site("hermes", "é", *map(Path, ("/h", "/s", "/b")), "/bin/hermes", {"HOME": "/"})
    hosted = replace(
        bare,
        name="hosted",
        own_skills=(Path("/own"),),
        shared_skills=(Path("/shared é"),),
        transcripts=(Path("/t1"), Path("/t2")),
        learnings=(Path("/l"),),
        site=replace(site, news=(Path("/h/pid"),)),
        connected_by=0,
    )
    wanted = [hosted, replace(bare, name="fleet", git=GitBranch("/repo", "2026")), bare]
    assert await targets.named(db) == wanted
    for target in wanted:
        await targets.save(db, target)
    assert await targets.named(db) == wanted


async def test_owed_commits_stay_until_the_target_is_no_longer_a_repository(db):
    fleet = (await targets.named(db))[1]
    await targets.save(db, fleet)
    assert await db.value("SELECT count(*) FROM git_changes") == 1
    await targets.save(db, replace(fleet, git=None))
    assert await db.value("SELECT count(*) FROM git_changes") == 0


async def test_a_visit_that_was_under_way_goes_on(db):
    checks = (HostCheck("hooks", "Gone.", "Connect."),)
    report = LastReport("o1", AT, crashed=True, installs="old", checks=checks, tokens=("t",))
    order = LastOrder("o2", AT, "d", "new")
    assert await visits.last(db, "hosted") == LastVisit(order, report, proof_requested=True)
    assert await visits.tried(db, "hosted") == [Tried("p1", "Go.", None, "No model.")]
    assert await troubles.every(db) == [Trouble(Area.HOST, "hosted", "It crashed.", "", AT)]
    turn = Turn(Wanted("p1", AT, "tidy", Path("/s/tidy")), "Tidy up.")
    assert await visits.start_proof(db, "hosted") == (turn,)
    assert await visits.last(db, "bare") == LastVisit(LastOrder(), LastReport(), False)


async def test_errands_and_baselines_are_kept(db):
    undo, done = Errand("hosted", "p2", undoing=True), Errand("hosted", "p3", undoing=False)
    assert await errands.owed(db, "hosted") == {undo: Memory("USER.md", ("a",), ("b",))}
    assert [await errands.take_if_done(db, errand) for errand in (undo, done)] == [False, True]
    assert "/my skills:1" in await watched.baselines(db)
    assert "/s" not in await watched.baselines(db)
