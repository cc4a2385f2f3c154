"""Feedback Learning's `capsules.json`. No script fills it, so agents chose their own fields."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from approval_bot.capture.calls import CONTEXT_LIMIT, SIGNAL_LIMIT
from approval_bot.core.evidence.event import identity_of
from approval_bot.core.evidence.reading import BadLine, OldGene, Reading
from approval_bot.disk.capsules import CAPSULES
from approval_bot.disk.genes_json import GENERATOR
from approval_bot.text.scrub import scrub

TYPE = "capsule"
_PROBLEM = ("problem", "task", "trigger", "condition", "title", "context", "summary", "name")
_STEPS = ("steps", "path", "reasoning_path", "solution", "approach", "reasoning", "action")


def is_named_like_one(path: Path) -> bool:
    """Before we write our own, what was there is kept as `capsules.json.original-HASH`."""
    return path.name.lower().partition(".original-")[0] == CAPSULES


def read(path: Path, cursor: str) -> Iterator[Reading]:
    data = path.read_bytes()
    reading = Reading(source=str(path), cursor=identity_of(data))
    if reading.cursor == cursor or not data.strip():
        return
    try:
        document = json.loads(data)
        if isinstance(document, dict) and document.get("generator") == GENERATOR:
            return
        entries = document if isinstance(document, list) else [*document["capsules"]]
    except (ValueError, KeyError, TypeError, RecursionError):
        entries, cause = [], "the file is not JSON with a list of `capsules`"
        reading.bad_lines.append(BadLine(f"{path}:1", cause))
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, dict) and (capsule := _capsule(entry)):
            reading.genes.append(capsule)
        else:
            cause = "it needs a `problem` and `steps`"
            reading.bad_lines.append(BadLine(f"{path}, capsule {number}", cause))
    yield reading


def _capsule(entry: dict[str, Any]) -> OldGene | None:
    fields = {name.strip().lower(): value for name, value in entry.items()}
    problem, steps = (
        next(filter(None, map(fields.get, names)), "") for names in (_PROBLEM, _STEPS)
    )
    if not (problem and steps):
        return None
    listed = steps if isinstance(steps, list) else str(steps).splitlines()
    condition = scrub(str(problem), CONTEXT_LIMIT)
    action = scrub("\n".join(" ".join(str(step).split()) for step in listed), SIGNAL_LIMIT)
    return OldGene(
        id=f"capsule_{identity_of(condition, action)[:8]}",
        status="active",
        origin="",
        type=TYPE,
        condition=condition,
        action=action,
        context="",
        agents=(),
        occurrences=1,
        last_seen=None,
        promoted_at=None,
        expires=None,
    )
