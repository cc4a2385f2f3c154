"""Codex notes in its config.toml each hook that its user trusts, by the hook's place."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.hosts import our_entries
from approval_bot.hosts.documents import Document, contents, dig

_TABLE = re.compile(r"(?:^\r?\n)?^\[hooks\.state\b.*\n(?:[ \t]*\w.*\n?)*", re.MULTILINE)


def without_ours(state: Path) -> dict[Path, bytes]:
    """Nothing, if there is no such note or if taking it out would change anything else."""
    config = state / "config.toml"
    try:
        ours = set(_places_of_ours(state / "hooks.json"))
        text = (contents(config) or b"").decode()
        notes, rest = _read(text)
        theirs = {key: note for key, note in notes.items() if _place(key) not in ours}

        def unless_ours(table: re.Match[str]) -> str:
            held, _ = _read(table[0])
            return table[0] if (held.keys() & theirs if held else theirs) else ""

        left = _TABLE.sub(unless_ours, text)
        return {config: left.encode()} if theirs != notes and _read(left) == (theirs, rest) else {}
    except (Refused, OSError, ValueError):
        return {}


def _read(text: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The notes, and all the other settings."""
    rest = tomllib.loads(text)
    if not isinstance(notes := dig(rest, "hooks", "state"), dict):
        return {}, rest
    del rest["hooks"]["state"]
    if not rest["hooks"]:
        del rest["hooks"]
    return notes, rest


def _place(key: str) -> tuple[Path, str]:
    """A key reads `FILE:pre_tool_use:GROUP:HOOK`."""
    file, *within = key.rsplit(":", 3)
    return Path(file).resolve(), ":".join(within).replace("_", "")


def _places_of_ours(file: Path) -> Iterator[tuple[Path, str]]:
    events = Document.read(file).values.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for g, group in _numbered(groups):
            for h, hook in _numbered(dig(group, "hooks")):
                if any(our_entries.within(hook)):
                    yield file.resolve(), f"{event.lower()}:{g}:{h}"


def _numbered(items: object) -> Iterator[tuple[int, Any]]:
    return enumerate(items if isinstance(items, list) else ())
