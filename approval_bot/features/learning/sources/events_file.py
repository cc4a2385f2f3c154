"""Feedback Learning's `events.jsonl`, versions 1 and 2."""

from collections.abc import Iterator, Sequence
from datetime import tzinfo

from approval_bot.capture import calls
from approval_bot.capture.journal import TYPES
from approval_bot.capture.projects import is_excluded
from approval_bot.core.evidence.event import Event, identity_of
from approval_bot.core.evidence.reading import Reading
from approval_bot.core.times.moments import parse_moment
from approval_bot.hosts.transcripts.lines import Lines, Record
from approval_bot.text.scrub import label, scrub

_LABELS = ("source", "session", "tool", "category", "project")
# The old hook sends one hint with every error. It is no lesson, and would join them all.
_STOCK_HINT = "Auto-captured exec failure"


def recognises(record: Record) -> bool:
    return {"type", "signal"} <= {name.strip().lower() for name in record}


def read(
    source: str, lines: Lines, exclude: Sequence[str], agent: str, zone: tzinfo
) -> Iterator[Reading]:
    while lines.has_more():
        events = []
        for record in lines.chunk():
            try:
                event = event_of(record, agent, zone)
            except ValueError as error:
                lines.reject(str(error))
                continue
            if not is_excluded(event.project, exclude):
                events.append(event)
        yield Reading(
            source=source,
            cursor=lines.save(),
            events=events,
            entries=len(events),
            bad_lines=lines.take_bad_lines(),
        )


def event_of(record: Record, agent: str, zone: tzinfo) -> Event:
    """Raises ValueError, with words for a person."""
    fields = {name.strip().lower(): value for name, value in record.items()}
    kind = label(fields.get("type")).lower()
    if kind not in TYPES:
        raise ValueError(f"the type is {kind[:40]!r}; write one of {', '.join(TYPES)}")
    context, signal, hint = (_text(fields.get(name)) for name in ("context", "signal", "hint"))
    if not (signal or hint or context):
        raise ValueError("there is no signal; give the error or the user's words")
    at = parse_moment(fields.get("ts") or fields.get("timestamp"), zone)
    agent = label(fields.get("agent")) or agent or "unknown"
    labels = {name: label(fields.get(name)) for name in _LABELS}
    error, code = calls.unwrap(signal)
    return Event(
        # The file's own `id` leaves out the time and the agent, so different events share one.
        identity=identity_of(at, agent, kind, context, signal, hint, labels["session"]),
        at=at,
        agent=agent,
        type=kind,
        source=labels["source"].lower() or "auto",
        context=context,
        signal=signal or context or hint,
        hint="" if hint == _STOCK_HINT else hint,
        heat=count_of(fields.get("heat")),
        session=labels["session"],
        tool=labels["tool"],
        category=labels["category"],
        project=labels["project"],
        exit_code=code,
        set_aside=calls.reason_to_set_aside(error, context, code) if kind == "error" else "",
    )


def count_of(value: object) -> int:
    """A count that someone may have written as `3`, `"3"`, `3.0` or `3 times`."""
    digits = (str(value).replace(".", " ").split() or [""])[0]
    return max(1, int(digits)) if digits.isdecimal() and len(digits) < 7 else 1


def _text(value: object) -> str:
    return "" if value is None else scrub(str(value), calls.SIGNAL_LIMIT)
