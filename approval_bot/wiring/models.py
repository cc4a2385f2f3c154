"""Trials and training. Their code is imported when it is first needed, to keep the bot small."""

from datetime import timedelta
from functools import partial

from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.message import Line, Message, Theirs, say
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Proposal
from approval_bot.core.route import Check
from approval_bot.gateway import health
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Command, Edition, Features, Request, Section, Worker
from approval_bot.gateway.model_jobs import Work, hand_out, is_running
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_calls, model_jobs
from approval_bot.store.model_jobs import Job, State
from approval_bot.training.kinds import CURRICULUM, NOTE, TRAINING, CurriculumKind, TrainingNote
from approval_bot.views.wording import count

# Two queues, so that a trial does not wait an hour behind a training run.
_QUEUES = {"training": (TRAINING,), "trials": ("trial", "cases", "design")}
_LOOK_FOR_ORPHANS = 20
_USAGE_DAYS = 30


def wire(features: Features, settings: Settings) -> None:
    enabled = settings.group(ModelSettings).enabled
    features.kinds |= {CURRICULUM: CurriculumKind(), NOTE: TrainingNote()}
    features.card_extras.append(partial(_on_card, enabled=enabled))
    features.sections.append(Section(_trouble, trouble=True))
    features.commands |= {
        "trial": Command(_trial, "test a gene against a placebo" * enabled),
        "train": Command(
            _train, "train an agent; say what it should become" * enabled, decides=True
        ),
        "runtrial": Command(_runtrial, decides=True),
        "draftcases": Command(_draftcases, decides=True),
        "cancel": Command(_cancel, decides=True),
        "resume": Command(_resume, decides=True),
    }
    if enabled:
        features.checks.append(_usage)
        features.workers += [
            Worker(name, partial(hand_out, kinds=kinds, work_of=work_of), _LOOK_FOR_ORPHANS)
            for name, kinds in _QUEUES.items()
        ]


def work_of(kind: str) -> Work:
    from approval_bot.learning.trials.flow import DRAFTING, TRYING
    from approval_bot.training.flow import DESIGN, TRAIN

    return {work.kind: work for work in (TRYING, DRAFTING, DESIGN, TRAIN)}[kind]


async def _trial(request: Request) -> Message:
    from approval_bot.learning.trials.commands import trial

    return await trial(request)


async def _runtrial(request: Request) -> Message:
    from approval_bot.learning.trials.commands import runtrial

    return await runtrial(request)


async def _draftcases(request: Request) -> Message:
    from approval_bot.learning.trials.commands import draftcases

    return await draftcases(request)


async def _train(request: Request) -> Message:
    from approval_bot.training import flow, views

    request.gateway.settings.group(ModelSettings).require()
    await flow.DESIGN.start(request.gateway, new_id(), flow.read_intent(request.text))
    return views.DESIGNING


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


async def _cancel(request: Request) -> Message:
    job = await job_meant(request.gateway, request.text or request.subject)
    await work_of(job.kind).cancel(request.gateway, job)
    return say("Cancelled.", silent=True)


async def _resume(request: Request) -> Message:
    request.gateway.settings.group(ModelSettings).require()
    job = await job_meant(request.gateway, request.text or request.subject)
    await work_of(job.kind).resume(request.gateway, job)
    return say("It has finished." if job.state is State.DONE else "Going on.", silent=True)


async def _on_card(gateway: Gateway, proposal: Proposal, *, enabled: bool) -> Message | None:
    if proposal.kind == "gene" and (enabled or await model_jobs.about(gateway.db, proposal.id)):
        from approval_bot.learning.trials.flow import on_card

        return await on_card(gateway, proposal)
    if proposal.kind == CURRICULUM and not (enabled and health.bot_is_running(gateway)):
        job = await model_jobs.get(gateway.db, TRAINING, proposal.id)
        if job and job.state is State.ACTIVE and not is_running(gateway, job):
            return say(f"To start it, run `approval-bot train --resume {proposal.id}`.")
    return None


async def _trouble(gateway: Gateway, edition: Edition) -> Message | None:
    lines: list[Line] = []
    if error := await model_calls.last_error(gateway.db, edition.since):
        lines.append(("⚠️ The last model call failed: ", Theirs(error)))
    lines += [
        (
            "⏸ Training is paused: ",
            Theirs(job.error),
            f" /resume_{job.subject} · /cancel_{job.subject}",
        )
        for job in await model_jobs.in_state(gateway.db, State.PAUSED)
        if job.kind == TRAINING
    ]
    return Message(tuple(lines)) if lines else None


async def _usage(gateway: Gateway) -> list[Check]:
    """From the record: `doctor` spends no call."""
    settings, now = gateway.settings.group(ModelSettings), gateway.now()
    if error := await model_calls.last_error(gateway.db, now - timedelta(days=1)):
        remedy = "Test it again with `approval-bot train --check model`."
        return [Check("model", False, f"The last call failed. {error}", remedy)]
    used = await model_calls.total_since(gateway.db, now - timedelta(days=_USAGE_DAYS))
    usage = (
        f"{settings.model} at {settings.host}. In {_USAGE_DAYS} days: {count(used.calls, 'call')}"
        f" ({used.failed:,} failed), {used.tokens_in:,} tokens in, {used.tokens_out:,} out."
    )
    return [Check("model", True, usage)]
