"""Whether one sentence says what another does. This is strict, since nobody checks its answer."""

import re
from functools import lru_cache

from approval_bot.core.review.vocabulary import FILLERS, NEGATIONS, OPPOSITES, stem

NOT = "¬"
_KEY_LETTERS = 6
_CLAUSE = re.compile(r"[;!?\n]|[.,:](?:\s|$)| [-–—] |\b(?:but|но|а)\b")
_WORD = re.compile(r"-{0,2}\.?\w+(?:[-./]\w+)*")
_NEGATION = re.compile(r"n[’']t\b|\b(?:dont|cannot|instead of|rather than)\b")


@lru_cache(maxsize=4096)
def meaning(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning, marked where their clause negates them."""
    found = set()
    for clause in _CLAUSE.split(_NEGATION.sub(" not ", text.casefold())):
        mark = ""
        for word in _WORD.findall(clause):
            if word in NEGATIONS:
                mark = NOT
            elif word not in FILLERS:
                found.add(mark + _key(word))
    return frozenset(found)


def _key(word: str) -> str:
    return stem(word)[:_KEY_LETTERS] if word.isalpha() else word


_OPPOSED = [(_key(a), _key(b)) for a, b in OPPOSITES]


def holds(text: str, word: str) -> bool:
    """It has that very word, in any letter case, and not as a part of a longer one."""
    return bool(re.search(rf"(?<![A-Za-z\d]){re.escape(word)}(?![A-Za-z\d])", text, re.I))


def plain(words: frozenset[str]) -> frozenset[str]:
    return frozenset(word.removeprefix(NOT) for word in words)


def opposed(one: frozenset[str], other: frozenset[str]) -> bool:
    """One asks for something that the other only forbids."""
    ours, theirs = one - other, other - one
    if plain(ours) & plain(theirs):
        return True
    return any((a in ours and b in theirs) or (b in ours and a in theirs) for a, b in _OPPOSED)


def contains(whole: frozenset[str], part: frozenset[str]) -> bool:
    """`whole` says all of `part`, give or take one word in seven that is no name or number."""
    missing = part - whole
    if not part or 7 * len(missing) > len(part):
        return False
    return all(map(str.isalpha, plain(missing))) and not opposed(whole, part)


def alike(one: frozenset[str], other: frozenset[str]) -> bool:
    """They say the same, though one may be wordier."""
    short, long = sorted((one, other), key=len)
    return len(long) <= 2 * len(short) and contains(long, short)
