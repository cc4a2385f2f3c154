"""Which targets a draft goes to."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from approval_bot.core import target
from approval_bot.core.proposal import Draft
from approval_bot.core.target import Audience, Target
from approval_bot.gateway.context import Gateway
from approval_bot.store import audiences


async def addressed(gateway: Gateway, draft: Draft) -> Draft:
    every, in_use = await gateway.targets(), await gateway.targets_in_use()
    named = draft.targets
    agents = (draft.agent, *draft.other_agents)
    if draft.by_approver and not named:
        its_own = target.choose(in_use, (), (), draft.project)
        chosen = its_own or target.everyone(in_use, draft.project)
    else:
        chosen = target.choose(
            in_use if target.ALL in named else every, named, agents, draft.project
        )
    names = _names(chosen) or await default_for(gateway, draft.agent or draft.account)
    draft = replace(draft, targets=names, by_default=not chosen)
    return draft if draft.is_approvers else await _as_redirected(gateway, draft)


async def default_for(gateway: Gateway, proposer: str) -> tuple[str, ...]:
    """What the approver set for this proposer, else for all, else the first local target."""
    every, defaults = await gateway.targets(), await audiences.defaults(gateway.db)
    return default_among(every, defaults, proposer)


def default_among(
    every: Sequence[Target], defaults: Mapping[str, Collection[str]], proposer: str
) -> tuple[str, ...]:
    return (
        connected(every, defaults.get(proposer, ()))
        or connected(every, defaults.get(audiences.ANYONE, ()))
        or _names([each for each in every if not (each.project or each.afar)][:1])
    )


def connected(every: Sequence[Target], names: Collection[str]) -> tuple[str, ...]:
    return _names([each for each in every if each.name in names])


async def still_connected(gateway: Gateway, draft: Draft) -> Draft:
    """For a draft about something installed, whose targets may have been removed since."""
    names = connected(await gateway.targets(), draft.targets)
    return replace(draft, targets=names or await default_for(gateway, ""))


async def _as_redirected(gateway: Gateway, draft: Draft) -> Draft:
    """A proposer that sends the same thing every night does not know that it was moved."""
    if found := await audiences.redirection(gateway.db, draft.key):
        asked, chosen = found
        names = connected(await gateway.targets(), chosen.targets)
        if names and asked == Audience(frozenset(draft.targets), draft.project):
            return replace(draft, targets=names, project=chosen.project)
    return draft


def _names(targets: Sequence[Target]) -> tuple[str, ...]:
    return tuple(each.name for each in targets)
