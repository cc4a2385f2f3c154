"""What is installed, whoever put it there."""

import asyncio
from dataclasses import replace
from pathlib import Path

from approval_bot.core import skill
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.naming import is_id, plain_name
from approval_bot.core.proposal import Installed
from approval_bot.core.target import Target
from approval_bot.disk import skill_folders
from approval_bot.disk.files import read_regular
from approval_bot.gateway.context import Gateway
from approval_bot.store import former_keys, proposals, targets

_HEAD_BYTES = 40_000


async def everything(gateway: Gateway) -> list[Installed]:
    """With the targets that are still connected. What has none comes back when one of them does."""
    connected = await gateway.connected()
    return [
        replace(item, targets=tuple(name for name in item.targets if name in connected))
        for item in await _on_record(gateway)
    ]


async def _on_record(gateway: Gateway) -> list[Installed]:
    kinds = gateway.features.kinds.values()
    return [item for kind in kinds for item in await kind.installed(gateway)]


async def find(gateway: Gateway, word: str) -> Installed:
    """By a skill's name, or by a proposal's id."""
    word = word.strip().lower()
    proposal = await proposals.get(gateway.db, word) if is_id(word) else None
    kinds = gateway.features.kinds
    name = (proposal and kinds[proposal.kind].goes_by(proposal.name)) or plain_name(word)
    names = {name, plain_name((await former_keys.folders(gateway.db)).get(name, name))} - {""}
    for item in await _on_record(gateway):
        if item.id == word or kinds[item.kind].goes_by(item.name) in names:
            return item
    raise Refused(f"Nothing named {word[:80]!r} is installed.", "List what is installed.")


async def skills(gateway: Gateway, target: Target, *, reread: bool = False) -> dict[str, str]:
    """Each skill's description, by folder. Only folders that are new or replaced are read."""
    rows = await targets.skills_seen(gateway.db, target.name)
    known = {name: description for name, description, _ in rows}
    inodes = {} if reread else {name: inode for name, _, inode in rows}
    found, present = await asyncio.to_thread(_look, target, inodes)
    if found or known.keys() - present:
        await targets.note_skills(gateway.db, target.name, found, known.keys() - present)
    known |= {name: description for name, description, _ in found}
    return {name: text for name, text in known.items() if name in present}


def _look(target: Target, inodes: dict[str, str]) -> tuple[list[tuple[str, str, str]], set[str]]:
    # Of two folders with one name, an update goes to the first.
    try:
        entries = {entry.name: entry for entry in reversed(skill_folders.on(target))}
    except OSError:
        return [], set()
    now = {name: str(entry.inode()) for name, entry in entries.items()}
    new = [name for name, inode in now.items() if inodes.get(name) != inode and name.isprintable()]
    described = {name: _description(Path(entries[name])) for name in new}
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
