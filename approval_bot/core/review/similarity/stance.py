"""Whether two rules pull against each other. One "not" barely moves a similarity score."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from approval_bot.core.review.similarity.terms import MAX_CHARACTERS, term, words
from approval_bot.core.review.vocabulary import NEGATIONS, OPPOSITES, word_set

_REFUSALS = NEGATIONS | word_set(
    """cannot dont avoiding refrain избегай skip skipping omit exclude disable forbid forbidden
    disallow deny ignore"""
)
_ASSENTS = frozenset(["include", "enable", "allow", "allowed", "permit"])
_RATHER = frozenset(["instead", "rather", "вместо"])
_WITHOUT = frozenset(["without", "без"])
_CONDITIONS = frozenset(["when", "whenever", "if", "while", "once", "если", "когда"])
_EXCEPTIONS = frozenset(["unless", "until", "except"])
_ORDER = {"before": 1, "after": -1, "перед": 1, "после": -1}
_BREAKS = frozenset(",;:.!?→\n") | {"but", "then", "но", "а"}
_CHOOSING = frozenset(["use", "prefer", "choose", "используй"])
# Filler in a description, but all that "never ask" or "keep it" says.
_LIGHT_VERBS = frozenset({"ask", "asking", "keep", "keeping", "mention", "use", "using"})
_PAIRS = [frozenset(map(term, pair)) for pair in OPPOSITES]
# "Don't forget to" and "never skip" are ways to say "do".
_EMPHASIS = re.compile(r"\b(?:never|not|don['’]?t) (?:forget|fail|hesitate)\b", re.IGNORECASE)
# A description's quoted requests, and what it says the skill is not for, forbid nothing.
_FORBIDS_NOTHING = re.compile(
    r"(?<=[ ,]')[^,]*n't [^,]*(?=')|\b(?:that is not|not (?:use |be used )?(?:for|when))\b[^.;]*",
    re.IGNORECASE,
)
_SAME_SUBJECT = 0.5
# Between long, differently worded texts, a "not" is nearly always about something else.
_MOST_UNSHARED = 20


@dataclass
class _Stance:
    subject: set[str] = field(default_factory=set)
    wanted: set[str] = field(default_factory=set)
    banned: list[set[str]] = field(default_factory=list)
    chosen: set[str] = field(default_factory=set)
    order: list[tuple[set[str], set[str]]] = field(default_factory=list)
    """What comes first, and what follows it."""


def opposite(a: str, b: str) -> bool:
    """Whether the two are about one subject and probably cannot both be followed."""
    one, other = _stance(a), _stance(b)
    shared = len(one.subject & other.subject)
    if not shared or shared < _SAME_SUBJECT * min(len(one.subject), len(other.subject)):
        return False
    if len(one.subject ^ other.subject) > _MOST_UNSHARED:
        return False
    return _bans(one, other) or _bans(other, one) or _reorders(one, other) or _differ(one, other)


def _bans(one: _Stance, other: _Stance) -> bool:
    """Whether `one` forbids what `other` asks for."""
    banned_by_both = set().union(*other.banned) - other.wanted
    for ban in one.banned:
        point = ban - one.wanted or ban
        if point & banned_by_both or not point & other.wanted:
            continue
        if len(point & other.subject) * 3 >= len(point) * 2:
            return True
    return False


def _reorders(one: _Stance, other: _Stance) -> bool:
    return any(
        first & later and then & earlier and not (first & earlier and then & later)
        for first, then in one.order
        for earlier, later in other.order
    )


def _differ(one: _Stance, other: _Stance) -> bool:
    """Whether both ask for the same thing, but with another tool, number or direction."""
    ours, theirs = one.wanted - other.subject, other.wanted - one.subject
    if any(pair & ours and pair & theirs and not pair <= ours for pair in _PAIRS):
        return True
    if one.subject - other.subject != ours or len(ours) != 1 or len(theirs) != 1:
        return False
    numbers = all(word[0].isdigit() for word in ours | theirs)
    return numbers or (ours <= one.chosen and theirs <= other.chosen)


@dataclass
class _Clause:
    opener: str
    negated: bool = False
    terms: set[str] = field(default_factory=set)
    light_verbs: set[str] = field(default_factory=set)


@lru_cache(maxsize=32)
def _stance(text: str) -> _Stance:
    stance = _Stance()
    sentence: list[str] = []
    said = words(_FORBIDS_NOTHING.sub(".", _EMPHASIS.sub("", text[:MAX_CHARACTERS])))
    for word in [*said, "."]:
        if word in ".;!?\n":
            _weigh(_clauses(sentence), stance)
            sentence = []
        else:
            sentence.append(word)
    for at, word in enumerate(said):
        if word in _CHOOSING:
            stance.chosen.update(list(filter(None, map(term, said[at + 1 : at + 3])))[:1])
    return stance


def _clauses(sentence: list[str]) -> list[_Clause]:
    clauses = [_Clause("when" if sentence[:1] in (["on"], ["in"]) else "")]
    for at, word in enumerate(sentence):
        clause, following = clauses[-1], sentence[at + 1 : at + 2]
        if word in _BREAKS or (word == "and" and _REFUSALS.intersection(following)):
            clauses.append(_Clause(""))
        elif word == "instead" and following != ["of"]:
            continue
        elif word == "over" and "prefer" in sentence:
            clauses.append(_Clause("rather"))
        elif word in _RATHER | _WITHOUT | _CONDITIONS | _EXCEPTIONS or word in _ORDER:
            clauses.append(_Clause(word))
        elif word in _REFUSALS or word.endswith("n't"):
            # Russian doubles its negation without undoing it.
            clause.negated = not clause.negated or not word.isascii()
        elif word not in _ASSENTS and term(word):
            clause.terms.add(term(word))
        elif word in _LIGHT_VERBS:
            clause.light_verbs.add(word[:3])
    for clause in clauses:
        clause.terms = clause.terms or clause.light_verbs
    return [clause for clause in clauses if clause.terms]


def _weigh(clauses: list[_Clause], stance: _Stance) -> None:
    main = next((clause for clause in clauses if not clause.opener), _Clause(""))
    # "Never push without testing" bans nothing: it asks for tests.
    demands = _WITHOUT | _EXCEPTIONS | {"before"}
    conditional = main.negated and any(clause.opener in demands for clause in clauses)
    for clause in clauses:
        stance.subject |= clause.terms
        if clause.opener in _ORDER:
            forward = (_ORDER[clause.opener] > 0) != main.negated
            pair = (main.terms, clause.terms)
            stance.order.append(pair if forward else (pair[1], pair[0]))
        if conditional and clause.opener in demands:
            stance.wanted |= clause.terms
        elif clause.opener in _RATHER | _WITHOUT:
            stance.banned.append(clause.terms)
        elif clause.opener or (conditional and clause is main):
            continue
        elif clause.negated:
            stance.banned.append(clause.terms)
        else:
            stance.wanted |= clause.terms
