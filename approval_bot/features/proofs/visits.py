"""Visiting a host: writing its worker's order, and starting the worker if it is ours to start."""

import asyncio
import json
import time
from pathlib import Path

from approval_bot.core.naming import new_id
from approval_bot.core.target import Target
from approval_bot.core.trouble import Area
from approval_bot.disk.files import write_whole
from approval_bot.disk.inbox import Letter
from approval_bot.disk.programs import Finished, Program
from approval_bot.features.proofs import orders, queues, timing
from approval_bot.features.proofs.agenda import agenda_for
from approval_bot.features.proofs.orders import Order, Report
from approval_bot.features.proofs.timing import LONGEST_VISIT, Timing, is_still_working
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files
from approval_bot.gateway.intake import letters
from approval_bot.gateway.runtime.lull import Lull
from approval_bot.store import consents, visits
from approval_bot.store.visits import LastOrder


class Scheduler:
    """One host's visits, one at a time, since a host can take a gigabyte.

    Each host has its own, so that a slow one holds up no other.
    """

    def __init__(self, host: str) -> None:
        self._host = host
        self._next, self._is_connected = 0.0, False
        self._lull = Lull(linger=timing.SLOWEST_NEWS)

    async def step(self, gateway: Gateway) -> bool:
        # Every change to the database wakes us. A burst of taps should cost one look.
        await asyncio.sleep(self._next - time.monotonic())
        targets = [one for one in await gateway.hosted_targets() if one.host == self._host]
        self._is_connected, news = bool(targets), [timing.news_of(one) for one in targets]
        if targets and not self._lull.lasts(news, await gateway.db.revision()):
            for target in targets:
                await visit(gateway, target)
            self._lull.looked()
        self._next = time.monotonic() + 1
        return False

    def next_look(self) -> float | None:
        """A host that is not connected has nothing to look at. Connecting it wakes us."""
        return timing.LOOK_EVERY if self._is_connected else None


async def visit(gateway: Gateway, target: Target, *, check: bool = False) -> None:
    """Send the target's worker an order, if one is due. `check` sends one that proves nothing."""
    async with gateway.lock(f"host-{target.name}"):
        if (order := await _next_order(gateway, target, check)) is None:
            return
        if order.site is None:
            write_whole(order_file(gateway, target), json.dumps(orders.dump(order)).encode())
        else:
            await run_worker(gateway, order)
            await letters.drain(gateway)
            await gene_files.step(gateway)


async def forget(gateway: Gateway, target: Target) -> None:
    """The target is removed, so the cards from its host's queue close."""
    if target.host:
        await queues.reconcile(gateway, target, [])
    await visits.forget(gateway.db, target.name)
    await consents.set_lending(gateway.db, target.name, False)
    await gateway.troubles.clear(Area.HOST, target.name)
    order_file(gateway, target).unlink(missing_ok=True)


def order_file(gateway: Gateway, target: Target) -> Path:
    """Where a worker under the agent's own account looks."""
    return gateway.inbox.orders / f"{target.name}.json"


async def _next_order(gateway: Gateway, target: Target, check: bool) -> Order | None:
    db, now, site = gateway.db, gateway.now(), target.runnable_site
    last = await visits.last(db, target.name)
    if site is None and is_still_working(last, now):
        return None
    agenda = await agenda_for(gateway, target)
    if not (check or Timing(target, last, agenda, now).visit_is_due()):
        return None
    async with db.transaction():
        last = await visits.last(db, target.name)  # A proof may have been requested meanwhile.
        prove = not check and Timing(target, last, agenda, now).should_prove()
        # On request, what was refused a card is sent and tried again.
        known = [one for one in agenda.imported if one.proposal or not last.proof_requested]
        order = Order(
            new_id(),
            target.name,
            target.host,
            target.agents[0],
            site,
            known=tuple(one.fingerprint for one in known),
            prove=tuple(one.wanted for one in agenda.provable) if prove else (),
            close=agenda.close,
            remember=agenda.remember,
            turns=await visits.start_proof(db, target.name) if prove else (),
        )
        installs = agenda.installs if prove else last.report.installs
        await visits.put_order(
            db, target.name, LastOrder(order.id, now, agenda.decisions, installs)
        )
    return order


async def run_worker(gateway: Gateway, order: Order) -> None:
    assert order.site
    line = orders.worker_line("once", gateway.settings.home, gateway.settings.inbox)
    worker = Program(line, order.site.env, "/", ours=True, grace=10)
    given = json.dumps(orders.dump(order)).encode()
    try:
        ended = await worker.run(LONGEST_VISIT.total_seconds(), given)
    except TimeoutError:
        ended = Finished(1, b"", b"It ran out of time.")
    if ended.code:
        last = "".join(ended.err.decode(errors="replace").splitlines()[-1:])
        report = Report(order.id, order.target, crashed=True)
        report.problems.append(f"The host worker failed. {last}")
        gateway.inbox.send(Letter(orders.REPORT, orders.dump(report)))
