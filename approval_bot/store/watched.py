"""What each skill folder and genes block should hold, and the changes made outside the gate."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from datetime import datetime
from pathlib import Path

from approval_bot.core.bundle import Bundle
from approval_bot.store import bundles
from approval_bot.store.database import Database

_WITHIN = "(path = ?1 OR path >= ?1 || '/' AND path < ?1 || '0')"


@dataclass(frozen=True)
class Watched:
    accepted: str | None = None
    seen: str | None = None
    stamp: str = ""


@dataclass(frozen=True)
class Drift:
    id: str
    notice: str
    target: str
    path: str
    is_block: bool
    before: str | None
    after: str | None
    at: datetime
    outcome: str = ""


async def within(db: Database, roots: Iterable[Path]) -> dict[str, Watched]:
    return {
        path: Watched(*rest)
        for root in roots
        for path, *rest in await db.all(f"SELECT * FROM watched WHERE {_WITHIN}", str(root))
    }


async def put(db: Database, path: str, state: Watched) -> None:
    if state.accepted or state.seen or state.stamp:
        await db.run("INSERT OR REPLACE INTO watched VALUES (?, ?, ?, ?)", path, *astuple(state))
    else:
        await db.run("DELETE FROM watched WHERE path = ?", path)


async def accept(db: Database, path: Path, content_hash: str | None) -> None:
    """We put this there ourselves."""
    await put(db, str(path), Watched(content_hash, content_hash))


async def accept_bundle(db: Database, path: Path, bundle: Bundle | None) -> None:
    await accept(db, path, await bundles.keep(db, bundle))


async def has_baseline(db: Database, root: Path) -> bool:
    return bool(await db.value("SELECT 1 FROM baselines WHERE root = ?", str(root)))


async def mark_baseline(db: Database, root: Path) -> None:
    await db.run("INSERT OR IGNORE INTO baselines VALUES (?)", str(root))


async def forget(db: Database, root: Path) -> None:
    """Stop watching it, so that the next contact is a first one."""
    async with db.transaction():
        await db.run(f"DELETE FROM watched WHERE {_WITHIN}", str(root))
        await db.run("DELETE FROM baselines WHERE root = ?", str(root))


async def _drifts(db: Database, clause: str, *values: object) -> list[Drift]:
    rows = await db.all(f"SELECT * FROM drifts WHERE {clause} ORDER BY rowid", *values)
    return [Drift(**{**row, "at": datetime.fromisoformat(row["at"])}) for row in rows]


async def open_drifts(db: Database) -> list[Drift]:
    return await _drifts(db, "outcome = ''")


async def drifts_named(db: Database, name: str) -> list[Drift]:
    """One change by its id, or all of a message by the message's."""
    return await _drifts(db, "id = ?1 OR notice = ?1", name)


async def add_drift(db: Database, drift: Drift) -> None:
    await db.run("INSERT INTO drifts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *astuple(drift))


async def close_drift(db: Database, drift: Drift, outcome: str) -> None:
    await db.run("UPDATE drifts SET outcome = ? WHERE id = ? AND outcome = ''", outcome, drift.id)


async def notices_since(db: Database, since: datetime) -> int:
    return int(await db.value("SELECT count(DISTINCT notice) FROM drifts WHERE at > ?", since))
