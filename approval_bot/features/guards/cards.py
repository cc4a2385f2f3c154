"""Gather what a card and a receipt say of a guard, whether it stands alone or a rule carries it."""

import asyncio
from dataclasses import asdict
from typing import Any

from approval_bot import hosts
from approval_bot.core.guard import Backtest
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.features.guards import views
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Named
from approval_bot.gateway.kinds.retirement import OF_GENE
from approval_bot.store import guard_stops, guards

_MATCH_FOR = Named("features.guards.enforcing:match_for")
_HAS_HOOK = Named("hosts.connection:has_pre_call_hook")


async def facts_of(gateway: Gateway, proposal: Proposal) -> views.Facts | None:
    db = gateway.db
    if not (guard := await guards.of(db, proposal.id)):
        return None
    targets = await gateway.targets_of(proposal)
    connected = sorted({target.host for target in targets if target.site})
    lacking = [
        hosts.named(name)
        for name in connected
        if not await asyncio.to_thread(_HAS_HOOK, gateway.settings.home, name)
    ]
    is_installed = proposal.status is Status.INSTALLED
    stands = is_installed and await guards.find_standing(db, proposal.id) is not None
    return views.Facts(
        proposal=proposal,
        guard=guard,
        backtest=await guards.backtest(db, proposal),
        tally=(await guard_stops.tallies(db))[proposal.id],
        stands=stands,
        lacking_hook={host.name: host.title for host in lacking},
        has_host=any(target.host for target in targets),
        is_stranded=stands and not targets,
    )


async def extra(gateway: Gateway, proposal: Proposal) -> Message | None:
    if facts := await facts_of(gateway, proposal):
        return views.on_card(facts)
    if proposal.kind == OF_GENE and proposal.status is Status.PENDING:
        carried = await guards.find_standing(gateway.db, proposal.subject)
        tally = (await guard_stops.tallies(gateway.db))[proposal.subject]
        return views.goes_with_its_rule(tally) if carried else None
    kind = gateway.features.kinds[proposal.kind]
    if not kind.holds_rule or proposal.status is not Status.INSTALLED:
        return None
    if not await kind.in_effect(gateway, proposal):
        return None
    connected = await gateway.connected()
    if connected.isdisjoint(proposal.targets):
        return None
    for one in await guards.standing(gateway.db):
        if one.rule == proposal.id and connected.intersection(one.targets):
            return views.enforced_by(one.id)
    return views.enforce_button(proposal) if await _MATCH_FOR(gateway, proposal) else None


async def receipt_fields(gateway: Gateway, proposal: Proposal) -> dict[str, Any]:
    if not (guard := await guards.of(gateway.db, proposal.id)):
        return {}
    backtest = await guards.backtest(gateway.db, proposal)
    return {
        "guard": guard.as_json(),
        "backtest": backtest.as_json() if isinstance(backtest, Backtest) else None,
        "stops": asdict((await guard_stops.tallies(gateway.db))[proposal.id]),
    }
