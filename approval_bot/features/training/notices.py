"""What is said of a run that is not moving. The idle bot loads this, so it imports little."""

from approval_bot.core.message import Message, Theirs, say
from approval_bot.core.proposal import Proposal
from approval_bot.features.training.kinds import TRAINING
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Edition
from approval_bot.gateway.runtime.tasks import is_running
from approval_bot.store import model_jobs
from approval_bot.store.model_jobs import State


async def paused(gateway: Gateway, edition: Edition) -> Message | None:
    lines = tuple(
        (
            "⏸ Training is paused: ",
            Theirs(job.error),
            f" /resume_{job.subject} · /cancel_{job.subject}",
        )
        for job in await model_jobs.in_state(gateway.db, State.PAUSED)
        if job.kind == TRAINING
    )
    return Message(lines) if lines else None


async def how_to_start(gateway: Gateway, curriculum: Proposal) -> Message | None:
    job = await model_jobs.get(gateway.db, TRAINING, curriculum.id)
    if job and job.state is State.ACTIVE and not is_running(gateway, job):
        return say(f"To start it, run `approval-bot train --resume {curriculum.id}`.")
    return None
