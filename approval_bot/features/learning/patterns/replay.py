"""The first job: put every event in a pattern, and give every pattern a verdict."""

from dataclasses import replace
from datetime import datetime, timedelta

from approval_bot.core.evidence.event import Event
from approval_bot.core.evidence.pattern import Pattern, Thresholds
from approval_bot.features.learning.patterns.grouping import Grouper, Placement, title
from approval_bot.features.learning.patterns.verdicts import judge
from approval_bot.store import events, home, patterns
from approval_bot.store.database import Database

# New events that are this many, and reach this far back, are an import rather than a day's work.
HISTORY_EVENTS = 20
HISTORY_AGE = timedelta(days=14)
PAGE = 500


async def replay(db: Database, limits: Thresholds, now: datetime) -> list[Pattern]:
    known = {pattern.id: pattern for pattern in await patterns.every(db)}
    await _group(db, known, now)
    judged = await _judge(db, list(known.values()), limits, now)
    changed = [pattern for pattern in judged if pattern != known[pattern.id]]
    for start in range(0, len(changed), PAGE):
        await patterns.save(db, changed[start : start + PAGE])
    await patterns.drop_empty(db)
    return judged


async def _group(db: Database, known: dict[str, Pattern], now: datetime) -> None:
    grouper = Grouper(await patterns.shapes(db))
    placed, oldest = 0, now
    async for page in events.unplaced(db):
        placements = [grouper.place(event) for event in page]
        changed = {}
        for event, placement in zip(page, placements, strict=True):
            pattern = _with(known.get(placement.pattern), event, placement)
            if pattern is not known.get(pattern.id):
                known[pattern.id] = changed[pattern.id] = pattern
        async with db.transaction():
            await patterns.save(db, changed.values())
            await patterns.add_shapes(db, grouper.take_fresh())
            pairs = zip(placements, page, strict=True)
            await events.place(db, [(place.pattern, event.identity) for place, event in pairs])
        placed, oldest = placed + len(page), min(oldest, page[0].at)
    if placed >= HISTORY_EVENTS and oldest < now - HISTORY_AGE:
        await home.set_imported_history(db, home.ImportedHistory(placed, oldest))


def _with(pattern: Pattern | None, event: Event, placement: Placement) -> Pattern:
    """The pattern once this event is in it. The first event names it."""
    if pattern is None:
        return Pattern(
            id=placement.pattern,
            type=event.type,
            source=event.source,
            title=title(event),
            tool=event.tool,
            category=event.category.casefold(),
            noise=placement.noise,
            first_seen=event.at,
            last_seen=event.at,
        )
    if event.category and not pattern.category:
        return replace(pattern, category=event.category.casefold())
    return pattern


async def _judge(
    db: Database, every: list[Pattern], limits: Thresholds, now: datetime
) -> list[Pattern]:
    # A category's patterns are judged together; the rest a page at a time, to bound memory.
    alone = [pattern for pattern in every if not pattern.category]
    pages = [alone[start : start + PAGE // 5] for start in range(0, len(alone), PAGE // 5)]
    judged: list[Pattern] = []
    for page in (*pages, [pattern for pattern in every if pattern.category]):
        seen = await events.sightings(db, [pattern.id for pattern in page])
        judged += judge(((pattern, seen.get(pattern.id, ())) for pattern in page), limits, now)
    return judged
