"""A guard: a match on a tool call, and one sentence for the agent that makes it."""

import hashlib
import json
import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self

from approval_bot.capture.match import Match, is_shell
from approval_bot.core import gene
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.event import Call
from approval_bot.core.gene import MAX_CHARACTERS, Rule

KIND = "guard"
RETIREMENT = "guard-retirement"
MAIN = "guard.json"
SENTENCE = "say.txt"
"""A rule's bundle holds a guard without this file, as the rule is what the agent is told."""
MOST_PATTERNS = 10
LONGEST_PATTERN = 200
CAUGHT_FOR_EACH_WRONG_STOP = 10

_STARS = re.compile(r"(?<!\\)\*+")


@dataclass(frozen=True)
class Guard:
    match: Match
    say: str
    always: bool = False
    """It stops every try, and not just the first of an agent session."""

    @classmethod
    def of(cls, match: Match, say: str, *, always: bool = False) -> Self:
        """A checked guard, its sentence on one line."""
        say = " ".join(say.split())
        if not say or len(say) > MAX_CHARACTERS:
            raise Refused(
                f"A guard needs a sentence of at most {MAX_CHARACTERS} characters.",
                "Say what the agent should do instead, with --say.",
            )
        if any("\ud800" <= character <= "\udfff" for character in say):
            raise Refused("The sentence is not UTF-8 text.", "Retype it.")
        return cls(checked(match), say, always)

    @classmethod
    def read(cls, bundle: Bundle) -> Self:
        main, sentence = bundle.get(MAIN), bundle.get(SENTENCE)
        try:
            fields = json.loads(main.data if main else b"")
            match, always = Match(**fields["match"]), fields.get("always") is True
        except (ValueError, TypeError, KeyError, RecursionError):
            raise Refused("The guard cannot be read.", "Send it with `propose guard`.") from None
        if bundle.get(gene.MAIN):
            return cls(checked(match), Rule.read(bundle).text, always)
        return cls.of(match, sentence.text or "" if sentence else "", always=always)

    @property
    def file(self) -> File:
        fields = {"match": self.match.fields(), "always": self.always}
        return File(MAIN, json.dumps(fields, indent=2, ensure_ascii=False).encode() + b"\n")

    def bundle(self) -> Bundle:
        return Bundle.of([self.file, File(SENTENCE, f"{self.say}\n".encode())])

    def key(self, project: str) -> str:
        """Guards for the same calls in the same place are revisions of one another."""
        return "guard:" + hashlib.sha256(repr((self.match, project)).encode()).hexdigest()[:16]

    @property
    def calls(self) -> str:
        """The calls that it stops, for a person: `npm install …`."""
        match = self.match
        return with_dots(match.command or " ".join([match.tool, *match.arguments]))

    def as_json(self) -> dict[str, Any]:
        return {"match": self.match.fields(), "say": self.say, "always": self.always}


def without_guard(bundle: Bundle) -> Bundle:
    return Bundle.of(file for file in bundle if file.path != MAIN)


def with_dots(pattern: str) -> str:
    return re.sub(r"\\(.)", r"\1", _STARS.sub("…", pattern))


def checked(match: Match) -> Match:
    patterns = [match.command, match.unquoted, match.tool, *match.arguments, *match.unless]
    if not all(isinstance(one, str) and one.isprintable() for one in patterns):
        raise Refused("A pattern must be one line of plain text.", "Put * for whatever varies.")
    if max(map(len, patterns)) > LONGEST_PATTERN or len([*filter(None, patterns)]) > MOST_PATTERNS:
        raise Refused(
            f"A guard has at most {MOST_PATTERNS} patterns of {LONGEST_PATTERN} characters.",
            "Put * for whatever varies.",
        )
    if bool(match.command.strip()) == bool(match.tool.strip()):
        raise Refused(
            "A guard matches either a shell command or another tool.",
            "Give one of --command and --tool.",
        )
    if match.command and match.arguments:
        raise Refused("--argument goes with --tool.", "Put a command's words in --command.")
    if is_shell(match.tool) or (match.tool and match.unquoted):
        raise Refused("Each host has its own name for the shell.", "Use --command, not --tool.")
    if {"&&", "||", "|"} & set(match.command.split()):
        raise Refused(
            "A pattern is held against each simple command, so it never meets |, && or ||.",
            "Give the one command that is the mistake.",
        )
    return match


@dataclass(frozen=True)
class Success:
    """A past call that worked."""

    at: datetime
    session: str
    call: Call


@dataclass(frozen=True)
class Backtest:
    """What a guard would have done to the calls in the transcripts that we read."""

    calls: int = 0
    caught: int = 0
    """Matching calls that failed."""
    wrongly_stopped: int = 0
    """Matching calls that worked."""
    examples: tuple[str, ...] = ()
    """Some of those that worked, redacted."""
    last_worked: tuple[Success, ...] = field(default=(), compare=False)
    """The latest of those, in that order. They are not stored."""

    @property
    def stops_too_much(self) -> bool:
        return self.wrongly_stopped * CAUGHT_FOR_EACH_WRONG_STOP > self.caught

    def as_json(self) -> dict[str, int]:
        return {"calls": self.calls, "caught": self.caught, "wrongly_stopped": self.wrongly_stopped}
