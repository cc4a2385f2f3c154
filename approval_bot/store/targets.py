"""Named targets, and the skills that each one's directory holds."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from approval_bot.core.target import Target
from approval_bot.store.database import Database, Row


async def named(db: Database) -> list[Target]:
    """In the order in which they were added."""
    return [
        Target(
            name, Path(skills), Path(boot), tuple(json.loads(agents)), host, project, json.loads(o)
        )
        for name, skills, boot, agents, host, project, o in await db.all(
            "SELECT * FROM targets ORDER BY rowid"
        )
    ]


async def save(db: Database, target: Target) -> None:
    await db.run(
        """INSERT INTO targets VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE SET
           (skills_dir, boot_file, agents, host, project, options) = (excluded.skills_dir,
           excluded.boot_file, excluded.agents, excluded.host, excluded.project,
           excluded.options)""",
        *(target.name, str(target.skills_dir), str(target.boot_file), json.dumps(target.agents)),
        *(target.host, target.project, json.dumps(target.options)),
    )


async def remove(db: Database, name: str) -> None:
    async with db.transaction():
        await db.run("DELETE FROM targets WHERE name = ?", name)
        await db.run("DELETE FROM shelf WHERE target = ?", name)


async def shelf(db: Database, target: str) -> list[Row]:
    """The name, description and inode of each skill."""
    return await db.all("SELECT name, description, inode FROM shelf WHERE target = ?", target)


async def restock(
    db: Database, target: str, found: Iterable[Sequence[str]], gone: Iterable[str]
) -> None:
    async with db.transaction():
        await db.run_many(
            "INSERT OR REPLACE INTO shelf VALUES (?, ?, ?, ?)", [(target, *row) for row in found]
        )
        await db.run_many(
            "DELETE FROM shelf WHERE target = ? AND name = ?", [(target, name) for name in gone]
        )
