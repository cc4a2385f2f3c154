"""Logs are forgotten after the retention setting. Decisions are not."""

import os
import time

from approval_bot.gateway.runtime import housekeeping, jobs
from approval_bot.routes.chat.answer import turn_away
from tests.faults import world
from tests.support.desk import COLLEAGUE, open_desk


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
