"""Patterns, what harvest made of them, and the rules that are meant to stop them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from datetime import datetime

from approval_bot.core.evidence.pattern import Outcome, Pattern, Resolution, Shape, Tally
from approval_bot.store.database import Database, Row, moment


def _pattern(row: Row) -> Pattern:
    values = dict(row)
    agents, total, recent = json.loads(values.pop("counts"))
    values |= {name: datetime.fromisoformat(row[name]) for name in ("first_seen", "last_seen")}
    return Pattern(**values, agents=tuple(agents), total=Tally(*total), recent=Tally(*recent))


def _row(p: Pattern) -> tuple[object, ...]:
    counts = json.dumps((p.agents, astuple(p.total), astuple(p.recent)))
    about = (p.id, p.type, p.source, p.title, p.tool, p.category, p.noise)
    return (*about, p.first_seen, p.last_seen, counts, p.verdict, p.why)


async def save(db: Database, patterns: Iterable[Pattern]) -> None:
    sql = f"INSERT OR REPLACE INTO patterns VALUES ({', '.join('?' * 12)})"
    await db.run_many(sql, map(_row, patterns))


async def every(db: Database) -> list[Pattern]:
    return [_pattern(row) for row in await db.all("SELECT * FROM patterns ORDER BY id")]


async def several(db: Database, ids: Sequence[str]) -> list[Pattern]:
    sql = "SELECT * FROM patterns WHERE id IN (SELECT value FROM json_each(?))"
    return [_pattern(row) for row in await db.all(sql, json.dumps(ids))]


async def with_verdict(db: Database, verdict: str) -> list[Pattern]:
    rows = await db.all("SELECT * FROM patterns WHERE verdict = ? ORDER BY id", verdict)
    return [_pattern(row) for row in rows]


async def verdicts(db: Database) -> set[str]:
    return {verdict for (verdict,) in await db.all("SELECT DISTINCT verdict FROM patterns")}


async def exist(db: Database) -> bool:
    """Whether there is anything to judge: a pattern, an event that is in none, or a message."""
    sql = """SELECT 1 FROM patterns UNION ALL SELECT 1 FROM events
             UNION ALL SELECT 1 FROM typed_messages LIMIT 1"""
    return bool(await db.value(sql))


async def shapes(db: Database) -> list[Shape]:
    return [Shape(*row) for row in await db.all("SELECT * FROM shapes ORDER BY rowid")]


async def add_shapes(db: Database, found: Iterable[Shape]) -> None:
    await db.run_many("INSERT OR REPLACE INTO shapes VALUES (?, ?, ?, ?)", found)


async def drop_empty(db: Database) -> None:
    """Forget patterns that have no events left, but not those that anything was decided about."""
    empty = """FROM patterns WHERE NOT EXISTS (SELECT 1 FROM events WHERE pattern = id)
               AND id NOT IN (SELECT pattern FROM resolutions)
               AND id NOT IN (SELECT pattern FROM rule_patterns)"""
    async with db.transaction():
        await db.run(f"DELETE FROM opinions WHERE subject IN (SELECT id {empty})")
        if await db.run(f"DELETE {empty}"):
            await db.run(
                "DELETE FROM shapes WHERE pattern NOT IN (SELECT id FROM patterns UNION SELECT '')"
            )


async def hand_down(db: Database, moves: Iterable[tuple[str, str]]) -> None:
    """Takes pairs of an heir and a former pattern, whose rules and dismissal then hold for both."""
    pairs = list(moves)
    await db.run_many(
        "INSERT OR IGNORE INTO rule_patterns SELECT key, ? FROM rule_patterns WHERE pattern = ?",
        pairs,
    )
    await db.run_many(
        """INSERT INTO resolutions SELECT ?, outcome, why, at, asked_at FROM resolutions
           WHERE pattern = ? ON CONFLICT (pattern) DO UPDATE
           SET outcome = excluded.outcome, why = excluded.why, at = excluded.at
           WHERE excluded.outcome = 'dismissed'""",
        pairs,
    )


async def resolutions(db: Database) -> dict[str, Resolution]:
    return {
        pattern: Resolution(
            pattern, Outcome(outcome), why, datetime.fromisoformat(at), moment(asked)
        )
        for pattern, outcome, why, at, asked in await db.all("SELECT * FROM resolutions")
    }


async def resolve(db: Database, pattern: str, outcome: Outcome, why: str, now: datetime) -> bool:
    """Whether that is news. A dismissal is for good."""
    sql = """INSERT INTO resolutions VALUES (?, ?, ?, ?, NULL) ON CONFLICT (pattern) DO UPDATE
             SET outcome = excluded.outcome, why = excluded.why, at = excluded.at
             WHERE outcome != 'dismissed' AND (outcome, why) != (excluded.outcome, excluded.why)"""
    return bool(await db.run(sql, pattern, outcome, why, now))


async def mark_asked(db: Database, pattern: str, now: datetime) -> None:
    await db.run("UPDATE resolutions SET asked_at = ? WHERE pattern = ?", now, pattern)


async def proposed_since(db: Database, route: str, since: datetime) -> int:
    sql = "SELECT count(DISTINCT key) FROM proposals WHERE route = ? AND created_at > ?"
    return int(await db.value(sql, route, since))


async def link(db: Database, key: str, pattern: str) -> None:
    await db.run("INSERT OR IGNORE INTO rule_patterns VALUES (?, ?)", key, pattern)


async def links(db: Database) -> dict[str, list[str]]:
    """The patterns of each rule, by the rule's key."""
    found = defaultdict(list)
    for key, pattern in await db.all("SELECT * FROM rule_patterns"):
        found[key].append(pattern)
    return dict(found)


async def exposures(
    db: Database, proposal: str, had_it: bool, now: datetime
) -> list[tuple[datetime, bool]]:
    """Record a look at a rule, and give each stretch of time by its end. The past stands."""
    sql = "SELECT until, had_it FROM exposures WHERE proposal = ? AND until <= ? ORDER BY until"
    async with db.transaction():
        rows = await db.all(sql, proposal, now)
        stretches = [(datetime.fromisoformat(until), bool(had)) for until, had in rows]
        if stretches and stretches[-1][1] == had_it:
            stretches.pop()
        if not stretches or stretches[-1][0] < now.replace(microsecond=0):
            stretches.append((now, had_it))
        await db.run("DELETE FROM exposures WHERE proposal = ?", proposal)
        values = [(proposal, *stretch) for stretch in stretches]
        await db.run_many("INSERT INTO exposures VALUES (?, ?, ?)", values)
    return stretches


async def prune_exposures(db: Database, before: datetime) -> None:
    await db.run("DELETE FROM exposures WHERE until < ?", before)
