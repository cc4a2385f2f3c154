"""When a host is visited, what its worker is asked, and taking in the report."""

import asyncio
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from approval_bot import hosts
from approval_bot.core.message import Message
from approval_bot.core.naming import new_id
from approval_bot.core.target import Target
from approval_bot.core.times.schedule import DAY
from approval_bot.disk.files import write_whole
from approval_bot.disk.inbox import Letter
from approval_bot.disk.programs import Finished, Program
from approval_bot.features.proofs import orders, proofs, queues, views
from approval_bot.features.proofs.orders import Closing, Order, Report, Tried, Turn
from approval_bot.features.proofs.proofs import Standing
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Edition
from approval_bot.gateway.intake import letters
from approval_bot.hosts.protocol import Link, Memory
from approval_bot.store import imports, notes, watched
from approval_bot.store.imports import Import

HOUR = timedelta(hours=1)
LONGEST_VISIT = timedelta(minutes=20)
LOOK_EVERY = 5
_BUSY_EVERY = 30
_AFTER_A_CRASH = timedelta(minutes=1)
_STATE = "host:"


@dataclass(frozen=True)
class State:
    """Of one target's worker."""

    order: str = ""
    ordered_at: datetime | None = None
    answered: str = ""
    answered_at: datetime | None = None
    decided: str = ""
    """A hash of the decisions that the last order handed back."""
    proving: str = ""
    proved: str = ""
    """A hash of all that was installed at the last proof."""
    proved_at: datetime | None = None
    crashed: bool = False
    asked: bool = False
    turns: tuple[Turn, ...] = ()
    tried: tuple[Tried, ...] = ()
    problems: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    tokens: tuple[str, ...] = ()


async def state_of(gateway: Gateway, target: Target) -> State:
    return orders.load(State, await notes.get(gateway.db, _STATE + target.name) or {})


async def _save(gateway: Gateway, target: Target, state: State) -> None:
    await notes.put(gateway.db, _STATE + target.name, orders.dump(state), gateway.now())


async def forget(gateway: Gateway, target: Target) -> None:
    await notes.drop(gateway.db, _STATE + target.name)
    (gateway.inbox.orders / f"{target.name}.json").unlink(missing_ok=True)


async def ask(gateway: Gateway, target: Target, turns: Sequence[Turn] = ()) -> None:
    """Have the next visit prove everything again, and run these real turns."""
    async with gateway.db.transaction():
        state = await state_of(gateway, target)
        await _save(gateway, target, replace(state, asked=True, turns=(*state.turns, *turns)))


class Scheduler:
    """One visit at a time, since a host can take a gigabyte."""

    def __init__(self) -> None:
        self._next = 0.0

    async def step(self, gateway: Gateway) -> bool:
        # Every change to the database wakes us. A burst of taps should cost one look.
        await asyncio.sleep(self._next - time.monotonic())
        targets = await gateway.hosted_targets()
        for target in targets:
            await visit(gateway, target)
        self._next = time.monotonic() + bool(targets)
        return False


async def visit(gateway: Gateway, target: Target, *, check: bool = False) -> None:
    """Send the target's worker an order, if one is due. `check` asks about its links at once."""
    async with gateway.lock(f"host-{target.name}"):
        if (order := await _next_order(gateway, target, check)) is None:
            return
        if order.site is None:
            file = gateway.inbox.orders / f"{target.name}.json"
            write_whole(file, json.dumps(orders.dump(order)).encode())
        else:
            await _run_worker(gateway, order)
            await letters.drain(gateway)


@dataclass(frozen=True)
class _Work:
    """All that a visit could do now."""

    provable: Sequence[Standing]
    installed: str
    """A hash that changes whenever a proof could come out differently by our doing, or by drift."""
    imported: Sequence[Import]
    close: tuple[Closing, ...]
    remember: Mapping[str, Memory]

    @property
    def decided(self) -> str:
        errands = (self.close, self.remember)
        return orders.digest(repr(errands)) if any(errands) else ""

    @property
    def unsettled(self) -> bool:
        return not all(one.placed.loaded for one in self.provable)


async def _work(gateway: Gateway, target: Target) -> _Work:
    standing = await proofs.standing(gateway, target)
    await proofs.mark_left_out(gateway, standing)
    provable = [one for one in standing if not one.left_out]
    drifts = [one.id for one in await watched.open_drifts(gateway.db) if one.target == target.name]
    installed = orders.digest(repr(([one.wanted for one in provable], drifts)))
    rows = await imports.of(gateway.db, target.name)
    close, remember = await queues.closings(gateway, rows), await queues.errands(gateway, target)
    return _Work(provable, installed, rows, close, remember)


def _since(moment: datetime | None, now: datetime) -> timedelta:
    """Never, or a clock that has gone back, counts as long ago."""
    return now - moment if moment and moment <= now else DAY


def _proof_is_owed(state: State, work: _Work, now: datetime) -> bool:
    """One that was cut short is asked for again after a pause."""
    covered = state.proving if _since(state.ordered_at, now) < _AFTER_A_CRASH else state.proved
    return state.asked or (bool(work.provable) and work.installed != covered)


def _proof_is_worth_repeating(target: Target, state: State, work: _Work, now: datetime) -> bool:
    pause = HOUR if target.host in hosts.SLOW else timedelta(0)
    return _since(state.proved_at, now) >= (pause if work.unsettled else DAY)


def _is_due(target: Target, state: State, work: _Work, now: datetime) -> bool:
    listening = work.unsettled or target.host in hosts.WITH_QUEUE
    return (
        _proof_is_owed(state, work, now)
        or work.decided not in ("", state.decided)
        or _since(state.ordered_at, now) >= (_AFTER_A_CRASH if state.crashed else HOUR)
        or (listening and _has_news(target, state, bool(work.imported)))
    )


async def _next_order(gateway: Gateway, target: Target, check: bool) -> Order | None:
    now, site, state = gateway.now(), orders.site_of(target), await state_of(gateway, target)
    if (
        site is None
        and state.order != state.answered
        and _since(state.ordered_at, now) < LONGEST_VISIT
    ):
        return None
    work = await _work(gateway, target)
    if not (check or _is_due(target, state, work, now)):
        return None
    async with gateway.db.transaction():
        state = await state_of(gateway, target)
        prove = not check and (
            _proof_is_owed(state, work, now) or _proof_is_worth_repeating(target, state, work, now)
        )
        order = Order(
            new_id(),
            target.name,
            target.host,
            target.agents[0],
            site,
            known=tuple(r.fingerprint for r in work.imported if r.proposal or not state.asked),
            prove=tuple(one.wanted for one in work.provable) if prove else (),
            close=work.close,
            remember=work.remember,
            turns=state.turns if prove else (),
        )
        state = replace(state, order=order.id, ordered_at=now, decided=work.decided)
        if prove:
            state = replace(state, proving=work.installed, asked=False, turns=(), tried=())
        else:
            state = replace(state, proving=state.proved)
        await _save(gateway, target, state)
    return order


def _has_news(target: Target, state: State, cards_open: bool) -> bool:
    site = orders.site_of(target)
    if site is None or state.ordered_at is None:
        return False
    last = state.ordered_at.timestamp()
    rested = time.time() - last
    # A host writes a change in several steps, so one just before the last visit still counts.
    if rested >= LOOK_EVERY and last - LOOK_EVERY < orders.changed_at(site.news) <= time.time():
        return True
    return cards_open and rested >= _BUSY_EVERY and orders.changed_at(site.busy_news) > last


async def _run_worker(gateway: Gateway, order: Order) -> None:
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


async def take_report(gateway: Gateway, letter: Letter) -> None:
    report = orders.load(Report, letter.fields)
    target = next((t for t in await gateway.targets() if t.name == report.target), None)
    async with gateway.db.transaction():
        if target is None or (state := await state_of(gateway, target)).order != report.order:
            return  # It was disconnected, or asked again, meanwhile.
        await proofs.record(gateway, target, report.proved)
        await queues.errands_done(gateway, target, report.remembered)
        if report.queue is not None:
            await queues.reconcile(gateway, target, report.queue)
        for tried in report.tried:
            message = views.tried(await gateway.proposal(tried.proposal), target, tried)
            await gateway.post(message, f"turn:{report.order}:{tried.proposal}")
        now = gateway.now()
        state = replace(
            state,
            answered=report.order,
            answered_at=now,
            proved=state.proved if report.crashed else state.proving,
            crashed=report.crashed,
            proved_at=now if report.proved else state.proved_at,
            tried=(*state.tried, *report.tried),
            problems=tuple(problem[:600] for problem in report.problems[:50]),
            links=tuple(report.links),
            tokens=tuple(report.tokens),
        )
        await _save(gateway, target, state)


async def problems_of(gateway: Gateway, target: Target) -> list[str]:
    state = await state_of(gateway, target)
    refused = [row.refusal for row in await imports.of(gateway.db, target.name) if row.refusal]
    return [*state.problems, *refused]


def silence(target: Target, state: State, now: datetime) -> Link:
    """Whether a worker under another account still answers."""
    answers = state.answered_at is not None and now - state.answered_at < 2 * HOUR
    if answers or orders.site_of(target):
        return Link("worker")
    remedy = "Run the bot, and `approval-bot worker` under the agent's account."
    return Link("worker", "Its host worker has not reported in the last two hours.", remedy)


async def section(gateway: Gateway, edition: Edition) -> Message | None:
    found = []
    for target in await gateway.hosted_targets():
        state = await state_of(gateway, target)
        links = (silence(target, state, gateway.now()), *state.links)
        causes = [f"{link.cause} {link.remedy}" for link in links if link.cause]
        found += [(target.name, text) for text in causes + await problems_of(gateway, target)]
    return views.host_trouble(found) if found else None
