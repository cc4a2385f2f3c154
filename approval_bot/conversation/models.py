"""Commands for trials and training. Their code is imported on first use, to keep the bot small."""

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message, say
from approval_bot.core.naming import new_id
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Request
from approval_bot.gateway.model_jobs import Work
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_jobs
from approval_bot.store.model_jobs import Job, State
from approval_bot.training.kinds import TRAINING


def work_of(kind: str) -> Work:
    from approval_bot.learning.trials.flow import DRAFTING, TRYING
    from approval_bot.training.flow import DESIGN, TRAIN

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
    from approval_bot.learning.trials import commands

    return await commands.trial(request)


async def runtrial(request: Request) -> Message:
    from approval_bot.learning.trials import commands

    return await commands.runtrial(request)


async def draftcases(request: Request) -> Message:
    from approval_bot.learning.trials import commands

    return await commands.draftcases(request)


async def train(request: Request) -> Message:
    from approval_bot.training import flow, views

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
