"""Events for tests, made with as few words as the test needs."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count

from approval_bot.core.evidence.event import Call, Event
from approval_bot.features.learning.lessons.habit import Habit
from approval_bot.features.learning.patterns.grouping import title

NOW = datetime(2026, 3, 20, 12, tzinfo=UTC)
_serial = count()


def call(tool, **arguments):
    return Call(tool, json.dumps(arguments))


def failure(signal, *, ago=0.0, now=NOW, failed=None, **fields):
    """A failed call `ago` hours before `now`, in a session of its own unless one is given."""
    number = next(_serial)
    usual = {"agent": "main", "type": "error", "source": "exec_fail", "session": f"s{number}"}
    if failed:
        usual |= {"tool": failed.tool, "arguments": failed.arguments}
    at = now - timedelta(hours=ago)
    return Event(identity=f"e{number}", at=at, signal=signal, **usual | fields)


def feedback(signal, **fields):
    return failure(signal, **{"type": "correction", "source": "user_nlp"} | fields)


def praise(signal, **fields):
    return feedback(signal, type="positive", **fields)


def habit_of(*events):
    first = events[0]
    return Habit(
        pattern="p",
        type=first.type,
        title=title(first),
        tool=first.tool,
        category=first.category,
        count=len(events),
        sessions=len({event.session for event in events}),
        events=events,
    )
