"""Feedback Learning's `genes.json`: the rules that its own analyser promoted."""

import json
from collections.abc import Iterator
from datetime import tzinfo
from pathlib import Path
from typing import Any

from approval_bot.capture.calls import SIGNAL_LIMIT
from approval_bot.core.evidence.event import identity_of
from approval_bot.core.evidence.reading import BadLine, OldGene, Reading
from approval_bot.core.times.clock import stamp
from approval_bot.core.times.moments import UnclearTime, parse_moment
from approval_bot.disk.genes_json import GENERATOR
from approval_bot.features.learning.patterns.requests import is_request
from approval_bot.features.learning.sources.events_file import count_of
from approval_bot.text.scrub import label, scrub

_STATUSES = ("active", "stale", "resolved", "wont-fix", "expired")


def read(path: Path, cursor: str, zone: tzinfo) -> Iterator[Reading]:
    data = path.read_bytes()
    reading = Reading(source=str(path), cursor=identity_of(data))
    if reading.cursor == cursor or not data.strip():
        return
    try:
        document = json.loads(data)
        rules = document if isinstance(document, list) else [*document["rules"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        cause = "the file is not JSON with a list of `rules`; mend it and ingest it again"
        reading.bad_lines.append(BadLine(f"{path}:{getattr(error, 'lineno', 1)}", cause))
        yield reading
        return
    # Our own view of the genes may lie in an adopted folder.
    if isinstance(document, dict) and document.get("generator") == GENERATOR:
        return
    for number, rule in enumerate(rules, 1):
        if isinstance(rule, dict) and (rule.get("action") or rule.get("rule")):
            reading.genes.append(_gene(rule, zone))
        else:
            reading.bad_lines.append(BadLine(f"{path}, rule {number}", "it has no action"))
    yield reading


def _gene(rule: dict[str, Any], zone: tzinfo) -> OldGene:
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
