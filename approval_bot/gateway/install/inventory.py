"""What is installed, whoever put it there, and what a new proposal resembles."""

import asyncio
import os
from pathlib import Path

from approval_bot.core import skill
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.naming import plain_name
from approval_bot.core.proposal import Draft, LookAlike, Status
from approval_bot.core.target import Target
from approval_bot.disk.files import read_regular
from approval_bot.gateway.context import Gateway
from approval_bot.store import genes, proposals, targets

_HEAD_BYTES = 40_000


async def skills(gateway: Gateway, target: Target, *, reread: bool = False) -> dict[str, str]:
    """Each skill's description, by folder. Only folders that are new or replaced are read."""
    rows = await targets.shelf(gateway.db, target.name)
    known = {name: description for name, description, _ in rows}
    inodes = {} if reread else {name: inode for name, _, inode in rows}
    found, present = await asyncio.to_thread(_look, target.skills_dir, inodes)
    if found or known.keys() - present:
        await targets.restock(gateway.db, target.name, found, known.keys() - present)
    known |= {name: description for name, description, _ in found}
    return {name: text for name, text in known.items() if name in present}


def _look(folder: Path, inodes: dict[str, str]) -> tuple[list[tuple[str, str, str]], set[str]]:
    try:
        with os.scandir(folder) as entries:
            now = {entry.name: str(entry.inode()) for entry in entries}
    except OSError:
        return [], set()
    new = [name for name, inode in now.items() if inodes.get(name) != inode and name.isprintable()]
    described = {name: _description(folder / name) for name in new}
    found = [(name, text, now[name]) for name, text in described.items() if text is not None]
    return found, now.keys() - {name for name, text in described.items() if text is None}


def _description(folder: Path) -> str | None:
    """None if it is not a skill."""
    try:
        head, _ = read_regular(folder / skill.MAIN, _HEAD_BYTES)
        whole_characters = head.decode(errors="ignore").encode()
        return skill.read(Bundle.of([File(skill.MAIN, whole_characters)])).description[:1024]
    except OSError:
        return None
    except Refused:
        return ""


async def look_alikes(gateway: Gateway, draft: Draft, on: list[Target]) -> tuple[LookAlike, ...]:
    if draft.kind not in ("skill", "gene"):
        return ()
    from approval_bot.core.review import similarity  # Loaded late, to keep the idle bot small.

    undecided = (Status.PENDING, Status.APPROVED, Status.REJECTED)
    rows = await proposals.to_compare(gateway.db, draft.kind, undecided, draft.key)
    known = [similarity.Known(*row) for row in rows]
    if draft.kind == "gene":
        live = [g for g in await genes.every(gateway.db) if g.in_force and g.key != draft.key]
        known += [similarity.Known(g.rule.text, g.rule.text, "installed", g.id) for g in live]
    else:
        shelved: dict[str, str] = {}
        for target in on:
            shelved |= await skills(gateway, target)
        shelved.pop(plain_name(draft.name), None)
        known += [similarity.Known(name, text, "installed") for name, text in shelved.items()]
    found = await asyncio.to_thread(similarity.look_alikes, draft.name, draft.summary, known)
    return tuple(LookAlike(f.known.name, f.known.state, f.known.ref, f.opposite) for f in found)
