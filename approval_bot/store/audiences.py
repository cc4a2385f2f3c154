"""What the approver has said about who gets things."""

import json
from collections.abc import Iterable

from approval_bot.core.target import Audience
from approval_bot.store.database import Database

ANYONE = ""
_RECENT = 2000


def _dump(targets: Iterable[str]) -> str:
    return json.dumps(sorted(targets))


async def redirection(db: Database, key: str) -> tuple[Audience, Audience] | None:
    """Whom it was first meant for, and whom the approver chose."""
    row = await db.one("SELECT * FROM redirections WHERE key = ?", key)
    if row is None:
        return None
    asked = Audience(frozenset(json.loads(row["asked_targets"])), row["asked_project"])
    return asked, Audience(frozenset(json.loads(row["targets"])), row["project"])


async def redirect(db: Database, key: str, old: Audience, new: Audience) -> None:
    await db.run(
        """INSERT INTO redirections VALUES (?1, ?2, ?3, ?4, ?5)
           ON CONFLICT (key) DO UPDATE SET targets = ?4, project = ?5""",
        *(key, _dump(old.targets), old.project, _dump(new.targets), new.project),
    )


async def forget_redirection(db: Database, key: str) -> None:
    await db.run("DELETE FROM redirections WHERE key = ?", key)


async def defaults(db: Database) -> dict[str, frozenset[str]]:
    """By proposer."""
    rows = await db.all("SELECT proposer, targets FROM default_targets")
    return {proposer: frozenset(json.loads(targets)) for proposer, targets in rows}


async def set_default(db: Database, proposer: str, targets: Iterable[str]) -> None:
    await db.run("INSERT OR REPLACE INTO default_targets VALUES (?, ?)", proposer, _dump(targets))


async def recent_projects(db: Database) -> list[str]:
    """Those that agents worked or proposed in lately, the latest first."""
    rows = await db.all(
        """SELECT project FROM (
               SELECT * FROM (SELECT project, at FROM events ORDER BY at DESC LIMIT ?1) UNION ALL
               SELECT * FROM (SELECT project, created_at FROM proposals
                              ORDER BY rowid DESC LIMIT ?1)
           ) WHERE project != '' GROUP BY project ORDER BY max(at) DESC""",
        _RECENT,
    )
    return [project for (project,) in rows]
