"""Gathering the sentences that ask for the same thing, and ranking what they ask for."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from approval_bot.capture.standing import order_in, sentences
from approval_bot.core.evidence.event import Typed, identity_of
from approval_bot.core.evidence.preference import Preference
from approval_bot.core.review import words
from approval_bot.core.review.vocabulary import FILLERS, NEGATIONS, stem
from approval_bot.features.learning.preferences import cues

SHARE = 0.05
"""The approver is asked about at most this share of what was typed."""
_WORTH_ASKING, _LIKELY = 3, 4
_KEEPS_ASKING = 3
_ECHO = 2
_AN_ORDER = 2
_MOST_FOR_REPEATING = 3
_ALIKE, _ALIKE_WITH_A_PHRASE = 0.6, 0.45
# What was settled must not come back, even at the cost of a wish that only resembles it.
_LIKE_A_SETTLED_ONE = 0.3
_A_PARAGRAPH, _LONG_MESSAGE = 300, 600
# Models write these, and people seldom type them.
_TYPESET = re.compile(r"[—→]|\*\*|^#+ ", re.M)
_MOST_SAYINGS = 20
# A Chinese character is a word, and so is a run of katakana. Hiragana is grammar.
_WORD = re.compile(r"[\u4e00-\u9fff]|[\u30a1-\u30fc]+|[^\W\u2e80-\u9fff]+(?:[-./']\w+)*")
# Any message may hold these, so they say nothing about what it asks for.
_SMALL_TALK = (
    FILLERS
    | NEGATIONS
    | frozenset(
        """yes yeah ok okay sure please pls thanks go ahead let lets let's can could would
        will now then also just all any some more other i me my we us our you your it's
        its what which how why there here do does did done make get see look looks think
        need want like good great one thing things way again continue proceed next fix
        change changes check add update create use ensure don't dont always never
        remember but so if about up out as well these those nice cool awesome
        perfect""".split()  # noqa: SIM905
    )
)
# Users ask for these in every agent session, as the next step and not as a way of working.
_CHORES = frozenset(
    stem(word)
    for word in """commit push pull merge merged open raise pr run rerun test lint build start code
    review comment reply address plan implement implementation work file main master latest release
    bump version doc deploy try retry help explain show tell read new investigate issue bug
    problem error look analyze analyse finish updated recent""".split()  # noqa: SIM905
)


@dataclass(frozen=True, eq=False)
class Wish:
    """One sentence, which may or may not ask for anything."""

    text: str

    @cached_property
    def stems(self) -> list[str]:
        found = _WORD.findall((order_in(self.text) or self.text).casefold())
        return [stem(word) for word in found if word not in _SMALL_TALK and not word.isdecimal()]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self.stems)

    @cached_property
    def phrases(self) -> frozenset[tuple[str, str]]:
        return frozenset(pairwise(self.stems))

    @cached_property
    def sound(self) -> cues.Sound:
        return cues.sound_of(self.text)

    @property
    def score(self) -> int:
        return self.sound.score

    def asks_the_same_as(self, other: "Wish", with_a_phrase: float) -> bool:
        shared = len(self.terms & other.terms)
        likeness = 2 * shared / (len(self.terms) + len(other.terms) or 1)
        loosely = self.phrases & other.phrases and other.score < cues.EXPLICIT
        if self.score == other.score == cues.EXPLICIT:
            # Two orders that differ in a name are two orders.
            alike = self.terms <= other.terms or other.terms <= self.terms
        else:
            alike = likeness >= (with_a_phrase if loosely else _ALIKE)
        if not alike or (shared < 2 and self.terms != other.terms):
            return False
        return not words.opposed(words.meaning(self.text), words.meaning(other.text))


def candidates(messages: Sequence[Typed], settled: Sequence[Preference] = ()) -> list[Preference]:
    """The best first. Nothing comes back that asks for the same as one that is `settled`."""
    pool = _Pool(messages)
    for preference in settled:
        for saying in preference.sayings:
            pool.take(Wish(saying), _LIKE_A_SETTLED_ONE)
    found = [
        _preference(group, pool)
        for wish in sorted(pool.said_in, key=pool.promise, reverse=True)
        if wish.score > 0 and wish in pool.left and (group := pool.take(wish))
    ]
    found = sorted(_varied(found, settled, pool), key=lambda p: -p.score)
    if not found:
        return []
    room = int(SHARE * len(messages)) or int(
        found[0].sessions >= _KEEPS_ASKING or found[0].explicit
    )
    room -= sum(p.last_seen >= messages[0].at for p in settled if room > 1 or not p.explicit)
    return [p for place, p in enumerate(found) if p.explicit or place < room]


def repeats(text: str, preferences: Iterable[Preference]) -> bool:
    said = [wish for wish in map(Wish, sentences(text)) if wish.terms]
    before = [Wish(saying) for preference in preferences for saying in preference.sayings]
    return any(
        earlier.asks_the_same_as(wish, _LIKE_A_SETTLED_ONE) for earlier in before for wish in said
    )


def _varied(
    found: Iterable[Preference], settled: Iterable[Preference], pool: "_Pool"
) -> Iterator[Preference]:
    """Those worth asking about. Each better or settled one that it echoes counts against it."""
    heard = Counter(theme for preference in settled for theme in pool.themes(preference.words))
    for preference in sorted(found, key=lambda p: -p.score):
        themes = pool.themes(preference.words)
        echoes = 0 if preference.explicit else max((heard[each] for each in themes), default=0)
        score = preference.score - _ECHO * echoes
        if score >= _WORTH_ASKING:
            heard.update(themes)
            yield replace(preference, score=score)


class _Pool:
    """The sentences that belong to no preference yet."""

    def __init__(self, messages: Iterable[Typed]) -> None:
        self._by_text: dict[str, list[Typed]] = defaultdict(list)
        for message in messages:
            for sentence in sentences(message.text):
                if cues.is_prose(sentence) or order_in(sentence):
                    self._by_text[sentence].append(message)
        every = {Wish(text): said_in for text, said_in in self._by_text.items()}
        self.said_in = {wish: said_in for wish, said_in in every.items() if wish.terms}
        self.left = set(self.said_in)
        self._with_term: dict[str, list[Wish]] = defaultdict(list)
        self._sessions: dict[Hashable, set[str]] = defaultdict(set)
        for wish, said_in in self.said_in.items():
            for term in wish.terms:
                self._with_term[term].append(wish)
            practices = wish.sound.practices if wish.score >= _LIKELY else ()
            for theme in (*wish.phrases, *practices):
                self._sessions[theme].update(map(_session_of, said_in))

    def themes(self, text: str) -> set[Hashable]:
        """What another sentence would echo: a recurring phrase, a practice, or its very message."""
        wish = Wish(text)
        recurring = (each for each in wish.phrases if len(self._sessions[each]) >= _KEEPS_ASKING)
        return {*recurring, *wish.sound.practices, *self._by_text[text]}

    def sessions_about(self, wish: Wish) -> int:
        """In how many agent sessions an order was given about the same practice."""
        return max((len(self._sessions[each]) for each in wish.sound.practices), default=0)

    def promise(self, wish: Wish) -> float:
        """Of equal cues, the sentence most made of recurring phrases speaks for the others."""
        spread = [math.log2(len(self._sessions[phrase])) for phrase in wish.phrases]
        return wish.score + min(2, sum(spread) / (len(spread) + 1))

    def take(self, seed: Wish, with_a_phrase: float = _ALIKE_WITH_A_PHRASE) -> list[Wish]:
        """Those that ask for the same, the seed first."""
        # Whatever shares two terms shares one that is not the commonest.
        by_rarity = sorted(seed.terms, key=lambda term: (len(self._with_term[term]), term))
        near = (wish for term in by_rarity[:-1] or by_rarity for wish in self._with_term[term])
        left = (wish for wish in dict.fromkeys(near) if wish in self.left)
        group = [
            wish
            for wish in left
            if wish.text == seed.text or seed.asks_the_same_as(wish, with_a_phrase)
        ]
        self.left.difference_update(group)
        return sorted(group, key=lambda wish: (wish is not seed, -wish.score))


def _preference(group: Sequence[Wish], pool: _Pool) -> Preference:
    best = group[0]
    messages = [message for wish in group for message in pool.said_in[wish]]
    setting = max(map(_for_its_setting, pool.said_in[best]))
    projects = {message.project for message in messages}
    return Preference(
        id=identity_of("preference", best.text)[:10],
        words=best.text,
        rule=cues.as_rule(best.text),
        project=projects.pop() if len(projects) == 1 else "",
        agents=tuple(sorted({message.agent for message in messages})),
        sayings=tuple(wish.text for wish in group[:_MOST_SAYINGS]),
        events=tuple(message.event for message in pool.said_in[best] if message.event),
        sessions=len(set(map(_session_of, messages))),
        first_seen=min(message.at for message in messages),
        last_seen=max(message.at for message in messages),
        score=round(best.score + _for_repeating(group, pool) + setting, 2),
        explicit=best.score == cues.EXPLICIT,
    )


def _for_its_setting(message: Typed) -> int:
    """Wishes come out in short reactions to an agent's work, and seldom in a brief or a paste."""
    length = len(message.text)
    prepared = message.opening + 2 * bool(_TYPESET.search(message.text))
    return bool(message.event) - prepared * (length > _A_PARAGRAPH) - (length > _LONG_MESSAGE)


def _for_repeating(group: Sequence[Wish], pool: _Pool) -> float:
    wish = group[0]
    if len(wish.terms) < 2 or wish.terms <= _CHORES or not wish.sound.directs:
        return 0
    # A loose likeness is often chance, so only what is itself an order counts as a repeat.
    orders = (each for each in group if each.sound.directs and each.score >= _AN_ORDER)
    said_in = {_session_of(message) for each in orders for message in pool.said_in[each]}
    sessions = max(1, len(said_in), pool.sessions_about(wish))
    points = min(_MOST_FOR_REPEATING, math.log2(sessions) + 1.5 * (sessions >= _KEEPS_ASKING))
    # The parts of what is being made also come up in one agent session after another.
    return points if wish.score >= _LIKELY or wish.sound.practices else points / 2


def _session_of(message: Typed) -> str:
    """An agent that names no session is taken to have one a day."""
    return message.session or f"{message.agent} {message.at.date()}"
