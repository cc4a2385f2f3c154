"""The loop's slow work, as steps that take a gateway and give JSON. `runner` starts them.

A step imports the analysis that only it needs, so that reading does not wait for it.
"""

import json
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.pattern import HABIT
from approval_bot.core.evidence.reading import Cursors, Reading
from approval_bot.core.trouble import Area
from approval_bot.features.learning import files, sources, views
from approval_bot.features.learning.names import READING
from approval_bot.features.learning.preferences import watch
from approval_bot.features.learning.runner import configured_sources
from approval_bot.features.learning.settings import Learning, Sources, kept_since
from approval_bot.features.learning.sources import adoption, captured, clones, scripted
from approval_bot.features.learning.sources.ingest import Ingested, store
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import guard_stops
from approval_bot.gateway.runtime.work import Save, Work
from approval_bot.store import events, home, messages, patterns, stale_views, typed_messages
from approval_bot.store.tasks import Task

log = logging.getLogger(__name__)


async def ingest(gateway: Gateway, paths: Sequence[str], agent: str) -> dict[str, Any]:
    cursors = await events.cursors(gateway.db)
    readings = (read(gateway, Path(path), agent, cursors) for path in paths)
    found = await store(gateway.db, chain.from_iterable(readings), gateway.now())
    found.problems += await adoption.offer(gateway)
    places = [asdict(line) for line in found.bad_places]
    return vars(found) | {"bad_places": places}


async def take_captured(gateway: Gateway) -> Ingested:
    """Store what `log` and `hook` have written since."""
    await guard_stops.take(gateway)
    exclude = gateway.settings.group(Sources).exclude_projects
    readings = captured.read(gateway.settings.inbox, await events.cursors(gateway.db), exclude)
    found = await store(gateway.db, readings, gateway.now())
    for line in found.bad_places:
        log.warning("Skipped %s: %s", line.place, line.cause)
    return found


async def replay(gateway: Gateway) -> dict[str, int]:
    from approval_bot.features.learning.patterns.replay import replay as replay_events

    db, now, settings = gateway.db, gateway.now(), gateway.settings
    await _read_all(gateway)
    horizon = kept_since(settings, now)
    await events.prune(db, horizon)
    await patterns.prune_exposures(db, horizon)
    await typed_messages.prune(db, horizon)
    await clones.unite(db)
    prompts = scripted.prompts_among(await typed_messages.every(db))
    await typed_messages.set_aside_as_scripted(db, prompts)
    judged = await replay_events(db, settings.group(Learning).thresholds, now)
    files.write_patterns(settings.learning_dir, [p for p in judged if p.total.count], now)
    await events.recount(db)
    await stale_views.mark_genes(db)
    for follow_up in gateway.features.on_replayed:
        await follow_up(gateway)
    return {
        "patterns": sum(p.recent.count > 0 and p.type != "positive" for p in judged),
        "signals": sum(p.verdict == HABIT for p in judged),
    }


async def _read_all(gateway: Gateway) -> None:
    db, now = gateway.db, gateway.now()
    results = [await take_captured(gateway)]
    cursors = await events.cursors(db)
    captured.sweep(gateway.settings.inbox, cursors, now)
    for path, agent in await configured_sources(gateway):
        results.append(await store(db, read(gateway, path, agent, cursors), now))
    trouble = [problem for result in results for problem in result.problems]
    if bad := [line for result in results for line in result.bad_places]:
        skipped = sum(result.bad_lines for result in results)
        trouble.append(f"bad lines skipped: {skipped}, first {bad[0].place} ({bad[0].cause})")
    if unread := [path for result in results for path in result.unread_files]:
        trouble.append(f"files in no known format: {len(unread)}, first {unread[0]}")
    for kind, number in sum((result.not_understood for result in results), Counter[str]()).items():
        log.warning("Records of an unknown kind were passed over: %s, %d", kind, number)
    await gateway.troubles.record(Area.OTHER, READING, "; ".join(trouble[:3]))


def read(gateway: Gateway, path: Path, agent: str, cursors: Cursors) -> Iterator[Reading]:
    """One source that cannot be read does not keep the others from being read."""
    settings = gateway.settings
    exclude = settings.group(Sources).exclude_projects
    try:
        yield from sources.read(path, cursors, exclude=exclude, agent=agent, zone=settings.zone)
    except Refused as refusal:
        yield Reading(source=str(path), problem=str(refusal))


async def harvest(gateway: Gateway) -> dict[str, int]:
    from approval_bot.features.learning.consulting.nightly import consult
    from approval_bot.features.learning.effect import tracking
    from approval_bot.features.learning.lessons.harvest import Harvest
    from approval_bot.features.learning.preferences import asking

    db = gateway.db
    if problems := await adoption.offer(gateway):
        await gateway.troubles.record(Area.OTHER, READING, problems[0])
    await asking.keep_refusals(gateway)
    await consult(gateway)
    done = Harvest(gateway)
    await done.run()
    await asking.queue(gateway)
    done.proposed += await asking.propose_explicit(gateway)
    await asking.ask(gateway)
    await tracking.track(gateway)
    await tracking.retire_quiet(gateway)
    if imported := await home.imported_history(db):
        every, resolutions = await patterns.every(db), await patterns.resolutions(db)
        raised = [p.id for p in every if p.verdict == HABIT and p.id in resolutions]
        outcomes = Counter(resolutions[pattern].outcome for pattern in raised)
        limits = gateway.settings.group(Learning).thresholds
        summary = views.history_read(imported.events, imported.since, every, outcomes, limits)
        async with db.transaction():
            await gateway.post(summary)
            await home.set_imported_history(db, None)
    return {"proposals": done.proposed, "resolutions": done.resolved}


async def standing_orders(gateway: Gateway) -> int:
    from approval_bot.features.learning.preferences import asking

    await take_captured(gateway)
    await asking.queue(gateway)
    return await asking.propose_explicit(gateway)


async def report(gateway: Gateway) -> dict[str, Any]:
    from approval_bot.features.learning.report import report_views
    from approval_bot.features.learning.report import weekly as report

    await take_captured(gateway)
    week = await report.gather(gateway)
    return {
        "path": str(report.write(week, gateway.settings.learning_dir)),
        "summary": messages.dump_lines(report_views.summary(week)),
        "figures": report_views.as_json(week),
    }


async def perform(gateway: Gateway, step: str, *arguments: Any) -> Any:
    every = (ingest, replay, harvest, standing_orders, report)
    steps: dict[str, Any] = {each.__name__: each for each in every}
    # A report only reads, so it need not wait for a long import.
    async with gateway.lock("report" if step == "report" else "learning"):
        return await steps[step](gateway, *arguments)


@dataclass
class Step(Work):
    """A step as a task, whose progress is the step's answer."""

    kind: str
    step: str

    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        await save(json.dumps(await perform(gateway, self.step)))


REPLAY, HARVEST = Step("replay", "replay"), Step("harvest", "harvest")
STANDING_ORDERS = Step(watch.TASK, "standing_orders")
WEEKLY_REPORT = Step("weekly-report", "report")
