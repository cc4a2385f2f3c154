"""Logs are forgotten after the retention setting. Decisions are not."""

import os
import time
from dataclasses import replace

from approval_bot.core.surroundings.places import Sort
from approval_bot.disk.locks import try_lock
from approval_bot.gateway.runtime import housekeeping, jobs
from approval_bot.routes.chat.answer import turn_away
from approval_bot.store import (
    bundles,
    drifts,
    events,
    guard_stops,
    last_times,
    model_calls,
    projects,
    watched,
)
from approval_bot.store.last_times import Occasion
from tests.faults import world
from tests.support import guards, transcripts
from tests.support.desk import COLLEAGUE, open_desk, skill_bundle


def make_old(paths, days):
    then = time.time() - days * 86400
    for path in paths:
        os.utime(path, (then, then))


async def test_old_logs_go_and_an_old_decision_can_still_be_read_and_undone(tmp_path):
    async with open_desk(tmp_path / "home", retention_days=40) as desk:
        gateway, aside = desk.gateway, desk.gateway.inbox.aside
        await desk.approve(await desk.skill("tidy-logs", body="First."))
        update = await desk.approve(await desk.skill("tidy-logs", body="Second."))
        waiting = await desk.gene("it rains", "wait")
        decisions = await desk.db.all("SELECT * FROM history")
        for age in (41, 39):
            desk.clock.advance(days=41 - age)
            await turn_away(gateway, COLLEAGUE, f"approve {age}")
            jobs.write_work_log(gateway, "harvest", f"{age} days ago")
            (gateway.inbox.folder / f"stray-{age}").write_text("Not a letter.")
            await desk.say("/status")
            make_old(aside.glob(f"*stray-{age}*"), age)
        desk.clock.advance(days=39)
        await housekeeping.tidy(gateway)

        kept = await desk.db.all("SELECT * FROM history")
        assert kept[: len(decisions)] == decisions and len(kept) == len(decisions) + 2
        assert (desk.home / "work.log").read_text() == "2027-03-03 · harvest · 39 days ago\n"
        assert ["stray-39" in path.name for path in aside.iterdir()] == [True, True]
        assert await desk.db.value("SELECT count(*) FROM outbox") == 2  # A card, and one answer.
        await desk.say("/approve", reply_to=desk.card(waiting))
        assert await desk.status(waiting) == "installed"
        await desk.say(f"/undo {update.id}")
        assert b"First." in world.skills_in(desk.skills)["tidy-logs"]["SKILL.md"][0]


async def test_files_that_a_crash_left_half_written_are_removed_and_no_others(tmp_path):
    async with open_desk(tmp_path / "home", boot_file=tmp_path / "AGENTS.md") as desk:
        inbox = desk.gateway.inbox
        left = [folder / f".partial-{'0' * 16}" for folder in (tmp_path, inbox.folder, inbox.boot)]
        theirs, in_progress = tmp_path / ".partial-notes", inbox.folder / f".partial-{'1' * 16}"
        for path in (*left, theirs, in_progress):
            path.touch()
        make_old([*left, theirs], 2)
        await housekeeping.tidy(desk.gateway)
        assert set(tmp_path.rglob(".partial-*")) == {theirs, in_progress}


async def test_model_calls_and_guards_stops_go_with_the_other_logs(desk):
    db = desk.db
    for name, days in (("old", 2), ("recent", 179)):
        now = desk.clock()
        await db.run("INSERT INTO model_calls VALUES (NULL, ?, ?, '', 1, 1, '')", now, name)
        await model_calls.charge(db, now.date(), name)
        await guard_stops.add(db, [guard_stops.Stop(name, name, "stop", now, "", "", "")], {})
        desk.clock.advance(days=days)
    await housekeeping.tidy(desk.gateway)
    for table in ("purpose FROM model_calls", "session FROM lesson_calls", "uid FROM guard_stops"):
        assert world.rows(desk.home, f"SELECT {table}") == [("recent",)]


async def test_only_the_cursors_of_sources_that_are_gone_are_forgotten(desk, tmp_path):
    sessions = [transcripts.claude_code("Tidy the logs.", session=name) for name in "ab"]
    await guards.ingest(desk, tmp_path / "logs", *sessions)
    for name in ("kept.db", "gone.db"):
        await events.set_cursors(desk.db, {f"{tmp_path / name}#session": "{}"})
    (tmp_path / "kept.db").touch()
    (tmp_path / "logs/0.jsonl").unlink()
    desk.clock.advance(days=400)
    await housekeeping.tidy(desk.gateway)
    left = {f"{tmp_path}/logs/1.jsonl", f"{tmp_path}/kept.db#session"}
    assert set(await events.cursors(desk.db)) == left


async def test_a_project_is_forgotten_once_its_folder_and_its_evidence_are_gone(desk, tmp_path):
    await guards.ingest(desk, tmp_path / "logs", transcripts.claude_code("Tidy the logs."))
    kept = {str(tmp_path), transcripts.PROJECT}
    for folder in (*kept, f"{tmp_path}/gone"):
        await projects.add_repositories(desk.db, {folder: "example.org/shop"})
        await desk.db.run("INSERT INTO watched_projects VALUES ('builder', ?)", folder)
    await housekeeping.tidy(desk.gateway)
    assert set(await projects.repositories(desk.db)) == kept
    assert {folder for _, folder in await watched.projects(desk.db)} == kept


async def test_notes_about_events_and_patterns_go_with_them(desk):
    await desk.db.run("INSERT INTO earlier_feedback VALUES ('session', '2026', 'pruned event')")
    await last_times.mark(desk.db, Occasion.IGNORED, desk.clock(), "pruned pattern")
    await last_times.mark(desk.db, Occasion.LEFT_ALONE, desk.clock(), "a rule")
    await housekeeping.tidy(desk.gateway)
    assert not await desk.db.all("SELECT * FROM earlier_feedback")
    assert not await last_times.get(desk.db, Occasion.IGNORED, "pruned pattern")
    assert await last_times.get(desk.db, Occasion.LEFT_ALONE, "a rule")


async def test_old_outside_changes_go_with_their_copies_unless_they_are_a_persons_to_decide(desk):
    db, reviewed = desk.db, await desk.skill("tidy-logs")
    kept = ("", "kept by Ada", "switched off by Ada")
    copies = {}
    for number, outcome in enumerate((*kept, drifts.NOTED, "changed again")):
        copies[outcome] = await bundles.put(db, skill_bundle(f"outside-{number}"))
        where = {"target": "default", "path": f"/skills/{number}", "sort": Sort.SKILL}
        sides = {"before": reviewed.hash, "after": copies[outcome]}
        drift = drifts.Drift(id=str(number), at=desk.clock(), outcome=outcome, **where, **sides)
        await drifts.add(db, drift)
    await watched.put_block(db, "/AGENTS.md", watched.Watched(copies["changed again"]))
    desk.clock.advance(days=181)
    await drifts.add(db, replace(drift, id="recent", at=desk.clock(), after=None))
    await housekeeping.tidy(desk.gateway)

    assert {row["id"] for row in await db.all("SELECT id FROM drifts")} == {"0", "1", "2", "recent"}
    stored = {bundle for (bundle,) in await db.all("SELECT bundle FROM bundle_files")}
    assert stored == {reviewed.hash, *copies.values()} - {copies[drifts.NOTED]}
    assert await db.value("SELECT count(*) FROM blobs") == len(stored)


async def test_lock_files_go_unless_they_are_held(desk):
    held, free = desk.home / "locks/trial-held", desk.home / "locks/trial-free"
    with try_lock(held):
        free.touch()
        await housekeeping.tidy(desk.gateway)
        with try_lock(held) as second_holder:
            assert not second_holder and not free.exists()


def test_a_lock_file_that_is_removed_while_it_is_being_taken_is_not_held(tmp_path, monkeypatch):
    monkeypatch.setattr("fcntl.flock", lambda *_: (tmp_path / "lock").unlink())
    with try_lock(tmp_path / "lock") as held:
        assert not held
