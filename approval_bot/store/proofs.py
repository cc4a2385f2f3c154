"""What was installed on a target, with what is known of its loading."""

from dataclasses import dataclass
from datetime import datetime

from approval_bot.store.database import Database


@dataclass(frozen=True)
class Placed:
    proposal: str
    kind: str
    name: str
    hash: str
    target: str
    since: datetime
    loaded: bool | None
    note: str


async def placed(db: Database, target: str, kind: str) -> list[Placed]:
    """Oldest first, with those that a later install has replaced."""
    rows = await db.all(
        """SELECT id, name, hash, done_at, loaded, load_note
           FROM installs JOIN proposals ON id = proposal
           WHERE step = 'done' AND target = ? AND kind = ?
           ORDER BY done_at, proposals.rowid""",
        target,
        kind,
    )
    return [
        Placed(key, kind, name, content, target, datetime.fromisoformat(at), _known(loaded), note)
        for key, name, content, at, loaded, note in rows
    ]


def _known(loaded: int | None) -> bool | None:
    return None if loaded is None else bool(loaded)
