"""The bot has tasks done by child processes, one at a time in each queue."""

from functools import partial

from approval_bot.core.errors import Refused
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Worker
from approval_bot.gateway.runtime import children
from approval_bot.gateway.runtime.work import is_running, work_of
from approval_bot.llm.settings import has_model
from approval_bot.store import tasks
from approval_bot.store.tasks import State, Task

MOST_STARTS = 3
_LOOK_FOR_ORPHANS = 20


def workers(gateway: Gateway) -> list[Worker]:
    """Tasks that use a model wait while there is none."""
    with_model = has_model(gateway.settings)
    queues: dict[str, list[str]] = {}
    for name, kind in gateway.features.tasks.items():
        if kind.queue and (with_model or not kind.uses_model):
            queues.setdefault(kind.queue, []).append(name)
    return [
        Worker(queue, partial(hand_out, kinds=kinds), _LOOK_FOR_ORPHANS)
        for queue, kinds in queues.items()
    ]


async def hand_out(gateway: Gateway, kinds: list[str]) -> bool:
    """Have the oldest task done that no one is at."""
    for task in await tasks.in_state(gateway.db, State.ACTIVE):
        if task.kind not in kinds or is_running(gateway, task):
            continue
        if task.starts >= MOST_STARTS:
            cause = "Its process keeps dying. The bot's log says why."
            await work_of(gateway, task.kind).move(gateway, task, State.PAUSED, cause)
        else:
            await _try(gateway, task)
        return True
    return False


async def _try(gateway: Gateway, task: Task) -> None:
    """If its child dies it is still active, so the next step starts it again."""
    # Long work may be what brings the bot down, but a restart must not cost a decision.
    if not (is_command := task.kind == tasks.COMMAND):
        await tasks.count_start(gateway.db, task)
    try:
        await _in_child(gateway, task)
    except children.Died:
        if is_command:
            await tasks.count_start(gateway.db, task)
    except Refused as refusal:
        await work_of(gateway, task.kind).move(gateway, task, State.PAUSED, str(refusal))


async def complete(gateway: Gateway, kind: str, subject: str) -> str:
    """For a job: have a task done now, or go on with it after a crash. Gives its progress."""
    await tasks.add(gateway.db, kind, subject, "", gateway.now())
    task = await tasks.get(gateway.db, kind, subject)
    assert task
    await _in_child(gateway, task)
    task = await tasks.get(gateway.db, kind, subject)
    assert task
    if task.state is not State.DONE:
        raise Refused(task.error or "Another process is still at it.")
    return task.progress


async def _in_child(gateway: Gateway, task: Task) -> None:
    kind = gateway.features.tasks[task.kind]
    await children.call_with_gateway(
        gateway, _run, task.kind, task.subject, within=kind.longest, uses_model=kind.uses_model
    )


async def _run(gateway: Gateway, kind: str, subject: str) -> None:
    await work_of(gateway, kind).run(gateway, subject)
