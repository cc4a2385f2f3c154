"""Escape codes and NULs, which may stand between two words or in the middle of one."""

import re

_ESCAPE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|[()][0-B])"
# In an environment or a command line, a NUL parts the entries. Any other is noise, as in UTF-16.
_NOISE = rf"{_ESCAPE}|\x00(?![A-Za-z_]\w{{0,80}}=|--?\w)"


def has_controls(text: str) -> bool:
    return "\x1b" in text or "\0" in text


def without_controls(text: str) -> str:
    """As a terminal shows it, with a space between the entries that NULs parted."""
    return re.sub(_NOISE if "\0" in text else _ESCAPE, "", text).replace("\0", " ")


def blanked(text: str) -> str:
    """With spaces in their place, so that every other character keeps its position."""
    return re.sub(_ESCAPE, lambda code: " " * len(code[0]), text).replace("\0", " ")


def may_part_words(text: str) -> bool:
    """Whether `without_controls` may join what was apart."""
    return "\0" in text or re.search(rf"\x1b(?<=\w\x1b){_ESCAPE[4:]}[\w\x1b]", text) is not None


def positions(text: str) -> list[int]:
    """Where each character of `without_controls(text)` stands in the text."""
    kept: list[int] = []
    at = 0
    for noise in re.finditer(_NOISE, text):
        kept += range(at, noise.start())
        at = noise.end()
    return [*kept, *range(at, len(text))]
