"""A button that makes a rule of words that its own message showed."""

from approval_bot.core.proposal import Actor, Proposal, Status
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.views import card


async def approve(gateway: Gateway, proposal: Proposal, shown: str, actor: Actor) -> Proposal:
    """It is left waiting if its card has more to say: other words, a warning or a contradiction."""
    facts = await cards.gather(gateway, proposal, with_content=True)
    if proposal.status is not Status.PENDING or facts.wording != shown or card.alerts_of(facts):
        return proposal
    return (await decide.approve(gateway, proposal.id, actor)).proposal
