"""The one message in which the approver decides on a day's memories."""

import re
from collections.abc import Sequence

from approval_bot.core.gene import MAX_CHARACTERS
from approval_bot.core.message import Bold, Button, Line, Message, Quote, Theirs, and_more, folded
from approval_bot.core.surroundings.memories import Memory
from approval_bot.core.wording import count
from approval_bot.features.drift.views import BeforeAndAfter, alarm_lines, owner, where

MOST_SHOWN = 4
_MOST_SETTLED = 4
_BOLD_LABEL = re.compile(r"\*\*([\w ]+:)\*\*")
_LONGEST_GIST, _LONGEST_REASONS = 350, 150
"""A full message must fit, or a quote that one tap makes a rule would be cut on its way."""


def notice(memories: Sequence[BeforeAndAfter]) -> Message:
    """Contradictions come first. As those shown are decided, the next take their place."""
    waiting = [one for one in memories if not one.drift.outcome]
    waiting.sort(key=lambda one: not one.drift.alarms)
    settled: list[Line] = [
        (Theirs(_memory(one).gist, 60), ": ", Theirs(one.drift.outcome, 50))
        for one in memories
        if one.drift.outcome
    ]
    settled = settled[-_MOST_SETTLED:]
    if not waiting:
        return Message((Bold("No memory here waits for you."), *settled), silent=True)
    many, buttons = len(waiting) > 1, []
    lines: list[Line] = [Bold(f"{count(len(waiting), 'new memory', 'new memories')} to check")]
    for number, one in enumerate(waiting[:MOST_SHOWN], 1):
        drift, memory, mark = one.drift, _memory(one), f"{number}. " * many
        lines.append((mark, owner(drift), " will remember this", *where(drift), ":"))
        lines.append(quoted(memory))
        reasons = _BOLD_LABEL.sub(r"\1", memory.reasons)
        lines += [(Theirs(reasons, _LONGEST_REASONS),)] if reasons else []
        lines += alarm_lines(drift.alarms[:1])
        choices = {"Keep": "keep", "Remove": "revert"}
        if len(memory.gist) <= MAX_CHARACTERS and "<!--" not in memory.gist:
            choices["Make rule" if many else "Make it a rule"] = "makerule"
        buttons.append(tuple(Button(mark + k, f"{verb} {drift.id}") for k, verb in choices.items()))
    lines += and_more(len(waiting) - MOST_SHOWN)
    lines.append("If you make one a rule, all your agents get its quoted words, in every project.")
    return Message((*lines, *folded("Decided", settled)), tuple(buttons))


def quoted(memory: Memory) -> Quote:
    return Quote(memory.gist, _LONGEST_GIST)


def _memory(change: BeforeAndAfter) -> Memory:
    return Memory(change.after.files[0].data.decode(), is_preference=True)
