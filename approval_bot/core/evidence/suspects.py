"""Matches that might recognise a mistake before it runs. Only a backtest tells if one is good."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from approval_bot.capture.calls import json_object
from approval_bot.capture.match import Call, Match, literal
from approval_bot.core.evidence.event import Event
from approval_bot.core.gene import Rule

MOST = 8
_LONGEST_WORD = 60
_SUBCOMMAND = re.compile(r"[a-z][\w:-]*")

_WITH_SUBCOMMANDS = (
    "apt|apt-get|brew|bun|bundle|cargo|conda|docker|docker-compose|dotnet|gem|gh|git|gradle|helm|"
    "kubectl|mvn|npm|npx|pip|pip3|pnpm|poetry|systemctl|terraform|uv|yarn"
)
_PLAIN = "awk|cat|chmod|curl|grep|jest|pytest|python|python3|rm|rsync|scp|sed|ssh|sudo|wget"
_PROSE = (
    "a|again|an|and|anywhere|as|at|because|but|by|commands?|directly|ever|for|from|here|if|in|"
    "instead|is|it|on|or|since|so|that|the|there|to|unless|use|when|with|without"
)
_COMMAND = (
    r"`(?P<quoted>[^`]+)`|(?P<bare>"
    rf"(?:(?:{_WITH_SUBCOMMANDS})(?: (?!(?:{_PROSE})\b)[a-z][\w:-]*)?|{_PLAIN})"
    r"(?: --?\w[\w-]*)*)(?![\w-])"
)
_AGAINST = r"never|don['’]t|not|avoid|stop|instead of|rather than|there is no|никогда не|не|вместо"
_USING = r"use|using|run|running|call|calling|используй|запускай"
_FORBIDDEN = rf"(?i:\b(?:{_AGAINST}) (?:(?:{_USING}) )?(?:plain |bare )?)(?:{_COMMAND})"


def in_failures(events: Sequence[Event]) -> list[Match]:
    """What most of one mistake's calls share, and their errors name. The best comes first."""
    failed = [event for event in events if event.type == "error" and event.arguments]
    support = Counter(match for event in failed for match in dict.fromkeys(_blamed(event)))
    shared = [match for match, seen in support.items() if seen >= max(2, len(failed) / 2)]
    return sorted(shared, key=lambda match: (-support[match], -len(repr(match))))[:MOST]


def _blamed(event: Event) -> Iterator[Match]:
    def is_named(word: str) -> bool:
        core = word.lstrip("-") or word
        fits = 0 < len(word) <= _LONGEST_WORD and word.isprintable()
        return fits and bool(re.search(rf"(?<![\w/.]){re.escape(core)}(?![\w/])", event.signal))

    call = Call(event.tool, json_object(event.arguments))
    for name, value in () if call.line else call.arguments.items():
        if isinstance(value, str) and is_named(value):
            yield Match(tool=literal(event.tool), arguments=[f"{name}={literal(value)}"])
    for layers in call.commands():
        words = layers[-1].words
        for length in range(1, min(3, len(words)) + 1):
            if not _SUBCOMMAND.fullmatch(words[length - 1]):
                break
            head = " ".join(words[:length])
            if is_named(words[length - 1]):
                yield Match(f"{head} *")
            for word in filter(is_named, words[length:]):
                yield Match(f"{head}* {literal(word)}*")


def in_wording(rule: Rule) -> Match | None:
    """The command that a rule forbids, as in "Use pnpm, never npm"."""
    found = re.search(_FORBIDDEN, rule.text)
    if not found and (advised := re.match(rf"(?i:use|run) (?:{_COMMAND})", rule.do)):
        # "When running npm install: use pnpm" forbids its own condition.
        found = re.search(rf"(?<![\w-])(?:{_COMMAND})", rule.when)
        if found and _words(found)[:1] == _words(advised)[:1]:
            return None
    words = _words(found) if found else []
    if not words or not _SUBCOMMAND.fullmatch(words[0]) or {"|", "&&", "||"} & set(words):
        return None
    head = next((at for at, word in enumerate(words) if word.startswith("-")), len(words))
    start, flags = (" ".join(map(literal, part)) for part in (words[:head], words[head:]))
    if not flags:
        return Match(f"{start} *")
    # A longer flag, such as --force-with-lease, is another flag.
    return Match(f"{start}* {flags}*", unless=[f"* {words[-1]}-*"] if "--" in words[-1] else [])


def _words(command: re.Match[str]) -> list[str]:
    return (command["quoted"] or command["bare"]).split()
