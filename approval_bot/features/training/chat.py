"""Commands for trials and training. Their code is imported on first use, to keep the bot small."""

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message, say
from approval_bot.core.naming import new_id
from approval_bot.features.training.kinds import TRAINING
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Request
from approval_bot.gateway.runtime.tasks import Work
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_jobs
from approval_bot.store.model_jobs import Job, State


def work_of(kind: str) -> Work:
    from approval_bot.features.training.flow import DESIGN, TRAIN
    from approval_bot.features.trials.flow import DRAFTING, TRYING

    return {work.kind: work for work in (TRYING, DRAFTING, DESIGN, TRAIN)}[kind]


async def job_meant(gateway: Gateway, proposal_id: str) -> Job:
    """The trial or the run of this proposal. With no id, the latest training run."""
    if proposal_id:
        jobs = await model_jobs.about(gateway.db, (await gateway.proposal(proposal_id)).id)
        job = max(jobs, key=lambda job: (job.state.is_open, job.kind == "trial"), default=None)
    else:
        job = await model_jobs.latest(gateway.db, TRAINING)
    if job is None:
        raise Refused("No such trial or training run was started.")
    return job


async def trial(request: Request) -> Message:
    from approval_bot.features.trials import chat

    return await chat.trial(request)


async def runtrial(request: Request) -> Message:
    from approval_bot.features.trials import chat

    return await chat.runtrial(request)


async def draftcases(request: Request) -> Message:
    from approval_bot.features.trials import chat

    return await chat.draftcases(request)


async def train(request: Request) -> Message:
    from approval_bot.features.training import flow, views

    request.gateway.settings.group(ModelSettings).require()
    await flow.DESIGN.start(request.gateway, new_id(), flow.read_intent(request.text))
    return views.DESIGNING


async def cancel(request: Request) -> Message:
    job = await job_meant(request.gateway, request.text or request.subject)
    await work_of(job.kind).cancel(request.gateway, job)
    return say("Cancelled.", silent=True)


async def resume(request: Request) -> Message:
    request.gateway.settings.group(ModelSettings).require()
    job = await job_meant(request.gateway, request.text or request.subject)
    await work_of(job.kind).resume(request.gateway, job)
    return say("It has finished." if job.state is State.DONE else "Going on.", silent=True)
