"""A class of failure, as the files in `classes/` describe it. See docs/contributing.md."""

import hashlib
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from approval_bot.features.learning.catalogue.phrases import Phrase, words_in
from approval_bot.features.learning.catalogue.recovery import WAYS
from approval_bot.features.learning.catalogue.templates import holes

_FOLDER = Path(__file__).with_name("classes")
_TRIED_LAST = "general"
_OTHER_SCRIPT = b""
"""Stands for the words of a phrase that has no Latin ones."""


@dataclass(frozen=True, kw_only=True, eq=False)
class FailureClass:
    id: str
    says: Sequence[Phrase]
    rule: Sequence[str]
    """Wordings, the best first. The first whose holes the evidence can fill is used."""
    examples: Sequence[Sequence[str]]
    harmless: Sequence[Sequence[str]]
    tool: str = "^shell$"
    shell: str = ""
    command: str = ""
    line: str = ""
    where: Mapping[str, str] = field(default_factory=dict)
    unless: str = ""
    echoes: str = ""
    """A hole of `line` whose value the output must repeat."""
    certain: bool = False
    elsewhere: bool = False
    at_home: bool = False
    untrimmed: bool = False
    started: bool = False
    timeout: bool = False
    shown_by: str = ""
    then: str = ""
    absent: str = ""
    """The hole for what the last wording says is not to be had."""
    part_of: str = ""
    same: Sequence[str] = ()
    everywhere: bool = False
    setup: bool = False
    refusal: bool = False
    leaves_sandbox: bool = False
    explains_itself: bool = False
    can_lapse: bool = False
    """Its rule says that some calls fail, and that may cease to be so."""
    slight: bool = False
    """Its last wording adds little to the error, unless the same `{name}` is tried twice."""
    ordinary: str = ""
    """The kind of noise that it is, until several agent sessions have made the very same slip."""
    stop: Sequence[Mapping[str, Any]] = ()
    """Matches with holes. The one that fits most of the failed calls is offered."""

    def is_ruled_out_by(self, output: str) -> bool:
        return bool(self.unless and re.search(self.unless, output))

    @property
    def teaches_a_way(self) -> bool:
        """Some wording says how to reach a program, if the history shows that."""
        return not self.refusal and any(hole in WAYS for hole in holes(" ".join(self.rule)))

    @property
    def whole(self) -> "FailureClass":
        """The class whose mistake this is one form of."""
        return every()[self.part_of or self.id]


@cache
def every() -> dict[str, FailureClass]:
    """In the order in which they are tried."""
    tables = (tomllib.loads(path.read_text(encoding="utf-8")) for path in _files())
    return {name: _class_of(name, **fields) for each in tables for name, fields in each.items()}


def edition() -> str:
    """It changes whenever a class does."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in _files())).hexdigest()[:16]


def candidates(output: str) -> list[tuple[FailureClass, Phrase]]:
    """The phrases that the output may hold, in order. Few regexes need then run."""
    return _index().candidates(output)


class _Index:
    """Each phrase under the word that it shares with the fewest others."""

    def __init__(self, classes: Iterable[FailureClass]) -> None:
        self._pairs = [(kind, phrase) for kind in classes for phrase in kind.says]
        uses = Counter(word for _, phrase in self._pairs for word in phrase.words)
        self._vocabulary = set(uses)
        self._by_word: dict[bytes, list[tuple[int, set[bytes]]]] = defaultdict(list)
        for order, (_, phrase) in enumerate(self._pairs):
            word = min(phrase.words, key=lambda w: (uses[w], -len(w)), default=_OTHER_SCRIPT)
            self._by_word[word].append((order, phrase.words))
        self._keys = set(self._by_word)

    def candidates(self, output: str) -> list[tuple[FailureClass, Phrase]]:
        present = self._vocabulary.intersection(words_in(output))
        if not output.isascii():
            present.add(_OTHER_SCRIPT)
        found = sorted(
            order
            for word in present & self._keys
            for order, words in self._by_word[word]
            if words <= present
        )
        plain = " ".join(output.lower().split()) if found else ""
        return [pair for order in found if (pair := self._pairs[order])[1].core in plain]


@cache
def _index() -> _Index:
    return _Index(every().values())


def _files() -> list[Path]:
    return sorted(_FOLDER.glob("*.toml"), key=lambda path: (path.stem == _TRIED_LAST, path.stem))


def _class_of(name: str, **fields: Any) -> FailureClass:
    says, rule, stop = fields.pop("says", ()), fields.pop("rule", ()), fields.pop("stop", [])
    stops = stop if isinstance(stop, list) else [stop]
    return FailureClass(
        id=name,
        says=[Phrase(text) for text in says],
        rule=[rule] if isinstance(rule, str) else rule,
        stop=[{"command": each} if isinstance(each, str) else each for each in stops],
        **fields,
    )
