"""Looking after the guards that stand: their counts, their file, and those that are wrong."""

import asyncio
from dataclasses import replace

from approval_bot import hosts
from approval_bot.capture.calls import json_object
from approval_bot.capture.match import Call
from approval_bot.core.guard import KIND, RETIREMENT
from approval_bot.core.proposal import BOT, Proposal
from approval_bot.features.guards import backtests, views
from approval_bot.features.guards.kinds import retirement_of
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import admission
from approval_bot.gateway.intake import guard_stops as arriving
from approval_bot.store import guard_stops, guards, installs, proposals
from approval_bot.store.guards import Standing

ENOUGH_SECOND_TRIES = 3


async def count_stops(gateway: Gateway) -> bool:
    if await guards.open_to_change(gateway.db):
        await arriving.take(gateway)
        await _take_stops_as_proof(gateway)
    return False


async def _take_stops_as_proof(gateway: Gateway) -> None:
    """A stop shows that the host has the guard, unless the host has denied that since."""
    if not (stops := await guard_stops.since_last_doubt(gateway.db)):
        return
    hosted = {target.name: target for target in await gateway.hosted_targets()}
    for guard, name, agent in stops:
        if name in hosted and agent in hosted[name].agents:
            note = views.seen_at_work(hosts.named(hosted[name].host).title)
            await installs.set_loaded(gateway.db, guard, name, True, note)


async def catch_up(gateway: Gateway, proposal: Proposal) -> None:
    """What the bot would do for this proposal's guard, for a command that is about to show it."""
    if await guards.of(gateway.db, proposal.id):
        if await guards.backtest(gateway.db, proposal) is None:
            await backtests.run(gateway, [proposal.id])
        await count_stops(gateway)


async def redraw_cards(gateway: Gateway, _: object) -> None:
    """They say which hosts lack the hook, and connecting changes that."""
    rules = [one.rule for one in await guards.standing(gateway.db) if one.rule]
    for proposal_id in {*await guards.open_to_change(gateway.db), *rules}:
        await proposals.touch(gateway.db, proposal_id)


async def redraw_subject(gateway: Gateway, proposal: Proposal, *_: object) -> None:
    """A rule's card names its guard, and a guard's card says whether it still stands."""
    if proposal.kind in (KIND, RETIREMENT) and proposal.subject:
        await proposals.touch(gateway.db, proposal.subject)


async def review(gateway: Gateway) -> None:
    """Ask to remove each guard that mostly stops calls which then work. It is asked only once."""
    await asyncio.to_thread(arriving.sweep_marks, str(gateway.settings.inbox))
    if not (standing := await guards.standing(gateway.db)):
        return
    tallies = await guard_stops.tallies(gateway.db)
    connected = await gateway.connected()
    for one in standing:
        tally, targets = tallies[one.id], tuple(connected.intersection(one.targets))
        if tally.insisted < ENOUGH_SECOND_TRIES or not targets:
            continue
        worked = tally.insisted - await _failed_second_tries(gateway, one)
        if worked >= ENOUGH_SECOND_TRIES and 2 * worked > tally.stopped:
            draft = retirement_of(one, views.why_remove(tally.stopped, worked))
            await admission.submit(gateway, replace(draft, targets=targets, agent=BOT.name))


async def _failed_second_tries(gateway: Gateway, one: Standing) -> int:
    """A call inside a script has another id in the transcript, so it is known by the match."""
    failures = await guard_stops.failures_after_insisting(gateway.db, one.id)
    failed = {
        second_try
        for second_try, tool, arguments, is_that_call in failures
        if is_that_call or one.guard.match.matches(Call(tool, json_object(arguments)))
    }
    return len(failed)
