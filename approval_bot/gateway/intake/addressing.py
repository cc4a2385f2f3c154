"""Which targets a draft goes to."""

from dataclasses import replace

from approval_bot.core import target
from approval_bot.core.proposal import Draft
from approval_bot.gateway.context import Gateway


async def addressed(gateway: Gateway, draft: Draft) -> Draft:
    in_use = await gateway.targets_in_use()
    known = in_use if target.ALL in draft.targets else await gateway.targets()
    agents = (draft.agent, *draft.other_agents)
    chosen = target.choose(known, draft.targets, agents, draft.project)
    if draft.by_approver and not draft.targets and not draft.project:
        chosen = target.everyone(in_use)
    return replace(draft, targets=tuple(each.name for each in chosen))
