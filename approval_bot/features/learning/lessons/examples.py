"""A few of a pattern's events, as a model is shown them."""

from collections.abc import Sequence
from typing import Any

from rapidfuzz import fuzz

from approval_bot.core.evidence.event import Call, Event
from approval_bot.features.learning import calls
from approval_bot.features.learning.patterns.fingerprint import headline
from approval_bot.llm.prompt import clip

_LONGEST_ERROR = 400
_MOST_CALLS_BETWEEN = 2


def examples(
    events: Sequence[Event], most: int = 4, *, with_words: bool = False
) -> list[dict[str, Any]]:
    """Only `with_words` do they hold the agent's prose."""
    shown = (_example(event, with_words) for event in _varied(events, most))
    return [{name: value for name, value in each.items() if value} for each in shown]


def _varied(events: Sequence[Event], most: int) -> list[Event]:
    """The one that explains most, and then each time the least like those already chosen."""
    ranked = sorted(events, key=lambda e: (not (e.fix or e.hint), not e.next_words))
    chosen, left = ranked[:1], ranked[1:]
    while left and len(chosen) < most:
        chosen.append(min(left, key=lambda one: max(_likeness(one, other) for other in chosen)))
        left.remove(chosen[-1])
    return chosen


def _likeness(one: Event, other: Event) -> float:
    texts = (f"{event.arguments[:200]} {event.signal[:200]}" for event in (one, other))
    explains = bool(one.fix) + bool(one.next_words)
    return fuzz.ratio(*texts) + 25 * (one.session == other.session) - 10 * explains


def _example(event: Event, with_words: bool) -> dict[str, Any]:
    return {
        "context": "" if event.arguments else event.context,
        "arguments": calls.arguments(event.arguments),
        "error" if event.type == "error" else "user_said": _excerpt(event),
        "hint": event.hint,
        "agent_then_said": event.next_words if with_words else "",
        "calls_in_between": [_call(call) for call in event.inserted[-_MOST_CALLS_BETWEEN:]],
        "call_that_then_worked": event.fix and _call(event.fix),
    }


def _excerpt(event: Event) -> str:
    """Both ends of it, unless the line that matters lies between them."""
    ends, line = clip(event.signal, _LONGEST_ERROR), headline(event.signal, event.tool)
    start = event.signal.find(line)
    return ends if line in ends or start < 0 else clip(event.signal[start:], _LONGEST_ERROR)


def _call(call: Call) -> dict[str, Any]:
    return {"tool": call.tool, "arguments": calls.arguments(call.arguments)}
