"""The first job: put every event in a pattern, and give every pattern a verdict."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from approval_bot.core.evidence.event import Event
from approval_bot.core.evidence.pattern import Pattern, Thresholds
from approval_bot.features.learning.catalogue import failure_class
from approval_bot.features.learning.patterns.grouping import Grouper, Placement, title
from approval_bot.features.learning.patterns.verdicts import judge
from approval_bot.store import events, home, patterns
from approval_bot.store.database import Database

# New events that are this many, and reach this far back, are an import rather than a day's work.
HISTORY_EVENTS = 20
HISTORY_AGE = timedelta(days=14)
PAGE = 500
RULES = 5
"""Raised when the code groups failures differently, so that stored ones are placed again."""


async def replay(db: Database, limits: Thresholds, now: datetime) -> list[Pattern]:
    known = {pattern.id: pattern for pattern in await patterns.every(db)}
    ordinary = await _group(db, known, now)
    judged = await _judge(db, list(known.values()), ordinary, limits, now)
    changed = [pattern for pattern in judged if pattern != known[pattern.id]]
    for start in range(0, len(changed), PAGE):
        await patterns.save(db, changed[start : start + PAGE])
    await patterns.drop_empty(db)
    return judged


async def _group(db: Database, known: dict[str, Pattern], now: datetime) -> dict[str, str]:
    """Gives the patterns that are noise while they are rare."""
    grouper = Grouper(await patterns.shapes(db))
    if await home.catalogue_edition(db) != (edition := f"{failure_class.edition()}.{RULES}"):
        async for failures in events.placed_failures(db):
            await _place(db, grouper, known, failures)
        await home.set_catalogue_edition(db, edition)
    placed, oldest = 0, now
    async for page in events.unplaced(db):
        await _place(db, grouper, known, [(event, "") for event in page])
        placed, oldest = placed + len(page), min(oldest, page[0].at)
    if placed >= HISTORY_EVENTS and oldest < now - HISTORY_AGE:
        await home.set_imported_history(db, home.ImportedHistory(placed, oldest))
    return grouper.ordinary()


async def _place(
    db: Database, grouper: Grouper, known: dict[str, Pattern], page: list[tuple[Event, str]]
) -> None:
    """Takes events, each with the pattern that it was in, if any."""
    grouper.survey(event for event, _ in page)
    placements = [grouper.place(event, formerly) for event, formerly in page]
    changed = {}
    for placement in placements:
        pattern = _with(known.get(placement.pattern), placement)
        if pattern is not known.get(pattern.id):
            known[pattern.id] = changed[pattern.id] = pattern
    moves = {(p.pattern, p.formerly) for p in placements if p.formerly not in ("", p.pattern)}
    async with db.transaction():
        await patterns.save(db, changed.values())
        await patterns.add_shapes(db, grouper.take_fresh())
        await patterns.hand_down(db, sorted(moves))
        await events.place(db, [(each.pattern, each.event.identity) for each in placements])


def _with(pattern: Pattern | None, placement: Placement) -> Pattern:
    """The pattern once this event is in it. The first event names it."""
    event = placement.event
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
    if placement.by_cause and pattern.noise:
        return replace(pattern, noise="", title=title(event))
    if event.category and not pattern.category:
        return replace(pattern, category=event.category.casefold())
    return pattern


async def _judge(
    db: Database,
    every: list[Pattern],
    ordinary: Mapping[str, str],
    limits: Thresholds,
    now: datetime,
) -> list[Pattern]:
    # A category's patterns are judged together; the rest a page at a time, to bound memory.
    alone = [pattern for pattern in every if not pattern.category]
    pages = [alone[start : start + PAGE // 5] for start in range(0, len(alone), PAGE // 5)]
    judged: list[Pattern] = []
    for page in (*pages, [pattern for pattern in every if pattern.category]):
        seen = await events.sightings(db, [pattern.id for pattern in page])
        sighted = ((pattern, seen.get(pattern.id, ())) for pattern in page)
        judged += judge(sighted, ordinary, limits, now)
    return judged
