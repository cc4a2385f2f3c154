"""The reading itself: all history, whatever its age, then a few cards and one summary."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from approval_bot import hosts
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.pattern import HABIT, Outcome
from approval_bot.core.evidence.preference import State
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.target import Target
from approval_bot.features.learning import steps
from approval_bot.features.learning.first_reading import memories, views
from approval_bot.features.learning.first_reading.owing import sizes
from approval_bot.features.learning.first_reading.state import TASK, FirstReading
from approval_bot.features.learning.lessons import proposing
from approval_bot.features.learning.lessons.habit import Habit
from approval_bot.features.learning.lessons.harvest import Harvest
from approval_bot.features.learning.names import ROUTE
from approval_bot.features.learning.preferences import answers, asking
from approval_bot.features.learning.settings import Learning, Sources
from approval_bot.features.learning.sources.ingest import store
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import admission
from approval_bot.gateway.runtime import children
from approval_bot.gateway.runtime.work import Save, Work, is_running
from approval_bot.store import events, home, messages, patterns, preferences, proposals
from approval_bot.store.tasks import Task

MOST_CARDS = 5
_EVER = datetime.fromtimestamp(0, UTC)
_SHARE_READ, _SHARE_GROUPED = 0.7, 0.8
"""Where the progress bar stands after each stage."""


class _Reading(Work):
    kind = TASK

    async def run(self, gateway: Gateway, subject: str) -> None:
        """Hosts' files are never read in a process that holds a secret."""
        if not gateway.settings.secret_values():
            await super().run(gateway, subject)
        elif not is_running(gateway, await self.task(gateway, subject)):
            await children.call_with_gateway(gateway, _run, subject)

    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        db, reading = gateway.db, FirstReading.load(task.progress)
        targets = [each for each in await gateway.targets() if each.name in reading.targets]
        agents = [agent for target in targets for agent in target.agents]
        async with gateway.lock("learning"):
            await _read(gateway, targets, reading, save)
            # Before the replay, which forgets old agent sessions that went well.
            reading.sessions, since = await events.extent(db, agents)
            await steps.replay(gateway)
            await home.set_imported_history(db, None)  # Our summary takes the place of its own.
            reading.share = _SHARE_GROUPED
            await save(reading.dump())
            habits = await _habits(gateway, agents)
            await _propose(gateway, targets, habits, reading)
        mistakes = await _mistakes(gateway, habits)
        findings = views.Findings(
            hosts=[hosts.named(name).title for name in dict.fromkeys(t.host for t in targets)],
            sessions=reading.sessions,
            since=since and since.astimezone(gateway.settings.zone),
            mistakes=mistakes,
            cards=await _cards(gateway, reading),
            problems=reading.problems,
        )
        reading.share, reading.mistakes = 1, len(mistakes)
        reading.summary = messages.dump_lines(views.in_terminal(findings).lines)
        if findings.sessions or findings.cards or findings.problems:
            await gateway.post(views.summary(findings), f"{TASK}:{task.subject}")
        await save(reading.dump())


WORK = _Reading()


async def _run(gateway: Gateway, subject: str) -> None:
    await WORK.run(gateway, subject)


async def _read(
    gateway: Gateway, targets: Sequence[Target], reading: FirstReading, save: Save
) -> None:
    db, left = gateway.db, sizes(targets)
    whole, done, cursors = sum(left.values()) or 1, 0, await events.cursors(db)
    places = [(path, t.agents[0]) for t in targets for path in t.transcripts if path.exists()]
    for path, agent in places:
        for piece in steps.read(gateway, path, agent, cursors):
            found = await store(db, [piece], gateway.now())
            reading.problems += found.problems
            done += left.pop(piece.source, 0)
            if (share := round(_SHARE_READ * done / whole, 2)) > reading.share:
                reading.share = share
                await save(reading.dump())


async def _habits(gateway: Gateway, agents: Sequence[str]) -> list[Habit]:
    """What these agents ever repeated, the costliest first."""
    db, limits = gateway.db, gateway.settings.group(Learning).thresholds
    await asking.keep_refusals(gateway)
    resolutions = (await patterns.resolutions(db)).values()
    dismissed = {each.pattern for each in resolutions if each.outcome is Outcome.DISMISSED}
    habits = [
        await proposing.habit_of(db, replace(pattern, recent=pattern.total), _EVER)
        for pattern in await patterns.every(db)
        if not pattern.noise and pattern.id not in dismissed and set(pattern.agents) & set(agents)
        if pattern.verdict == HABIT or limits.met(pattern.type, pattern.total)
    ]
    return sorted((h for h in habits if h.events), key=lambda habit: habit.cost, reverse=True)


async def _mistakes(gateway: Gateway, habits: Sequence[Habit]) -> list[views.Mistake]:
    resolutions = await patterns.resolutions(gateway.db)
    outcomes = {pattern: resolution.outcome for pattern, resolution in resolutions.items()}
    return [(habit, outcomes.get(habit.pattern)) for habit in habits if habit.type != "positive"]


async def _propose(
    gateway: Gateway, targets: Sequence[Target], habits: Sequence[Habit], reading: FirstReading
) -> None:
    """Lessons come first. The user's standing orders, then memories, take the room that is left.

    No model is asked, since that could take minutes.
    """
    learning = gateway.settings.group(Learning)

    async def room() -> int:
        return min(MOST_CARDS, learning.lessons_per_day) - len(await _cards(gateway, reading))

    await Harvest(gateway).teach(habits, await room())
    await asking.queue(gateway)
    ours = {agent for target in targets for agent in target.agents}
    for order in await preferences.every(gateway.db):
        is_due = order.state is State.QUEUED and order.explicit and ours & set(order.agents)
        if is_due and await room() > 0:
            with suppress(Refused):
                await answers.propose(gateway, order)
    everyone = sorted({agent for each in await gateway.hosted_targets() for agent in each.agents})
    exclude = gateway.settings.group(Sources).exclude_projects
    for target in targets:
        for draft in memories.drafts(target, everyone, exclude):
            if await room() <= 0:
                return
            with suppress(Refused):
                await admission.submit(gateway, draft)


async def _cards(gateway: Gateway, reading: FirstReading) -> list[Proposal]:
    waiting = await proposals.with_status(gateway.db, Status.PENDING)
    return [each for each in waiting if each.route == ROUTE and each.id not in reading.earlier]
