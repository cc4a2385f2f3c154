"""What each watched place should hold, and what it held at the last look."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from datetime import datetime
from pathlib import Path

from approval_bot.core.bundle import Bundle
from approval_bot.disk.files import true_name
from approval_bot.store import bundles, drifts
from approval_bot.store.database import Database

PARTIAL = "partial"
"""The stamp of a folder of which an earlier release kept only SKILL.md."""
_WITHIN = "path = ?1 OR path >= ?1 || '/' AND path < ?1 || '0'"


@dataclass(frozen=True)
class Watched:
    accepted: str | None = None
    seen: str | None = None
    stamp: str = ""


async def stamps(db: Database) -> dict[str, str | None]:
    """None where something was seen but has no stamp yet, which no stamp on disk can equal."""
    sql = "SELECT path, CASE WHEN stamp != '' OR seen IS NULL THEN stamp END FROM watched"
    return dict(map(tuple, await db.all(sql)))


async def unsettled(db: Database) -> dict[str, Watched]:
    """Those that hold something else than was accepted."""
    rows = await db.all("SELECT * FROM watched WHERE seen IS NOT accepted")
    return {path: Watched(*rest) for path, *rest in rows}


async def get(db: Database, path: str) -> Watched | None:
    row = await db.one("SELECT accepted, seen, stamp FROM watched WHERE path = ?", path)
    return Watched(*row) if row else None


async def within(db: Database, roots: Iterable[Path]) -> dict[str, Watched]:
    """Each is stored under its true name, and given here as it is reached from its root."""
    return {
        f"{root}{path.removeprefix(name)}": Watched(*rest)
        for root in roots
        for name in dict.fromkeys((str(root), os.path.realpath(root)))
        for path, *rest in await db.all(f"SELECT * FROM watched WHERE {_WITHIN}", name)
    }


async def put(db: Database, path: str, state: Watched) -> None:
    if state.accepted or state.seen or state.stamp:
        await db.run("INSERT OR REPLACE INTO watched VALUES (?, ?, ?, ?)", path, *astuple(state))
    else:
        await db.run("DELETE FROM watched WHERE path = ?", path)


async def stamp(db: Database, states: Mapping[str, Watched]) -> None:
    """Those that have no stamp yet, and still hold what was seen."""
    sql = "UPDATE watched SET stamp = ? WHERE path = ? AND seen IS ? AND stamp = ''"
    await db.run_many(sql, [(state.stamp, path, state.seen) for path, state in states.items()])


async def accept(db: Database, path: Path, content_hash: str | None, stamp: str = "") -> None:
    """We put this there ourselves. With its `stamp`, it need not be read again."""
    await put(db, true_name(path), Watched(content_hash, content_hash, stamp))


async def accept_bundle(db: Database, path: Path, bundle: Bundle | None) -> None:
    await accept(db, path, await bundles.keep(db, bundle))


async def discard_copy(db: Database, content_hash: str | None) -> None:
    """Unless anything else holds the same bytes."""
    needed = """SELECT 1 FROM watched WHERE ?1 IN (accepted, seen)
                UNION ALL SELECT 1 FROM watched_blocks WHERE ?1 IN (accepted, seen)
                UNION ALL SELECT 1 FROM git_changes WHERE bundle = ?1
                UNION ALL SELECT 1 FROM drifts WHERE ?1 IN (before, after)
                UNION ALL SELECT 1 FROM proposals WHERE hash = ?1
                UNION ALL SELECT 1 FROM installs WHERE base = ?1"""
    if content_hash and not await db.value(needed, content_hash):
        blobs = await db.all("SELECT blob FROM bundle_files WHERE bundle = ?", content_hash)
        await db.run("DELETE FROM bundle_files WHERE bundle = ?", content_hash)
        await db.run_many(
            """DELETE FROM blobs WHERE hash = ?1
               AND NOT EXISTS (SELECT 1 FROM bundle_files WHERE blob = ?1)""",
            list(map(tuple, blobs)),
        )


async def rename(db: Database, old: str, new: str) -> None:
    """What is already known under the new name wins."""
    async with db.transaction():
        await db.run("UPDATE OR IGNORE watched SET path = ? WHERE path = ?", new, old)
        await db.run("DELETE FROM watched WHERE path = ?", old)
        await db.run("UPDATE drifts SET path = ? WHERE path = ?", new, old)


async def blocks(db: Database) -> dict[str, Watched]:
    return {path: Watched(*rest) for path, *rest in await db.all("SELECT * FROM watched_blocks")}


async def put_block(db: Database, path: str, state: Watched) -> None:
    await db.run("INSERT OR REPLACE INTO watched_blocks VALUES (?, ?, ?, ?)", path, *astuple(state))


async def forget_block(db: Database, path: str) -> None:
    await db.run("DELETE FROM watched_blocks WHERE path = ?", path)


async def baselines(db: Database) -> set[str]:
    """The places that have been looked at, so that anything new in one is a change."""
    return {root for (root,) in await db.all("SELECT root FROM baselines")}


async def move_baselines(db: Database, gone: Iterable[str], new: Iterable[str]) -> None:
    await db.run_many("DELETE FROM baselines WHERE root = ?", [(root,) for root in gone])
    await db.run_many("INSERT OR IGNORE INTO baselines VALUES (?)", [(root,) for root in new])


async def projects(db: Database) -> list[tuple[str, str]]:
    """Pairs of an agent and a folder in which it has worked."""
    return [(agent, folder) for agent, folder in await db.all("SELECT * FROM watched_projects")]


async def note_projects(db: Database, since: datetime) -> None:
    rows = await db.all(
        """SELECT agent, project FROM events WHERE at > ?1 AND project GLOB '/*'
           UNION SELECT agent, project FROM tool_uses WHERE last > ?1 AND project GLOB '/*'
           EXCEPT SELECT agent, folder FROM watched_projects""",
        since,
    )
    if rows:
        sql = "INSERT OR IGNORE INTO watched_projects VALUES (?, ?)"
        await db.run_many(sql, list(map(tuple, rows)))


async def open_drifts(db: Database) -> list[drifts.Drift]:
    """The undecided changes that can bear on what loads."""
    return [one for one in await drifts.waiting(db) if not one.is_memory]
