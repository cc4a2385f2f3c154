"""Compare sentences by what they say. Similar spelling is not enough: "always" is not "never"."""

import re
from functools import lru_cache


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


NOT = "¬"
_STEM = 6
_CLAUSE = re.compile(r"[;!?\n]|[.,:](?:\s|$)| [-–—] |\b(?:but|но|а)\b")
_WORD = re.compile(r"-{0,2}\.?\w+(?:[-./]\w+)*")
_LONG_PATH = re.compile(r"(?<![\w/:.])/(?:[\w.@+-]+/){3,}(?=[\w.@+-]+/[\w.@+-]+)")
_NEGATION = re.compile(r"n[’']t\b|\b(?:dont|cannot|instead of|rather than)\b")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s|[аеиоуыяюйь]{1,2}(?:ть|те|м|х)?)$")
_DOUBLED = re.compile(r"(?<=([bdgmnpt]))\1$")  # "Putting" is "put".
_NEGATIONS = word_set("not no never without avoid stop не нет ни никогда без нельзя вместо хватит")
_FILLERS = word_set(
    """a an the to of in on at by for from with into as and or if so then than that this these
    those it its is are was were be been being do does did done doing have has had i me my we us
    our you your they them their he she will would should shall can could must may might let lets
    s t d ll m re ve ca wo please just always also again still really very too now here there when
    what which who why how all any some use using used ok okay oh hey yeah yes told said already и
    в во на с со к по за из от до для о об у же ли бы то это этот эта эти так как что чтобы я ты
    мы вы он она они мне тебе его их всегда пожалуйста ещё еще опять снова уже давай надо нужно
    когда если"""
)
_OPPOSITES = word_set(
    """before/after enable/disable include/exclude upper/lower first/last allow/deny add/remove
    short/long more/less shorter/longer ascending/descending"""
)


@lru_cache(maxsize=4096)
def meaning(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning, marked where their clause negates them."""
    found = set()
    for clause in _CLAUSE.split(_NEGATION.sub(" not ", text.casefold())):
        mark = ""
        for word in _WORD.findall(clause):
            if word in _NEGATIONS:
                mark = NOT
            elif word not in _FILLERS:
                found.add(mark + stem(word))
    return frozenset(found)


def stem(word: str) -> str:
    return _DOUBLED.sub("", _ENDING.sub("", word))[:_STEM] if word.isalpha() else word


def plain(words: frozenset[str]) -> frozenset[str]:
    return frozenset(word.removeprefix(NOT) for word in words)


def opposed(one: frozenset[str], other: frozenset[str]) -> bool:
    """One asks for something that the other only forbids."""
    ours, theirs = one - other, other - one
    if plain(ours) & plain(theirs):
        return True
    pairs = (map(stem, pair.split("/")) for pair in _OPPOSITES)
    return any((a in ours and b in theirs) or (b in ours and a in theirs) for a, b in pairs)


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


def short_paths(text: str) -> str:
    """A long path says most at its end."""
    return _LONG_PATH.sub("…/", text)
