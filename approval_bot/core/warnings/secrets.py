"""Secrets in a proposal: all that may be one is masked, and the likely ones get a warning."""

import re
from collections.abc import Iterator

from approval_bot.capture.redact import find_secrets

_LONG_WORD = re.compile(r"[\w+/=%.-]{16,}")
_CODE = re.compile(r"\$[({]|[`|]")
_SAMPLE = re.compile(r"example|your|xxxx|sample|dummy|fake|change.?me|abc123|abcdef|123456", re.I)
_LONGEST_PHRASE = 40
_SHOWN = 4


def mask(text: str) -> str:
    """The text with dots in place of secrets. Every other character keeps its position.

    Prose and commands stay readable, or `password="…"` would be a place to hide them.
    """
    pieces, at = [], 0
    for start, end, _ in find_secrets(text):
        value = text[start:end]
        is_prose = len(value) > _LONGEST_PHRASE and " " in value
        if is_prose or "\n" in value or _CODE.search(value):
            value = _LONG_WORD.sub(lambda word: "•" * len(word[0]), value)
        else:
            value = value[: _SHOWN if len(value) >= 8 * _SHOWN else 0].ljust(len(value), "•")
        pieces += [text[at:start], value]
        at = end
    return "".join([*pieces, text[at:]])


def likely_secrets(text: str) -> Iterator[tuple[int, str]]:
    """Where each starts, and its kind. Documentation's sample values are left out."""
    for start, end, kind in find_secrets(text):
        value = text[start:end]
        if kind == "private key":
            if _LONG_WORD.search(value):
                yield start, kind
        elif _is_random(value) and not _SAMPLE.search(value):
            yield start, kind


def _is_random(value: str) -> bool:
    """Whether it moves between digits, small letters and capitals as generated keys do."""
    return len(value) >= 10 and len(re.findall(r"\d+|[A-Z]+[a-z]?|[a-z]+", value[:200])) >= 6
