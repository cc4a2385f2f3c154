"""What is said of a run that is not moving. The idle bot loads this, so it imports little."""

from approval_bot.core.message import Message, Theirs, links, say
from approval_bot.core.proposal import Proposal
from approval_bot.features.training.names import CURRICULUM, TRAINING
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.features import Edition
from approval_bot.gateway.runtime.work import is_running
from approval_bot.store import tasks
from approval_bot.store.tasks import State


async def paused(gateway: Gateway, edition: Edition) -> Message | None:
    lines = tuple(
        (
            "⏸ Training is paused: ",
            Theirs(task.error),
            " ",
            *links(task.subject, "resume", "cancel"),
        )
        for task in await tasks.in_state(gateway.db, State.PAUSED)
        if task.kind == TRAINING
    )
    return Message(lines) if lines else None


async def how_to_start(gateway: Gateway, curriculum: Proposal, *, enabled: bool) -> Message | None:
    if curriculum.kind != CURRICULUM or (enabled and route_health.bot_is_running(gateway)):
        return None
    task = await tasks.get(gateway.db, TRAINING, curriculum.id)
    if task and task.state is State.ACTIVE and not is_running(gateway, task):
        return say(f"To start it, run `approval-bot train --resume {curriculum.id}`.")
    return None
