"""Trials' tasks and commands, and their lines on a gene's card."""

from functools import partial

from approval_bot.config import Settings
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Command, Features, Named, TaskKind
from approval_bot.llm.settings import has_model
from approval_bot.store import tasks

_DRAW = Named("features.trials.flow:on_card")


def wire(features: Features, settings: Settings) -> None:
    enabled = has_model(settings)
    features.tasks |= {
        "trial": TaskKind(Named("features.trials.flow:TRYING"), "model", uses_model=True),
        "cases": TaskKind(Named("features.trials.flow:DRAFTING"), "model", uses_model=True),
    }
    features.card_extras.append(partial(_on_card, enabled=enabled))
    features.commands |= {
        "trial": Command(
            Named("features.trials.chat:trial"), "test a rule against a placebo" * enabled
        ),
        "runtrial": Command(Named("features.trials.chat:runtrial"), decides=True),
        "draftcases": Command(Named("features.trials.chat:draftcases"), decides=True),
    }


async def _on_card(gateway: Gateway, proposal: Proposal, *, enabled: bool) -> Message | None:
    """A bot with no model and no trial never imports the code of trials."""
    is_rule = gateway.features.kinds[proposal.kind].holds_rule
    if not is_rule or not (enabled or await tasks.about(gateway.db, proposal.id)):
        return None
    lines: Message | None = await _DRAW(gateway, proposal)
    return lines
