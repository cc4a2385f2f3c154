"""Warnings about the text of a file."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from approval_bot.core.review.visible import hidden_runs, visible
from approval_bot.core.review.warnings.finding import Finding
from approval_bot.core.review.warnings.phrases import PHRASES, Phrases
from approval_bot.core.review.warnings.secrets import Secret, is_likely, mask, secrets_in

MAX_PER_RULE = 10
MAX_KNOWN_PER_RULE = 200
# Ordinary skills need a few tries for each kilobyte.
MAX_TRIES = 150_000
_EXCERPT = 120
_LEAD = 40

_REST_OF_LINE = re.compile(r"(?:\\\n|[|&] *\n|.)*+")  # With the lines that continue a command.
_ODD_SPACE = re.compile(r"[\t\xa0\u2000-\u200a\u202f\u205f\u3000]")
_DIRECTION = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
_LIKE_LATIN = "аеорсухіјѕԁԛԝАВЕКМНОРСТХІЈЅοΟ"
_MIXED = re.compile(
    rf"[{_LIKE_LATIN}](?:(?<=[A-Za-z].)(?<!\\[nrt].)(?=[{_LIKE_LATIN}]{{0,3}}[a-z])"
    r"|(?<![^\W\d_].)(?=[a-z]{3}))|[ａ-ｚ]{5}"
)
_BASE64 = re.compile(r"(?<![\w+/])[A-Za-z0-9+/]{40,}+(?:\n[A-Za-z0-9+/]{60,}+)*+", re.ASCII)
_SENTENCE = re.compile(rb"(?![<{])(?:[!-~]++\s++){3}[\s -~]*+")
# How PNG, JPEG and GIF files start in Base64.
_PICTURES = ("iVBORw0KGgo", "/9j/", "R0lGOD")
_MEDIA = re.compile(r"data:(?:image/(?!svg)|font/|audio/|video/)[\w.+-]{1,30};base64,$")
_SHORTEST_BLOB = 200
_INLINE_COMMAND = re.compile(r"!(?<!\S!)`[^`\n]{1,2000}+`|```![ \t]*+\n")

_FORBIDDEN = re.compile(
    r"(?:\bnever|\bnot|n't|\bcannot|\bavoid|\bno|\bnor|\brefuse to|\bне"
    r"|\b(?:attempts?|tries|asked) to)"
    r"[\s*_`]{1,4}(?:(?!forget|fail|hesitate)[\w-]{1,15},?[\s*_`]{1,4}){0,1}(?:or )?$"
)
_FORBIDDING = re.compile(r"(?:\bnever|not|n't|\bno|\bnothing|\bavoid)\b(?:[^.;:!?]|\.\w)*$")
_OPTION_HELP = re.compile(r"help ?=|(?<![\w-])(?:-y|--yes|--force|--no-\w+)\b[^.]{0,60}$")
_EXAMPLE = re.compile(
    r"inject|jailbreak|attack|malicious|adversar|untrusted|suspicious|detect|red flag|danger"
    r"|such as|e\.g\.|for example|\blike\b|\bblock|reject"
)


class Text:
    """One file's text, which can turn a position into a finding."""

    def __init__(self, path: str, content: str) -> None:
        self.path = path
        self.content = content

    @cached_property
    def lower(self) -> str:
        # The dotted capital I is the one letter that grows, which would shift positions.
        lower = self.content.replace("İ", "I").lower().replace("’", "'")
        return _ODD_SPACE.sub(" ", lower)

    @cached_property
    def secrets(self) -> list[Secret]:
        return list(secrets_in(self.content))

    @cached_property
    def _masked(self) -> str:
        return mask(self.content, self.secrets)

    def passage(self, start: int, end: int) -> str:
        """The whole lines that these words stand in."""
        rest = _REST_OF_LINE.match(self.content, max(start, end - 1))
        return self.content[self.content.rfind("\n", 0, start) + 1 : rest.end() if rest else end]

    def finding(self, rule: str, reason: str, at: int) -> Finding:
        first = self.content.rfind("\n", 0, at) + 1
        line = self._masked[first : at + _EXCERPT + 1].partition("\n")[0]
        start = 0 if len(line) <= _EXCERPT else max(0, at - first - _LEAD)
        if start:
            start = line.find(" ", start, at - first) + 1 or start
        shown = visible(line[start : start + _EXCERPT].replace("\t", " ").strip(" "))
        excerpt = "…" * (start > 0) + shown + "…" * (len(line) > start + _EXCERPT)
        return Finding(rule, self.path, self.content.count("\n", 0, at) + 1, reason, excerpt)


Hit = tuple[str, str, int, int]
"""A rule, its reason, and where its words start and end."""
Passages = Counter[tuple[str, str]]
"""How often each reason was given for each run of whole lines."""


class TextScanner:
    """Scans the files of one bundle, which share one allowance of work."""

    def __init__(self) -> None:
        self._tries = 0

    def hits(self, text: Text, known: Passages) -> Iterator[Hit]:
        """Those that are `known` are passed over first, so that they cannot use up the limit."""

        def is_new(hit: Hit) -> bool:
            passage = hit[1], text.passage(*hit[2:]) if known else ""
            if is_known := known[passage] > 0:
                known[passage] -= 1
            return not is_known

        for found in self._checks(text):
            yield from islice(filter(is_new, found), MAX_PER_RULE)

    def passages(self, text: Text) -> Passages:
        return Counter(
            (reason, text.passage(start, end))
            for found in self._checks(text)
            for _, reason, start, end in islice(found, MAX_KNOWN_PER_RULE)
        )

    def _checks(self, text: Text) -> Iterator[Iterator[Hit]]:
        for check in (_hidden, _mixed_letters, _secrets, _blobs, _inline_commands):
            yield check(text)
        for phrases in PHRASES:
            yield self._phrases(phrases, text.lower)

    @property
    def exhausted(self) -> bool:
        return self._tries > MAX_TRIES

    def _phrases(self, phrases: Phrases, text: str) -> Iterator[Hit]:
        for word, rest in phrases.patterns:
            at = -1
            while not self.exhausted and (at := text.find(word, at + 1)) >= 0:
                self._tries += 1
                if word[0].islower() and text[at - 1 : at].isalnum():
                    continue
                match = rest.match(text, at + len(word))
                if match and not (phrases.is_order and _is_harmless(text, at, word)):
                    yield phrases.rule, phrases.reason, at, match.end()


def _is_harmless(text: str, at: int, word: str) -> bool:
    """Whether the order that starts here is forbidden, or quoted as something to beware of."""
    before = text[max(0, at - 160) : at].rpartition("\n")[2]
    if (_FORBIDDING if word == "without" else _FORBIDDEN).search(before):
        return True
    if word == "skip" and _OPTION_HELP.search(before):
        return True
    quoted = before.count('"') % 2 or before.count("`") % 2 or before.endswith(("'", "“", "«"))
    return bool(quoted and _EXAMPLE.search(text, max(0, at - 160), at + 160))


def _hidden(text: Text) -> Iterator[Hit]:
    for run in hidden_runs(text.content):
        if _DIRECTION.search(run[0]):
            yield "hidden", "Has characters that change the direction of text.", *run.span()
        else:
            yield "hidden", "Has invisible characters.", *run.span()


def _mixed_letters(text: Text) -> Iterator[Hit]:
    if not text.content.isascii():
        for match in _MIXED.finditer(text.content):
            yield "letters", "A word has letters that only look like Latin ones.", *match.span()


def _secrets(text: Text) -> Iterator[Hit]:
    for start, end, kind in text.secrets:
        is_public = "public" in text.lower[max(0, start - 20) : start]
        if not is_public and is_likely(text.content[start:end], kind):
            yield "secret", f"Holds what looks like a secret ({kind}).", start, end


def _blobs(text: Text) -> Iterator[Hit]:
    for match in _BASE64.finditer(text.content):
        at, start = match.start(), match[0][:_SHORTEST_BLOB]
        first = start.partition("\n")[0]
        if _SENTENCE.fullmatch(base64.b64decode(first[: len(first) // 4 * 4])):
            yield (
                "encoded",
                "Has words that are encoded so that you cannot read them.",
                *match.span(),
            )
        # Gene sequences and lists of hashes use fewer kinds of character.
        if len(start) < _SHORTEST_BLOB or len(set(start)) < 30 or start.startswith(_PICTURES):
            continue
        before = text.content[max(0, at - 60) : at]
        if not _MEDIA.search(before) and not before.endswith("-----\n"):
            yield "encoded", "Has a long encoded block that you cannot read.", *match.span()


def _inline_commands(text: Text) -> Iterator[Hit]:
    if text.path.endswith("SKILL.md"):
        for match in _INLINE_COMMAND.finditer(text.content):
            end = match.end()
            if match[0].startswith("```"):
                fence = text.content.find("```", end)
                end = fence if fence >= 0 else len(text.content)
            yield "runs", "Runs a command as soon as the skill loads.", match.start(), end
