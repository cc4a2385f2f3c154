"""Taking in a host worker's report, and the trouble that the last one told of."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from approval_bot import hosts
from approval_bot.core.message import Message
from approval_bot.core.target import Target
from approval_bot.core.trouble import Area
from approval_bot.core.visit import PROJECT_RULES, HostCheck
from approval_bot.disk.inbox import Letter
from approval_bot.features.proofs import orders, proofs, queues, views
from approval_bot.features.proofs.orders import Report
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Edition
from approval_bot.gateway.views.text import clip
from approval_bot.store import errands, imports, last_times, rule_room, visits
from approval_bot.store.last_times import Occasion
from approval_bot.store.visits import LastReport, LastVisit

_HOOK_PROVED = HostCheck(PROJECT_RULES)
_LONGEST_SILENCE = timedelta(hours=2)


async def take(gateway: Gateway, letter: Letter) -> None:
    db, report = gateway.db, orders.load(Report, letter.fields)
    target = next((t for t in await gateway.targets() if t.name == report.target), None)
    async with db.transaction():
        last = await visits.last(db, report.target)
        if target is None or last.order.id != report.order:
            return  # It was disconnected, or asked again, meanwhile.
        await proofs.record(gateway, target, report.proved)
        for errand in await errands.owed(db, target.name):
            if errand.key in report.remembered:
                await errands.mark_done(db, errand)
        if report.queue is not None:
            await queues.reconcile(gateway, target, report.queue)
        for tried in report.tried:
            message = views.tried(await gateway.proposal(tried.proposal), target, tried)
            await gateway.post(message, f"turn:{report.order}:{tried.proposal}")
            await visits.add_tried(db, target.name, tried)
        await _tell_of_version(gateway, target, report.untested)
        await visits.put_report(db, target.name, _to_keep(report, last, gateway.now()))
        if (_HOOK_PROVED in report.links) != (_HOOK_PROVED in last.report.checks):
            await rule_room.rescope(db, gateway.features.rule_kinds)
        problems = [clip(problem, 600) for problem in report.problems[:50]]
        await gateway.troubles.record_all(Area.HOST, target.name, problems)


async def _tell_of_version(gateway: Gateway, target: Target, untested: Sequence[str]) -> None:
    """Once for each version, however many agents the host has."""
    db, told = gateway.db, Occasion.UNTESTED
    subjects = {f"{target.host} {one}": one for one in untested}
    new = [subject for subject in subjects if not await last_times.get(db, told, subject)]
    for subject in new:
        await last_times.mark(db, told, gateway.now(), subject)
    if new:
        title = hosts.named(target.host).title
        await gateway.post(views.untested(title, [subjects[subject] for subject in new]))


def _to_keep(report: Report, last: LastVisit, now: datetime) -> LastReport:
    return LastReport(
        answers=report.order,
        at=now,
        crashed=report.crashed,
        installs=last.report.installs if report.crashed else last.order.installs,
        proved_at=now if report.proved else last.report.proved_at,
        checks=tuple(report.links),
        tokens=tuple(report.tokens),
    )


async def problems_of(gateway: Gateway, target: Target) -> list[str]:
    troubles = await gateway.troubles.within(Area.HOST)
    causes = [trouble.cause for trouble in troubles if trouble.subject == target.name]
    return causes + await _refusals(gateway, target)


async def _refusals(gateway: Gateway, target: Target) -> list[str]:
    """Why changes that wait in the host's queue have no card."""
    return [row.refusal for row in await imports.of(gateway.db, target.name) if row.refusal]


def checks_in(report: LastReport, target: Target, now: datetime) -> list[HostCheck]:
    """The worker's own checks, after ours of whether one under another account still answers."""
    if target.afar:  # Its silence is that of `sync`, which has a check of its own.
        return list(report.checks)
    if target.runnable_site or (report.at and now - report.at < _LONGEST_SILENCE):
        return [HostCheck("worker"), *report.checks]
    cause = "I have not heard from its agent for two hours."
    remedy = "Keep `approval-bot worker` running under the agent's account."
    return [HostCheck("worker", cause, remedy), *report.checks]


async def section(gateway: Gateway, edition: Edition) -> Message | None:
    """The digest itself lists the problems of a visit, with all other trouble."""
    found = []
    for target in await gateway.hosted_targets():
        last = await visits.last(gateway.db, target.name)
        checks = checks_in(last.report, target, gateway.now())
        causes = [f"{check.cause} {check.remedy}" for check in checks if check.cause]
        found += [(target.name, text) for text in causes + await _refusals(gateway, target)]
    return views.host_trouble(found) if found else None
