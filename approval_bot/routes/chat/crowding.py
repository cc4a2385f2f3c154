"""Making room for a rule from its card: in place of another, or with a larger budget."""

from approval_bot import hosts
from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.visit import PROJECT_RULES
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Request
from approval_bot.gateway.install import room
from approval_bot.routes.chat.deciding import ask
from approval_bot.routes.chat.views import crowding
from approval_bot.store import history, rule_room, visits


def _is_open_rule(gateway: Gateway, proposal: Proposal) -> bool:
    is_open = proposal.status in (Status.PENDING, Status.INSTALLED)
    return is_open and gateway.features.kinds[proposal.kind].holds_rule


async def card_extra(gateway: Gateway, proposal: Proposal) -> Message | None:
    if not _is_open_rule(gateway, proposal):
        return None
    now, new = await room.foresee(gateway, await room.of(gateway), proposal)
    if not (lost := now.crowded_out_by(new)):
        return None
    await rule_room.note_card(gateway.db, proposal.id, [each.id for each in lost])
    can_replace, can_raise = bool(now.replaceable_by(new)), bool(now.budget_for(new))
    return crowding.on_card(proposal, lost, can_replace=can_replace, can_raise=can_raise)


async def unscoped_extra(gateway: Gateway, proposal: Proposal) -> Message | None:
    """Says which hosts could keep a project's rule to that project, and do not yet."""
    if not (proposal.project and _is_open_rule(gateway, proposal)):
        return None
    hooked = await visits.passing(gateway.db, PROJECT_RULES)
    names = {
        t.host
        for t in await gateway.targets_of(proposal)
        if t.host and not t.project and t.name not in hooked
    }
    able = [host for host in map(hosts.named, sorted(names)) if host.start_event]
    return crowding.unscoped(able) if able else None


async def choose_rule(request: Request) -> Message | None:
    gateway, proposal = request.gateway, await _rule(request)
    now, new = await room.foresee(gateway, await room.of(gateway), proposal)
    if proposal.status is not Status.PENDING:
        raise Refused("That rule is no longer waiting.", "/rules lets you switch one off.")
    if not now.crowded_out_by(new):
        return crowding.ROOM_ENOUGH
    if not (rules := now.replaceable_by(new)):
        raise Refused("No one rule frees enough room.", "Allow more rules, or see /rules.")
    await ask(request, proposal, crowding.which(proposal, rules))
    return None


async def raise_budget(request: Request) -> Message:
    gateway = request.gateway
    now, new = await room.foresee(gateway, await room.of(gateway), await _rule(request))
    if not now.crowded_out_by(new):
        return crowding.ROOM_ENOUGH
    if (budget := now.budget_for(new)) is None:
        raise Refused("The budget cannot be raised that far.", "Switch a rule off in /rules.")
    await rule_room.raise_budget(gateway.db, gateway.settings.boot_budget, budget)
    said = f"to {budget} characters"
    await history.record(gateway.db, gateway.now(), None, "raised the budget", request.actor, said)
    return crowding.raised(budget)


async def _rule(request: Request) -> Proposal:
    proposal = await request.gateway.proposal(request.meant()[0])
    if not request.gateway.features.kinds[proposal.kind].holds_rule:
        raise Refused("Only rules share a budget.")
    return proposal
