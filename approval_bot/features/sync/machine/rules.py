"""The files from which agents and hooks here learn the approved rules and guards."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from approval_bot.capture.approved import view
from approval_bot.core.target import Target
from approval_bot.disk import snapshots
from approval_bot.disk.files import write_whole
from approval_bot.disk.inbox import Inbox
from approval_bot.features.sync.exchange import Shipment
from approval_bot.gateway.install import gene_files
from approval_bot.hosts.documents import contents


def write_block(place: Target, block: str) -> str:
    """Gives what was done, if anything. The rest of the file stays as it is."""
    if snapshots.read_block(place.boot_file) == snapshots.as_block(block):
        return ""
    gene_files.put_block(place.boot_file, block)
    return f"Wrote the rules in {place.boot_file}."


def write_for_hooks(inbox: Inbox, shipped: Sequence[tuple[Target, Shipment]]) -> str:
    """Hooks know an agent by its name on this machine, and not by the token's."""
    put_only(inbox.boot, ".md", {place.agents[0]: shipment.block for place, shipment in shipped})
    parts: dict[str, list[dict[str, Any]]] = {}
    for place, shipment in shipped:
        for name, entries in shipment.hooks.items():
            parts.setdefault(name, []).extend(one | {"agents": place.agents} for one in entries)
    text = json.dumps(parts, ensure_ascii=False) if parts else ""
    changed = put(Path(view.path_in(str(inbox.folder))), text)
    return "Wrote the guards and projects' rules." if changed else ""


def put_only(folder: Path, suffix: str, texts: Mapping[str, str]) -> None:
    """A file for each name. Those of places that are gone are removed."""
    for name in {*texts, *(file.stem for file in folder.glob(f"*{suffix}"))}:
        put(folder / f"{name}{suffix}", texts.get(name, ""))


def put(file: Path, text: str) -> bool:
    """Whether it had to be written. No text means no file."""
    if (contents(file) or b"") == text.encode():
        return False
    if text:
        write_whole(file, text.encode())
    else:
        file.unlink()
    return True
