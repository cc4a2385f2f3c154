"""Finds look-alikes: a quick count of shared terms, then a closer look at the best few."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from approval_bot.core.naming import is_dated, plain_name
from approval_bot.core.review.similarity.stance import opposite
from approval_bot.core.review.similarity.terms import MAX_CHARACTERS, terms

_ALIKE = 0.42
_RELATED = 0.3
# A loose rewording scores no higher than a family of skills on one subject, but it stands alone.
_LEAD = 1.3
_SHORTLIST = 20
_NAME_SHARE = 0.3
_RULE = re.compile(r"(?:When|If|Before|After|While) [^:]*+: (?P<action>.*+)")


@dataclass(frozen=True)
class Known:
    name: str
    text: str
    """A skill's description, or a gene's rule."""
    state: str
    ref: str = ""


@dataclass(frozen=True)
class Likeness:
    known: Known
    score: float
    """From 0 to 1."""
    opposite: bool


def look_alikes(name: str, text: str, known: Sequence[Known], limit: int = 3) -> list[Likeness]:
    """Those about the same thing: likely contradictions first, then the most alike."""
    ours = frozenset(_terms(name, text[:MAX_CHARACTERS]))
    theirs = [_terms(other.name, other.text[:MAX_CHARACTERS]) for other in known]
    shared = list(map(ours.intersection, theirs))
    rough = [len(both) ** 2 / (len(all_) or 1) for both, all_ in zip(shared, theirs, strict=True)]
    # A term that many share says little. The constants keep a small collection from skewing that.
    counts = Counter(chain.from_iterable(shared))
    weights = {term: math.log((len(known) + 40) / (counts[term] + 2)) for term in ours}
    shortlist = heapq.nlargest(_SHORTLIST, range(len(known)), key=rough.__getitem__)
    scores = {
        at: _score(name, text, known[at], _overlap(weights, shared[at], len(theirs[at])))
        for at in shortlist
        if shared[at]
    }
    runner_up = sorted([0, 0, *scores.values()])[-2]
    # A harvester names each draft after its subject, with a date or a hash.
    subject = plain_name(name) if is_dated(name) else None
    namesakes = [each for each in known if subject and plain_name(each.name) == subject]
    found = [Likeness(other, 1.0, False) for other in namesakes]
    for at, score in scores.items():
        if score < _RELATED or known[at] in namesakes:
            continue
        contradicts = opposite(text, known[at].text)
        stands_out = len(shared[at]) > 1 and score >= _LEAD * runner_up
        alike = (score >= _ALIKE or stands_out) and not _ask_different_things(text, known[at].text)
        if alike or contradicts:
            found.append(Likeness(known[at], round(score, 2), contradicts))
    return sorted(found, key=lambda like: (not like.opposite, -like.score))[:limit]


@lru_cache(maxsize=8192)
def _terms(name: str, text: str) -> tuple[str, ...]:
    return terms(f"{name} {text}")


def _overlap(weights: dict[str, float], shared: frozenset[str], their_count: int) -> float:
    """The cosine of two sets of weighted terms. Their own terms count as our average."""
    both, ours = sum(weights[term] for term in shared), sum(weights.values())
    theirs = both + (their_count - len(shared)) * ours / len(weights)
    return both / math.sqrt(ours * theirs)


def _ask_different_things(a: str, b: str) -> bool:
    """Whether both are rules that have only their occasion in common."""
    one, other = _RULE.fullmatch(a), _RULE.fullmatch(b)
    if not (one and other):
        return False
    ours, theirs = set(terms(one["action"])), set(terms(other["action"]))
    return bool(ours and theirs and not ours & theirs)


def _score(name: str, text: str, other: Known, overlap: float) -> float:
    from rapidfuzz import fuzz

    ours, theirs = (" ".join(terms(label)) for label in (name, other.name))
    named = fuzz.token_sort_ratio(ours, theirs, score_cutoff=60) / 100 if ours else 0
    spelt = fuzz.ratio(text[:MAX_CHARACTERS], other.text[:MAX_CHARACTERS], score_cutoff=90) / 100
    return max(overlap + (1 - overlap) * _NAME_SHARE * named**2, spelt if text else 0)
