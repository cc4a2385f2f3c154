"""Trials from the chat."""

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message, say
from approval_bot.features.trials import flow, views
from approval_bot.gateway.features import Request
from approval_bot.llm.settings import ModelSettings

_STARTED = say("Started. The result will be on the rule's card.", silent=True)


async def trial(request: Request) -> Message:
    gateway, wanted = request.gateway, request.text or request.subject
    if not wanted:
        raise Refused("Which rule?", "Send /trial with its id, or as a reply to its card.")
    gene = await flow.find_gene(gateway, wanted)
    gateway.settings.group(ModelSettings).require()
    return views.plan(gene.id, await flow.plan(gateway, gene))


async def runtrial(request: Request) -> Message:
    """The button names its runs, so a tap spends what its label said."""
    wanted, _, runs = request.text.partition(" ")
    gateway, gene = request.gateway, await flow.find_gene(request.gateway, wanted)
    planned = await flow.plan(gateway, gene, int(runs[:9]) if runs.isdecimal() else None)
    await flow.start(gateway, gene, planned)
    return _STARTED


async def draftcases(request: Request) -> Message:
    await flow.start_drafting(request.gateway, await flow.find_gene(request.gateway, request.text))
    return _STARTED
