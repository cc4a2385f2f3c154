"""The buttons that the chat's own commands add to a card."""

from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide, redirecting, replacing
from approval_bot.routes.chat.views import audience, rivals, talk
from approval_bot.store import replacements


async def who_gets_it(gateway: Gateway, proposal: Proposal) -> Message | None:
    """Only where there is something to choose."""
    targets = await gateway.targets_in_use()
    has_choice = len(targets) > 1 or proposal.targets != (targets[0].name,)
    if not has_choice and gateway.features.kinds[proposal.kind].heeds_project:
        has_choice = bool(await redirecting.projects(gateway, proposal))
    is_replaced = await replacements.successor(gateway.db, proposal.id)
    if is_replaced or not (has_choice and await redirecting.is_open(gateway, proposal)):
        return None
    return Message((), ((audience.opener(proposal),),))


async def replace_rivals(gateway: Gateway, proposal: Proposal) -> Message | None:
    if proposal.status is not Status.PENDING:
        successor = await replacements.successor(gateway.db, proposal.id)
        return rivals.replaced_by(successor) if successor else None
    found = await replacing.rivals(gateway, proposal)
    return rivals.on_card(proposal, found) if found else None


async def bring_back(gateway: Gateway, proposal: Proposal) -> Message | None:
    return talk.bring_back(proposal) if await decide.rewordings_of(gateway, proposal) else None
