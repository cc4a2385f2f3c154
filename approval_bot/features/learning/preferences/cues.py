"""How much one sentence sounds like a wish that outlasts its task, going by `cues.toml`."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from approval_bot.capture.standing import order_in

EXPLICIT = 10
_A_PRACTICE = 3

_OPENING = re.compile(
    r"^(?:\d+[.)] |[-*•] |(?:y|yes|yeah|yep|no+|nope|ok(?:ay)?|sure|hmm+|oh|hey|wait|great|good"
    r"|nice|thanks|go ahead|again|нет|да)\b[,.!:]+ *"
    r"|(?:and|also|but|so|ok|please|pls|(?:can|could|would) you"
    r"|i (?:already )?(?:told|asked) you to)\b[,:]? +)+",
    re.I,
)
_POLITE_ORDER = re.compile(r"(?i)\b(?:can|could|would) (?:you|we)\b")
_NEW_CLAUSE = re.compile(
    r"(?:[,;:(，、]|\s[-–—]|(?<=\s)(?=(?:and|but|so|then|please|pls|just)\s))\s*"
    r"(?:(?:and|but|so|then|also|please|pls|just)\s+)*"
)
# Logs, code, tables and quotations that were pasted in.
_PASTED = re.compile(
    r"^[\[{|$#<+✓✗✅➜❯⏺●│\"“]|^//|^[\U0001f300-\U0001faff]"
    r"|[{};|]$|\w\(.*\)[:;]|\d\d:\d\d:\d\d|\d+:\d+\b| … |\*\*|^at \S+ \("
)
_LONGEST = 320
_EAST_ASIAN = 0x2E80


def is_prose(sentence: str) -> bool:
    has_words = " " in sentence or not sentence.isascii()
    return has_words and len(sentence) <= _LONGEST and not _PASTED.search(sentence)


@dataclass(frozen=True)
class Sound:
    """What the wording of a sentence tells, whatever else was said."""

    score: int
    directs: bool
    practices: frozenset[str]


def sound_of(sentence: str) -> Sound:
    plain = _OPENING.sub("", sentence)
    clauses = _NEW_CLAUSE.sub("\n", plain.rstrip("?") if _POLITE_ORDER.search(sentence) else plain)
    found = {name: points for name, points, cue in _cues("wording") if cue.search(clauses)}
    directs = "gives-an-order" in found
    practices = frozenset(
        name for name, _, cue in _cues("practice") if directs and cue.search(clauses)
    )
    score = sum(found.values()) + _A_PRACTICE * bool(practices) - (not directs)
    return Sound(
        score=EXPLICIT if order_in(sentence) else min(EXPLICIT - 1, score),
        directs=directs,
        practices=practices,
    )


@cache
def _cues(table: str) -> list[tuple[str, int, re.Pattern[str]]]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[table]
    return [
        (name, entry.get("points", 0), _pattern(entry["words"], entry.get("signs", ())))
        for name, entry in entries.items()
    ]


def _pattern(words: Sequence[str], signs: Sequence[str]) -> re.Pattern[str]:
    return re.compile("|".join([rf"\b(?:{'|'.join(words)})\b", *signs]), re.I | re.M | re.S)


def as_rule(sentence: str) -> str:
    """The user's words, less what only opens the message or marks it as lasting."""
    text = _OPENING.sub("", order_in(sentence) or sentence).rstrip(" .,!?") or sentence
    first = text.split()[0]
    # A name such as `iOS` or `package.json` keeps its case.
    text = (
        text[0].upper() + text[1:] if first.replace("'", "").isalpha() and first.islower() else text
    )
    return text if ord(text[-1]) >= _EAST_ASIAN else f"{text}."
