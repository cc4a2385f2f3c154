"""Telling a script's prompts from a person's messages. Hosts record both alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from approval_bot.core.evidence.event import Typed

_REPEATS = 3
_MANY_REPEATS = 8
_LONGER_THAN_AN_ORDER = 100
_TOO_LONG_TO_RETYPE = 300
_VARIABLE = re.compile(r"\S*[\d/]\S*")


def prompts_among(messages: Sequence[Typed]) -> list[Typed]:
    """A script opens many agent sessions with the same words, and seldom says more in them."""
    said_in = Counter(message.session for message in messages)
    alike = defaultdict(list)
    for message in messages:
        if message.opening:
            alike[_VARIABLE.sub("", message.text)[:_TOO_LONG_TO_RETYPE]].append(message)
    found = []
    for text, same in alike.items():
        alone = sum(said_in[message.session] == 1 for message in same)
        needed = _REPEATS if len(text) > _LONGER_THAN_AN_ORDER else _MANY_REPEATS
        if alone >= needed or (len(text) == _TOO_LONG_TO_RETYPE and len(same) >= _REPEATS):
            found += same
    return found
