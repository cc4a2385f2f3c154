"""Secrets in a proposal: all that may be one is masked, and the likely ones get a warning."""

import re
from collections.abc import Iterable, Iterator

from approval_bot.text.redact import find_secrets

_LONG_WORD = re.compile(r"[\w+/=%.-]{16,}")
_CODE = re.compile(r"\$[({]|[`|]")
_PLACEHOLDER = re.compile(r"\$|example|sample|your|xxxx|dummy|fake|change.?me", re.IGNORECASE)
_COUNTING = re.compile(r"abc123|abcdef|123456", re.IGNORECASE)
# Known only by where they stand. Every other kind has its issuer's own shape.
_BY_PLACE = frozenset(
    {"password", "password in a URL", "secret", "authorization", "bearer token", "cookie"}
) | {"variable"}
_ALIKE = re.compile(r"\d+|[A-Z]+[a-z]?|[a-z]+")
_LONGEST_PHRASE = 40
_SHOWN = 4
_BLOCK = 100_000
_OVERLAP = 8_000

Secret = tuple[int, int, str]
"""Its start, end and kind."""


def secrets_in(text: str) -> Iterator[Secret]:
    # In blocks, because one long search would keep every other thread waiting.
    reached = 0
    for block in range(0, len(text), _BLOCK):
        offset = max(0, block - _OVERLAP)
        for start, end, kind in find_secrets(text[offset : block + _BLOCK + _OVERLAP]):
            if offset + end > reached and offset + start < block + _BLOCK:
                yield max(reached, offset + start), offset + end, kind
                reached = offset + end


def mask(text: str, secrets: Iterable[Secret] | None = None) -> str:
    """The text with dots in place of secrets. Every other character keeps its position.

    Prose and commands stay readable, or `password="…"` would be a place to hide them.
    """
    pieces, at = [], 0
    for start, end, kind in secrets_in(text) if secrets is None else secrets:
        value = text[start:end]
        is_prose = len(value) > _LONGEST_PHRASE and " " in value
        if is_prose or kind == "variable" or "\n" in value or _CODE.search(value):
            value = _LONG_WORD.sub(lambda word: "•" * len(word[0]), value)
        else:
            value = value[: _SHOWN if len(value) >= 8 * _SHOWN else 0].ljust(len(value), "•")
        pieces += [text[at:start], value]
        at = end
    return "".join([*pieces, text[at:]])


def is_likely(value: str, kind: str) -> bool:
    """Whether it is a real one rather than a manual's sample value."""
    if kind == "private key":
        return bool(_LONG_WORD.search(value))
    if _PLACEHOLDER.search(value):
        return False
    if kind not in _BY_PLACE:
        return True
    # Generated values keep moving between digits, small letters and capitals.
    turns = len(_ALIKE.findall(value[:200]))
    return turns >= max(6, min(len(value), 60) // 4) and not _COUNTING.search(value)
