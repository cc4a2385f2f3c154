"""How much room rules have, and what their cards say of it."""

import json
from collections.abc import Sequence

from approval_bot.core import guard
from approval_bot.store import stale_views
from approval_bot.store.database import Database


async def budget(db: Database, setting: int) -> int:
    """A raise holds until the setting itself is changed."""
    raised = await db.value("SELECT raised_budget FROM home WHERE raised_from = ?", setting)
    return int(raised or setting)


async def raise_budget(db: Database, setting: int, characters: int) -> None:
    await db.run("UPDATE home SET raised_budget = ?, raised_from = ?", characters, setting)
    await stale_views.mark_genes(db)


async def rescope(db: Database, rule_kinds: Sequence[str]) -> None:
    """Projects' rules move to a hook or back, and their cards say where they go."""
    await db.run(
        """INSERT INTO changed SELECT id FROM proposals
           WHERE kind IN (SELECT value FROM json_each(?))
           AND project != '' AND status IN ('pending', 'installed')""",
        json.dumps(rule_kinds),
    )
    await stale_views.mark_genes(db)


async def on_cards(db: Database) -> dict[str, list[str]]:
    """By proposal, the ids of the rules that its card says have no room."""
    return {card: json.loads(rules) for card, rules in await db.all("SELECT * FROM crowded_cards")}


async def note_card(db: Database, proposal: str, rules: Sequence[str]) -> None:
    if not rules:
        await db.run("DELETE FROM crowded_cards WHERE proposal = ?", proposal)
        return
    sql = """INSERT INTO crowded_cards VALUES (?1, ?2)
             ON CONFLICT (proposal) DO UPDATE SET rules = ?2 WHERE rules != ?2"""
    await db.run(sql, proposal, json.dumps(rules))


async def waiting_on_cards(db: Database, rule_kinds: Sequence[str]) -> list[str]:
    """The pending rules whose cards have been posted."""
    sql = """SELECT id FROM proposals WHERE status = 'pending'
             AND kind IN (SELECT value FROM json_each(?)) AND id IN (SELECT proposal FROM outbox)"""
    return [proposal for (proposal,) in await db.all(sql, json.dumps(rule_kinds))]


async def failed_guards(db: Database) -> set[tuple[str, str]]:
    """Each guard, with a target whose host was found not to ask it."""
    sql = """SELECT proposal, target FROM installs JOIN proposals ON id = proposal
             WHERE loaded = 0 AND kind = ?"""
    return {(proposal, target) for proposal, target in await db.all(sql, guard.KIND)}
