"""Feedback Learning's `genes.json`: the rules that its own analyser promoted."""

from collections.abc import Iterator
from datetime import tzinfo
from pathlib import Path
from typing import Any

from approval_bot.capture.calls import SIGNAL_LIMIT
from approval_bot.core.evidence.event import identity_of
from approval_bot.core.evidence.reading import OldGene, Reading
from approval_bot.core.times.clock import stamp
from approval_bot.core.times.moments import UnclearTime, parse_moment
from approval_bot.features.learning.patterns.requests import is_request
from approval_bot.features.learning.sources import json_lists
from approval_bot.features.learning.sources.events_file import count_of
from approval_bot.text.scrub import label, scrub

_STATUSES = ("active", "stale", "resolved", "wont-fix", "expired")


def read(path: Path, cursor: str, zone: tzinfo) -> Iterator[Reading]:
    return json_lists.read(path, cursor, "rule", lambda rule: _gene(rule, zone), "it has no action")


def _gene(rule: dict[str, Any], zone: tzinfo) -> OldGene | None:
    if not (rule.get("action") or rule.get("rule")):
        return None

    def text(name: str) -> str:
        return scrub(str(rule.get(name) or ""), SIGNAL_LIMIT)

    condition, action = text("condition"), text("action")
    if not action:
        condition, action = _split(text("rule"))
    status = text("status").lower().replace("_", "-").replace("wontfix", "wont-fix")
    if status not in _STATUSES:
        status = "resolved" if rule.get("active") is False else "active"
    agents = rule.get("agents") or []
    return OldGene(
        id=label(rule.get("id")) or f"gene_{identity_of(condition, action)[:8]}",
        status=status,
        origin=text("origin") or text("rule"),
        type=label(rule.get("type")).lower() or "error",
        condition=condition,
        action=action,
        context=text("context"),
        agents=tuple(map(label, agents if isinstance(agents, list) else [agents])),
        occurrences=count_of(rule.get("occurrences")),
        last_seen=_time(rule.get("last_seen"), zone),
        promoted_at=_time(rule.get("promoted_at"), zone),
        expires=_time(rule.get("expires"), zone),
    )


def _split(rule: str) -> tuple[str, str]:
    """Version 1 has one text, `AVOID: …`, in which an arrow may part condition and action."""
    text = rule.removeprefix("AVOID:").strip()
    condition, arrow, action = text.replace("->", "→").partition("→")
    if arrow and condition.strip() and action.strip():
        return condition.strip(), action.strip()
    # It puts `AVOID:` before a hint too, which would turn "validate JSON first" round.
    return "Always", text if text == rule or is_request(text) else f"Avoid: {text}"


def _time(value: object, zone: tzinfo) -> str | None:
    try:
        return stamp(parse_moment(value, zone))
    except UnclearTime:
        return None
