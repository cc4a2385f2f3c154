"""Events, agent sessions' use of tools, and how far each source has been read."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from operator import attrgetter

from approval_bot.core.evidence.event import Call, Event, ToolUse
from approval_bot.core.evidence.pattern import Sighting
from approval_bot.store.database import Database, Row, moment

PAGE = 1000

_FIELDS = [field.name for field in fields(Event)]
_PLAIN = [name for name in _FIELDS if name not in ("fix", "inserted")]
_COLUMNS = ", ".join(_FIELDS)
_LEARNED_LATER = (
    *("context", "hint", "tool", "category", "project", "author"),
    *("arguments", "fix", "next_words", "set_aside"),
)
_ADD = f"""
    INSERT INTO events ({", ".join(_PLAIN)}, fix, inserted, stored_at)
    VALUES ({", ".join("?" * (len(_FIELDS) + 1))})
    ON CONFLICT (identity) DO UPDATE SET
        {", ".join(f"{n} = coalesce(nullif(excluded.{n}, ''), {n})" for n in _LEARNED_LATER)},
        inserted = iif(excluded.fix = '', inserted, excluded.inserted),
        heat = max(heat, excluded.heat),
        pattern = iif(excluded.set_aside IN ('', set_aside) AND excluded.hint IN ('', hint)
                      AND excluded.tool IN ('', tool) AND excluded.fix IN ('', fix),
                      pattern, NULL)"""
_IN = "IN (SELECT value FROM json_each(?))"


def _dump(calls: Sequence[Call]) -> str:
    return json.dumps([(call.tool, call.arguments) for call in calls]) if calls else ""


def _load(text: str) -> tuple[Call, ...]:
    return tuple(Call(*call) for call in json.loads(text)) if text else ()


def _event(row: Row) -> Event:
    values = dict(zip(_FIELDS, row, strict=False))
    values["at"] = datetime.fromisoformat(values["at"])
    values["fix"] = next(iter(_load(values["fix"])), None)
    values["inserted"] = _load(values["inserted"])
    return Event(**values)


async def add(db: Database, events: Sequence[Event], now: datetime) -> int:
    """Gives how many are new. One that is known takes whatever this sighting adds."""
    plain = attrgetter(*_PLAIN)
    rows = [(*plain(e), _dump([e.fix] if e.fix else ()), _dump(e.inserted), now) for e in events]
    newest = "SELECT coalesce(max(rowid), 0) FROM events"
    async with db.transaction():
        before = await db.value(newest)
        await db.run_many(_ADD, rows)
        return int(await db.value(newest) - before)


async def unplaced(db: Database) -> AsyncIterator[list[Event]]:
    """Pages of the events that are in no pattern, oldest first. The caller places each page."""
    sql = f"SELECT {_COLUMNS} FROM events WHERE pattern IS NULL ORDER BY at LIMIT {PAGE}"
    while rows := await db.all(sql):
        yield [_event(row) for row in rows]


async def placed_failures(db: Database) -> AsyncIterator[list[tuple[Event, str]]]:
    """Pages of the failures that are in a pattern, each with that pattern."""
    sql = f"""SELECT {_COLUMNS}, pattern, rowid FROM events
              WHERE rowid > ? AND +pattern NOT NULL AND type = 'error'
              ORDER BY rowid LIMIT {PAGE}"""
    after = 0
    while rows := await db.all(sql, after):
        yield [(_event(row), row["pattern"]) for row in rows]
        after = rows[-1]["rowid"]


async def place(db: Database, patterns: Iterable[tuple[str, str]]) -> None:
    """Takes pairs of a pattern and an event's identity."""
    await db.run_many("UPDATE events SET pattern = ? WHERE identity = ?", patterns)


async def listed(
    db: Database, pattern: str = "", limit: int = 0
) -> AsyncIterator[tuple[Event, str | None]]:
    """Events with their pattern, oldest first: all, or the latest `limit`."""
    where, values = ("WHERE pattern = ?", [pattern]) if pattern else ("", [])
    sql = f"SELECT rowid FROM events {where} ORDER BY at DESC, rowid DESC LIMIT ?"
    ids = [row[0] for row in reversed(await db.all(sql, *values, limit or -1))]
    for start in range(0, len(ids), PAGE):
        sql = f"SELECT {_COLUMNS}, pattern FROM events WHERE rowid {_IN} ORDER BY at, rowid"
        for row in await db.all(sql, json.dumps(ids[start : start + PAGE])):
            yield _event(row), row["pattern"]


async def evidence(db: Database, pattern: str, since: datetime, limit: int) -> list[Event]:
    """The latest events of a pattern, newest first. Those with a hint or a fix are kept first."""
    sql = f"""SELECT {_COLUMNS} FROM events WHERE pattern = ? AND at > ?
              ORDER BY hint = '', fix = '', at DESC LIMIT ?"""
    found = map(_event, await db.all(sql, pattern, since, limit))
    return sorted(found, key=attrgetter("at"), reverse=True)


async def sightings(db: Database, patterns: Sequence[str]) -> dict[str, list[Sighting]]:
    """For each pattern, in time order."""
    sql = f"""SELECT pattern, at, agent, session, heat, hint != '' FROM events
              WHERE pattern {_IN} ORDER BY pattern, at"""
    found = defaultdict(list)
    for pattern, at, agent, session, heat, hinted in await db.all(sql, json.dumps(patterns)):
        seen = Sighting(datetime.fromisoformat(at), sys.intern(agent), session, heat, hinted)
        found[pattern].append(seen)
    return found


async def tools_of(db: Database, patterns: Sequence[str]) -> set[str]:
    sql = f"SELECT DISTINCT tool FROM events WHERE pattern {_IN}"
    return {tool for (tool,) in await db.all(sql, json.dumps(patterns))}


async def breakdown(db: Database, since: datetime) -> list[Row]:
    """How many events there were by quarter of an hour, agent, source, type and pattern."""
    sql = """SELECT strftime('%s', at) / 900 * 900 AS moment, agent, source, type, pattern,
                 count(*) AS n
             FROM events WHERE at >= ? GROUP BY 1, 2, 3, 4, 5"""
    return await db.all(sql, since)


async def recount(db: Database) -> None:
    """Counting reads every event, so it is done at a replay and kept."""
    async with db.transaction():
        await db.run("DELETE FROM event_counts")
        await db.run(
            "INSERT INTO event_counts SELECT agent, type, count(*) FROM events GROUP BY 1, 2"
        )


async def by_agent(db: Database) -> dict[str, Counter[str]]:
    """How many events of each type each agent had at the last `recount`."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for agent, type_, number in await db.all("SELECT * FROM event_counts"):
        found[agent][type_] = number
    return found


async def add_uses(db: Database, uses: Iterable[ToolUse]) -> None:
    await db.run_many(
        """INSERT INTO tool_uses VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT (session, tool) DO UPDATE
           SET first = min(first, excluded.first), last = max(last, excluded.last)""",
        [(use.session, use.tool, use.agent, use.project, use.first, use.last) for use in uses],
    )


async def sessions(db: Database, since: datetime) -> list[Row]:
    """The `session`, `agent`, `project`, `began`, `last` and `tools` of those active since then.

    A session known only from its events has no tools.
    """
    sql = """
        SELECT session, min(agent) AS agent, max(project) AS project, min(first) AS began,
            max(last) AS last, json_group_array(tool) FILTER (WHERE tool NOT NULL) AS tools
        FROM (SELECT session, agent, project, first, last, tool FROM tool_uses UNION ALL
              SELECT session, agent, project, at, at, NULL FROM events WHERE session != '')
        GROUP BY session HAVING max(last) > ?"""
    return await db.all(sql, since)


async def extent(db: Database, agents: Sequence[str]) -> tuple[int, datetime | None]:
    """How many agent sessions of these agents have been read, and when the first began."""
    sql = f"""SELECT count(DISTINCT nullif(session, '')), min(at) FROM (
                  SELECT agent, session, at FROM events
                  UNION ALL SELECT agent, session, at FROM typed_messages
                  UNION ALL SELECT agent, session, first FROM tool_uses
              ) WHERE agent {_IN}"""
    ((sessions, since),) = await db.all(sql, json.dumps(agents))
    return sessions, moment(since)


async def cursors(db: Database) -> dict[str, str]:
    return await db.pairs("SELECT source, cursor FROM cursors")


async def to_read_again(db: Database) -> list[tuple[str, str]]:
    """The transcripts that an earlier release read, each with its agent's name."""
    sql = """SELECT source, json_extract(cursor, '$.reread_as') FROM cursors
             WHERE cursor LIKE '{"reread_as":%' """
    return [(source, agent) for source, agent in await db.all(sql)]


async def set_cursors(db: Database, cursors: Mapping[str, str]) -> None:
    await db.run_many("INSERT OR REPLACE INTO cursors VALUES (?, ?)", cursors.items())


async def prune(db: Database, before: datetime) -> int:
    """Drop what happened, and was read, before then. A page at a time, so that others can write."""
    sql = f"""DELETE FROM events WHERE rowid IN
              (SELECT rowid FROM events WHERE at < ? AND stored_at < ? LIMIT {PAGE})"""
    dropped = 0
    while page := await db.run(sql, before, before):
        dropped += page
    await db.run("DELETE FROM tool_uses WHERE last < ?", before)
    return dropped
