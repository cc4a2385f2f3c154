"""Which guards stand, and their backtests. A guard is a proposal's, or is carried by a rule's."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime

from approval_bot.core.guard import KIND, MAIN, RETIREMENT, Backtest, Guard
from approval_bot.core.proposal import Proposal
from approval_bot.core.review.warnings import Finding
from approval_bot.store import bundles, cards, genes
from approval_bot.store.database import Database

HOLDERS = (KIND, "gene")
"""A guard's own kind, and each that `holds_rule`. A skill's file of the same name is no guard."""
_HOLDS_ONE = f"""kind IN {HOLDERS}
    AND EXISTS (SELECT 1 FROM bundle_files WHERE bundle = proposals.hash AND path = '{MAIN}')"""


@dataclass(frozen=True)
class Standing:
    id: str
    guard: Guard
    project: str
    targets: tuple[str, ...]
    rule: str
    """The id of the rule that it enforces, if any. A guard that a rule carries has that id too."""


async def of(db: Database, proposal: str) -> Guard | None:
    content = await db.value(f"SELECT hash FROM proposals WHERE id = ? AND {_HOLDS_ONE}", proposal)
    return Guard.read(await bundles.get(db, content)) if content else None


async def standing(db: Database) -> list[Standing]:
    """Oldest first. A later guard for the same calls hides an earlier one until it is undone."""
    rows = await db.all(
        f"""SELECT id, kind, hash, project, subject,
                (SELECT json_group_array(target) FROM installs
                 WHERE proposal = proposals.id AND step IN ('waiting', 'done')) AS placed
            FROM proposals WHERE status IN ('approved', 'installed') AND {_HOLDS_ONE}
            ORDER BY decided_at, rowid"""
    )
    if not rows:
        return []
    rules = {gene.id for gene in await genes.in_force(db)}
    latest: dict[tuple[str, frozenset[str]], Standing] = {}
    for proposal, kind, content, project, subject, placed in rows:
        if kind == KIND or proposal in rules:
            guard, targets = Guard.read(await bundles.get(db, content)), tuple(json.loads(placed))
            one = Standing(proposal, guard, project, targets, subject if kind == KIND else proposal)
            key, reach = guard.key(project), frozenset(targets)
            latest = {at: old for at, old in latest.items() if at[0] != key or at[1] - reach}
            latest[key, reach] = one
    sql = "SELECT subject FROM proposals WHERE status IN ('approved', 'installed') AND kind = ?"
    retired = {subject for (subject,) in await db.all(sql, RETIREMENT)}
    return [one for one in latest.values() if one.id not in retired]


async def find_standing(db: Database, proposal_id: str) -> Standing | None:
    return next((one for one in await standing(db) if one.id == proposal_id), None)


async def open_to_change(db: Database) -> list[str]:
    """The proposals with a guard whose cards can still say something new."""
    sql = f"SELECT id FROM proposals WHERE status IN ('pending', 'installed') AND {_HOLDS_ONE}"
    return [proposal for (proposal,) in await db.all(sql)]


async def untried(db: Database) -> list[str]:
    rows = await db.all(
        f"""SELECT id FROM proposals WHERE status IN ('pending', 'approved', 'installed')
            AND {_HOLDS_ONE} AND (id, project) NOT IN (SELECT proposal, project FROM backtests)"""
    )
    return [proposal for (proposal,) in rows]


async def backtest(db: Database, proposal: Proposal) -> Backtest | str | None:
    """Its result, or why there is none, or None while it is owed."""
    sql = "SELECT * FROM backtests WHERE proposal = ? AND project = ?"
    if (row := await db.one(sql, proposal.id, proposal.project)) is None:
        return None
    _, calls, caught, wrongly_stopped, examples, problem, _ = row
    return str(problem) or Backtest(calls, caught, wrongly_stopped, tuple(json.loads(examples)))


async def save_backtest(db: Database, proposal: Proposal, result: Backtest | str) -> None:
    found, problem = (Backtest(), result) if isinstance(result, str) else (result, "")
    await db.run(
        "INSERT OR REPLACE INTO backtests VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(proposal.id, found.calls, found.caught, found.wrongly_stopped),
        *(json.dumps(found.examples), problem, proposal.project),
    )


async def set_warning(db: Database, proposal: str, rule: str, reason: str) -> None:
    """In place of any earlier one of this rule. With no reason there is none."""
    known = json.loads(await db.value("SELECT warnings FROM proposals WHERE id = ?", proposal))
    warnings = [warning for warning in known if warning["rule"] != rule]
    if reason:
        warnings.append(asdict(Finding(rule, MAIN, 0, reason)))
    await db.run("UPDATE proposals SET warnings = ? WHERE id = ?", json.dumps(warnings), proposal)


async def release_card(db: Database, proposal: str, now: datetime) -> None:
    """A guard's card waits for its backtest, and no longer."""
    sql = """UPDATE proposals SET card_due = ? WHERE id = ? AND kind = ?
             AND card_due IS NOT NULL AND coalesce(snoozed_until, '') <= ?"""
    await db.run(sql, cards.AT_ONCE, proposal, KIND, now)
