"""Approve something in place of the installed rules that it contradicts."""

from approval_bot.core.proposal import Actor, Proposal, Status
from approval_bot.core.target import Audience
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide, redirecting, retiring
from approval_bot.gateway.decisions.decide import Decision, Result
from approval_bot.store import proposals, replacements


async def rivals(gateway: Gateway, proposal: Proposal) -> list[Proposal]:
    """What it contradicts and would stand beside, whichever of the two was proposed first."""
    db = gateway.db
    earlier = await proposals.several(db, _opposed(proposal))
    later = [o for o in await proposals.likened_to(db, proposal.id) if proposal.id in _opposed(o)]
    return [
        other
        for other in {other.id: other for other in (*earlier, *later)}.values()
        if _meet(proposal, other) and await _stands(gateway, other)
    ]


async def _stands(gateway: Gateway, proposal: Proposal) -> bool:
    if proposal.status is not Status.INSTALLED:
        return proposal.status is Status.APPROVED
    installed = await gateway.features.kinds[proposal.kind].installed(gateway)
    return any(item.id == proposal.id for item in installed)


def _opposed(proposal: Proposal) -> list[str]:
    return [other.id for other in proposal.look_alikes if other.opposite and other.id]


def _meet(one: Proposal, other: Proposal) -> bool:
    same_project = not one.project or other.project in ("", one.project)
    return same_project and not set(one.targets).isdisjoint(other.targets)


async def replace_rivals(
    gateway: Gateway, proposal_id: str, actor: Actor, chosen: str = "", *, confirming: bool = False
) -> Decision:
    """Or in place of the one `chosen`. Agents that do not get the new one keep the old."""
    async with gateway.db.transaction():
        decision = await decide.approve(gateway, proposal_id, actor, confirming=confirming)
        new = decision.proposal
        olds = [await gateway.proposal(chosen)] if chosen else await rivals(gateway, new)
        for old in olds if decision.result is Result.DONE else ():
            had = frozenset(target.name for target in await gateway.targets_of(old))
            if others := had - set(new.targets):
                await replacements.displace(gateway.db, new.id, old.id, had - others)
                await redirecting.redirect(gateway, old.id, Audience(others, old.project), actor)
            else:
                retirement = (await retiring.retire(gateway, old.id, actor)).proposal
                await replacements.add(gateway.db, new.id, retirement.id)
                await proposals.touch(gateway.db, old.id)
                await gateway.features.kinds[new.kind].take_over(gateway, old, new)
        return decision
