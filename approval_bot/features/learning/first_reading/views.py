"""What a first reading found, for the phone, the terminal and the first digest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from approval_bot.core.evidence.pattern import Outcome, Tally
from approval_bot.core.message import Bold, Button, Line, Message, Theirs, folded
from approval_bot.core.proposal import Proposal
from approval_bot.core.wording import count, short_paths
from approval_bot.features.learning.lessons.habit import Habit
from approval_bot.gateway.views.lists import named

Mistake = tuple[Habit, Outcome | None]
MOST_IN_VIEW = 3
MOST_NAMED = 8
_PLACE = re.compile(r"^\S+: ?(?:line )?\d+:? ")
_JSON_MESSAGE = re.compile(r'"message": ?"([^"]{10,})')
_FATES = {
    Outcome.PROPOSED: "a fix waits for you",
    Outcome.COVERED: "your agent was told already",
    Outcome.DECLINED: "you turned its rule down",
    Outcome.NO_FIX: "no known fix",
    Outcome.HOST_EXPLAINS: "needs no rule",
    Outcome.HELD: "no card yet",
}


@dataclass(frozen=True, kw_only=True)
class Findings:
    hosts: Sequence[str]
    sessions: int
    since: datetime | None
    mistakes: Sequence[Mistake]
    """The costliest first."""
    cards: Sequence[Proposal]
    problems: Sequence[str]


def summary(found: Findings) -> Message:
    if not found.cards:
        ending = "From now on, a repeated mistake with a known fix gets a card. /rule teaches one."
        return Message((*_findings(found), ending))
    ending = f"{_waiting(found)} Nothing changes until you approve."
    return Message((*_findings(found), ending), ((Button("Review the cards", "review"),),))


def in_terminal(found: Findings) -> Message:
    cards: list[Line] = [(f"  {card.id}  ", *named(card, 240)) for card in found.cards]
    return Message((*_findings(found), *(("", _waiting(found), *cards) if cards else ())))


def _waiting(found: Findings) -> str:
    return f"{count(len(found.cards), 'card waits', 'cards wait')} for you."


def _findings(found: Findings) -> list[Line]:
    whose, number = _and(found.hosts), len(found.mistakes)
    since = f", back to {found.since.day} {found.since:%b %Y}" if found.since else ""
    read = f"I read {count(found.sessions, 'session')}{since}."
    others = found.mistakes[MOST_IN_VIEW:MOST_NAMED]
    lines: list[Line] = [
        Bold(f"{whose} repeated {count(number, 'mistake') if number else 'no mistake'}"),
        f"{read} These cost the most:" if number > 1 else read,
        *(line for mistake in found.mistakes[:MOST_IN_VIEW] for line in _mistake(*mistake)),
        *folded(f"{len(others)} more", (line for each in others for line in _mistake(*each))),
    ]
    if found.problems:
        unread = count(len(found.problems), "file")
        lines.append((f"⚠️ I could not read {unread}: ", Theirs(short_paths(found.problems[0]))))
    return lines


def _mistake(habit: Habit, outcome: Outcome | None) -> list[Line]:
    fate = f" · {_FATES[outcome]}" if outcome in _FATES else ""
    tally = Tally(habit.count, habit.sessions)
    return [("• ", Theirs(_gist(habit.title), 90)), f"   {tally}{fate}"]


def _gist(title: str) -> str:
    """Where it happened once says little about a mistake that repeats."""
    message = _JSON_MESSAGE.search(title)
    return short_paths(message[1] if message else _PLACE.sub("", title) or title)


def welcome(hosts: Sequence[str], sessions: int, mistakes: int, *, has_phone: bool) -> Message:
    found = f"I read {count(sessions, 'past session')}, with {count(mistakes, 'repeated mistake')}."
    connected = f"✅ {_and(hosts)} {'are' if hosts[1:] else 'is'} connected."
    teach = ["To teach a rule, send /rule and a sentence."] * has_phone
    return Message((f"{connected} {found}" if sessions else connected, *teach))


def _and(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
