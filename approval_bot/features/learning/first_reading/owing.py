"""Deciding that a first reading is owed, and seeing it through in a terminal."""

from collections.abc import Callable, Sequence
from pathlib import Path

from approval_bot.core.message import Message
from approval_bot.core.proposal import Status
from approval_bot.core.target import Target
from approval_bot.core.times.schedule import latest_slot
from approval_bot.features.learning import runner
from approval_bot.features.learning.first_reading import memories, state
from approval_bot.features.learning.first_reading.state import TASK, FirstReading
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.runtime.work import work_of
from approval_bot.hosts.transcripts.reading import files_below, is_named_like_one
from approval_bot.store import events, home, job_runs, messages, proposals, tasks
from approval_bot.store.tasks import State


def sizes(targets: Sequence[Target]) -> dict[str, int]:
    """Of each file of their history."""
    tops = [path.resolve() for target in targets for path in target.transcripts]
    files: list[Path] = [top for top in tops if top.is_file()]
    files += [file for top in tops for file in files_below(top, is_named_like_one, lambda _: None)]
    return {str(file): file.stat().st_size for file in files}


async def owe(gateway: Gateway) -> None:
    """One reading for all that were never read. A command or the bot does it, whoever is first."""
    db = gateway.db
    known = [*await state.in_state(db, State.DONE), *await state.in_state(db, State.ACTIVE)]
    taken = {name for reading in known for name in reading.targets}
    unread = [
        target
        for target in await gateway.hosted_targets()
        if target.name not in taken and await _has_a_past(gateway, target)
    ]
    if not unread:
        return
    async with db.transaction():
        waiting = [each.id for each in await proposals.with_status(db, Status.PENDING)]
        reading = FirstReading([target.name for target in unread], waiting)
        await tasks.add(db, TASK, unread[0].name, reading.dump(), gateway.now())
        await _keep_the_day_quiet(gateway, has_queue=bool(waiting))


async def _has_a_past(gateway: Gateway, target: Target) -> bool:
    if target.afar:  # Its machine has read the transcripts, and sent what they hold.
        sessions, _ = await events.extent(gateway.db, target.agents)
        return sessions > 0
    try:
        return any(sizes([target]).values()) or bool(memories.wishes(target))
    except PermissionError:
        return False  # The nightly run reports what this account may not read.


async def _keep_the_day_quiet(gateway: Gateway, *, has_queue: bool) -> None:
    """A bot that starts now would catch up on jobs and a digest, which say the same again."""
    db, now = gateway.db, gateway.now()
    for job in (*runner.nightly(runner.apart), runner.WEEKLY):
        if job is not runner.WEEKLY or job.name not in await job_runs.last_days(db):
            await job_runs.record(db, job.name, latest_slot(now, job.at, job.weekday))
    if not has_queue and await home.digest_date(db) is None:
        await home.set_digest_date(db, latest_slot(now, gateway.settings.digest_time))


async def see_through(gateway: Gateway, show: Callable[[float], None]) -> list[Message]:
    """The findings of each reading that was owed. `show` is told the share that is done."""
    found = []
    for task in await tasks.in_state(gateway.db, State.ACTIVE):
        if task.kind == TASK:
            again = f"connect {(await _host_of(gateway, task.subject)) or 'HOST'}"
            done = await work_of(gateway, TASK).see_through(
                gateway, task.subject, again, lambda t: show(FirstReading.load(t.progress).share)
            )
            found.append(Message(messages.load_lines(FirstReading.load(done.progress).summary)))
    return found


async def _host_of(gateway: Gateway, name: str) -> str:
    return next((target.host for target in await gateway.targets() if target.name == name), "")
