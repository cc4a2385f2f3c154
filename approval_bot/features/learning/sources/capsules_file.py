"""Feedback Learning's `capsules.json`. No script fills it, so agents chose their own fields."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from approval_bot.capture.calls import CONTEXT_LIMIT, SIGNAL_LIMIT
from approval_bot.core.evidence.event import identity_of
from approval_bot.core.evidence.reading import OldGene, Reading
from approval_bot.disk.capsules import CAPSULES
from approval_bot.features.learning.sources import json_lists
from approval_bot.text.scrub import scrub

TYPE = "capsule"
_PROBLEM = ("problem", "task", "trigger", "condition", "title", "context", "summary", "name")
_STEPS = ("steps", "path", "reasoning_path", "solution", "approach", "reasoning", "action")


def is_named_like_one(path: Path) -> bool:
    """Before we write our own, what was there is kept as `capsules.json.original-HASH`."""
    return path.name.lower().partition(".original-")[0] == CAPSULES


def read(path: Path, cursor: str) -> Iterator[Reading]:
    return json_lists.read(path, cursor, "capsule", _capsule, "it needs a `problem` and `steps`")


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
