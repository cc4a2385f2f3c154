"""Trials and training. Their code is imported when it is first needed, to keep the bot small."""

from functools import partial

from approval_bot.config import Settings
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal
from approval_bot.features.training import chat, notices
from approval_bot.features.training.kinds import (
    CURRICULUM,
    NOTE,
    TRAINING,
    CurriculumKind,
    TrainingNote,
)
from approval_bot.gateway import model_use
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.features import Command, Features, Section, Worker
from approval_bot.gateway.runtime.tasks import hand_out
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_jobs

# Two queues, so that a trial does not wait an hour behind a training run.
_QUEUES = {"training": (TRAINING,), "trials": ("trial", "cases", "design")}
_LOOK_FOR_ORPHANS = 20


def wire(features: Features, settings: Settings) -> None:
    enabled = settings.group(ModelSettings).enabled
    features.kinds |= {CURRICULUM: CurriculumKind(), NOTE: TrainingNote()}
    features.card_extras.append(partial(_on_card, enabled=enabled))
    trouble = (model_use.last_failure, notices.paused)
    features.sections += [Section(draw, trouble=True) for draw in trouble]
    features.commands |= {
        "trial": Command(chat.trial, "test a gene against a placebo" * enabled),
        "train": Command(
            chat.train, "train an agent; say what it should become" * enabled, decides=True
        ),
        "runtrial": Command(chat.runtrial, decides=True),
        "draftcases": Command(chat.draftcases, decides=True),
        "cancel": Command(chat.cancel, decides=True),
        "resume": Command(chat.resume, decides=True),
    }
    if enabled:
        features.checks.append(model_use.checks)
        features.workers += [
            Worker(name, partial(hand_out, kinds=kinds, work_of=chat.work_of), _LOOK_FOR_ORPHANS)
            for name, kinds in _QUEUES.items()
        ]


async def _on_card(gateway: Gateway, proposal: Proposal, *, enabled: bool) -> Message | None:
    if proposal.kind == "gene" and (enabled or await model_jobs.about(gateway.db, proposal.id)):
        from approval_bot.features.trials.flow import on_card

        return await on_card(gateway, proposal)
    if proposal.kind == CURRICULUM and not (enabled and route_health.bot_is_running(gateway)):
        return await notices.how_to_start(gateway, proposal)
    return None
