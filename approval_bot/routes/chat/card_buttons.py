"""The buttons that the chat's own commands add to a card."""

from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide
from approval_bot.routes.chat.views import talk


async def bring_back(gateway: Gateway, proposal: Proposal) -> Message | None:
    return talk.bring_back(proposal) if await decide.rewordings_of(gateway, proposal) else None
