"""Put each event in a pattern: by its cause where that is known, and else by how it reads."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from approval_bot.core.evidence.event import Event, identity_of
from approval_bot.core.evidence.pattern import Shape
from approval_bot.core.review import words
from approval_bot.core.review.vocabulary import word_set
from approval_bot.core.wording import one_line, short_paths
from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue.diagnosis import class_of, diagnose
from approval_bot.features.learning.patterns import requests, start_up
from approval_bot.features.learning.patterns.fingerprint import fingerprint, headline
from approval_bot.features.learning.patterns.noise import Noise, noise_of

ERROR_LIKENESS = 0.85
LONG_LINE = 12
# How many recent shapes of a kind are searched for a near match. It keeps grouping linear.
NEIGHBOURS = 100
# With fewer words, such as "wrong" or "great job", a sentence does not say what it is about.
MIN_WORDS = 2

_DECISIVE = word_set(
    """not no never always without cannot failed succeeded success successful before after read
    write start started stop stopped open opened close closed enabled disabled on off up down
    minimum maximum"""
)
_REACTIONS = words.meaning(
    """wrong incorrect bad broken terrible awful redo fix try work right good great nice perfect
    awesome excellent thanks thank love job well cool exactly круто класс топ зашло огонь супер
    отлично спасибо молодец переделай фигня плохо неправильно исправь"""
)


_CAUSE, _START_UP = "cause", "start-up"


class Placement(NamedTuple):
    pattern: str
    noise: str
    event: Event
    """Without the shell's start-up noise."""
    by_cause: bool = False
    formerly: str = ""
    """The pattern that had events like it before their cause was known."""


class Grouper:
    """Finds an event's pattern by a shape that it shares with an earlier event."""

    def __init__(self, known: Iterable[Shape] = ()) -> None:
        self._patterns: dict[tuple[str, str], str] = {}
        self._neighbours: dict[str, deque[list[str]]] = defaultdict(
            partial(deque, maxlen=NEIGHBOURS)
        )
        self._categories: dict[str, str] = {}
        self._causes: set[str] = set()
        self._start_up: set[str] = set()
        self._fresh: list[Shape] = []
        for shape in known:
            self._remember(shape)

    def survey(self, events: Iterable[Event]) -> None:
        """Learn what can only be seen in many events at once."""
        for line in sorted(start_up.shared_openings(events) - self._start_up):
            self._learn(Shape(_START_UP, line, "", ""))

    def place(self, event: Event, formerly: str = "") -> Placement:
        """An event that is placed again takes its `formerly` along, as its cause's id if it can."""
        if self._start_up:
            event = replace(event, signal=start_up.without_start_up(event.signal, self._start_up))
        noise = noise_of(event)
        shapes = list(_shapes(event, noise))
        alike = self._first_match(event, shapes)
        if event.category or not (found := diagnose(event)):
            pattern = self._by_wording(event, shapes, alike)
            return Placement(pattern, noise, event, formerly=formerly)
        # A hint's author says what the lesson is, and it may hold in more projects than one.
        cause = found.cause("" if event.hint else event.project)
        if (_CAUSE, cause) not in self._patterns:
            # A heap of noise has no history worth keeping, and holds other failures too.
            kept = "" if noise or formerly in self._causes else formerly
            self._learn(Shape(_CAUSE, cause, kept or identity_of(_CAUSE, cause)[:10], ""))
        return Placement(self._patterns[_CAUSE, cause], "", event, True, formerly or alike)

    def _by_wording(self, event: Event, shapes: list[tuple[str, str]], pattern: str) -> str:
        category = event.category.casefold()
        if category and self._categories.get(pattern, category) != category:
            shapes = [(f"{scope}|{category}", text) for scope, text in shapes]
            pattern = self._first_match(event, shapes)
        pattern = pattern or identity_of(*shapes[0])[:10]
        for scope, text in shapes:
            claims = category and pattern not in self._categories
            if claims or (scope, text) not in self._patterns:
                self._learn(Shape(scope, text, pattern, category))
        return pattern

    def take_fresh(self) -> list[Shape]:
        """The shapes learned since the last call, for the caller to keep."""
        fresh, self._fresh = self._fresh, []
        return fresh

    def ordinary(self) -> dict[str, str]:
        """The patterns that are noise while they are rare, each with its kind of noise."""
        causes = (
            (p, class_of(text)) for (scope, text), p in self._patterns.items() if scope == _CAUSE
        )
        return {pattern: kind.ordinary for pattern, kind in causes if kind and kind.ordinary}

    def _learn(self, shape: Shape) -> None:
        self._fresh.append(shape)
        self._remember(shape)

    def _remember(self, shape: Shape) -> None:
        if shape.scope == _START_UP:
            self._start_up.add(shape.text)
            return
        self._patterns[shape.scope, shape.text] = shape.pattern
        if shape.scope == _CAUSE:
            self._causes.add(shape.pattern)
            return
        if shape.category:
            self._categories.setdefault(shape.pattern, shape.category)
        tokens = shape.text.split()
        for shelf in _shelves(shape.scope, tokens):
            self._neighbours[shelf].append(tokens)

    def _first_match(self, event: Event, shapes: list[tuple[str, str]]) -> str:
        if event.type != "error" and event.hint and not says_what(event.signal):
            shapes = shapes[:1]  # "Redo it" with another hint is another lesson.
        return next(filter(None, (self._find(*shape) for shape in shapes)), "")

    def _find(self, scope: str, text: str) -> str:
        if (scope, text) in self._patterns:
            return self._patterns[scope, text]
        tokens = text.split()
        near = _near_error if scope.startswith("error") else _near_sentence
        for shelf in _shelves(scope, tokens):
            if match := near(tokens, self._neighbours.get(shelf, deque())):
                return self._patterns[scope, " ".join(match)]
        return ""


def title(event: Event) -> str:
    """What to call the pattern that this event starts."""
    if event.type == "error":
        found = diagnose(event)
        said = found.line if found and found.line else headline(event.signal, event.tool)
        line = short_paths(said) or event.context
        name = calls.file_name(calls.path(calls.arguments_of(event)))
        unnamed = name not in line and fingerprint(line).kind == "file"
        return one_line(f"{name}: {line}" if unnamed else line, 200)
    praise = event.type == "positive"
    if says_what(requests.praised_practice(event.signal) if praise else event.signal):
        return one_line(event.signal, 200)
    return one_line(" · ".join(filter(None, (event.signal, event.context))), 200)


def says_what(sentence: str) -> bool:
    return len(words.plain(words.meaning(sentence)) - _REACTIONS) >= MIN_WORDS


def _shapes(event: Event, noise: str) -> Iterator[tuple[str, str]]:
    """The ways to recognise an event, the surest first, each as a scope and a text."""
    if noise in (Noise.USER_STOP, Noise.CANCELLED):
        yield noise, ""
    elif event.type == "error":
        yield from _error_shapes(event, noise)
    else:
        yield from _feedback_shapes(event, noise)


def _error_shapes(event: Event, noise: str) -> Iterator[tuple[str, str]]:
    scope = f"error|{calls.family(event.tool)}|{noise}"
    program = calls.programs(calls.command(calls.arguments_of(event)))[-1:]
    if program and noise in (Noise.CHECK, Noise.NO_MESSAGE):
        yield f"{scope}|{program[0]}", ""
        return
    mark = fingerprint(headline(event.signal, event.tool), calls.arguments_of(event))
    scope, text = f"{scope}|{mark.codes}", " ".join(mark.words)
    if not mark.name and event.hint and noise_of(replace(event, hint="")) == Noise.NO_MESSAGE:
        text = _sorted_meaning(event.hint)
    yield f"{scope}|{mark.kind}|{mark.name}", "" if mark.kind and mark.name else text
    if mark.name and event.hint:
        yield f"{scope}|{_sorted_meaning(event.hint)}", text


def _feedback_shapes(event: Event, noise: str) -> Iterator[tuple[str, str]]:
    praise = event.type == "positive"
    scope = f"{'praise' if praise else 'complaint'}|{noise}"
    if hint := _sorted_meaning(event.hint):
        yield scope, hint
    asked = (requests.praised_practice if praise else requests.lasting_request)(event.signal)
    if says_what(asked):
        yield scope, _sorted_meaning(asked)
    elif says_what(event.signal) and not (praise and (hint or event.context)):
        yield scope, _sorted_meaning(event.signal)
    else:
        # Only what it followed tells one "great!" from another, unless a hint does.
        about = _sorted_meaning(event.context) or _sorted_meaning(event.signal)
        yield f"{scope}|after", about or event.signal.strip()


def _sorted_meaning(text: str) -> str:
    return " ".join(sorted(words.meaning(text[:400])))


def _shelves(scope: str, tokens: list[str]) -> list[str]:
    """Where a near match would be: errors start alike, and sentences share a long word."""
    keys = tokens[:1] if scope.startswith("error") else sorted(tokens, key=len)[-4:]
    return [f"{scope}|{key}" for key in keys]


def _near_error(tokens: list[str], others: deque[list[str]]) -> list[str] | None:
    matches = process.extract(
        tokens, others, scorer=Indel.normalized_similarity, score_cutoff=ERROR_LIKENESS
    )
    return next((other for other, _, _ in matches if _same_error(tokens, other)), None)


def _same_error(one: list[str], other: list[str]) -> bool:
    ours, theirs = set(one) - set(other), set(other) - set(one)
    if any(word in _DECISIVE or word.endswith(("error", "exception")) for word in ours | theirs):
        return False
    # "Invalid date" is not "invalid time": only in a long line is a swapped word taken for a value.
    swapped = any(map(str.isalpha, ours)) and any(map(str.isalpha, theirs))
    return not swapped or len(one) >= LONG_LINE


def _near_sentence(tokens: list[str], others: deque[list[str]]) -> list[str] | None:
    meant = frozenset(tokens)
    near = (other for other in others if 3 * len(meant.intersection(other)) > len(meant))
    return next((other for other in near if words.alike(meant, frozenset(other))), None)
