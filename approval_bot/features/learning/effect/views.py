"""Telling the approver that a mistake goes on, despite what agents are told."""

from datetime import datetime
from pathlib import PurePath

from approval_bot.core.evidence.pattern import Tally
from approval_bot.core.message import Bold, Button, Fold, Line, Message, Quote, Span, Theirs
from approval_bot.core.proposal import Proposal
from approval_bot.core.wording import count
from approval_bot.features.learning.effect.comparison import Effect
from approval_bot.features.learning.lessons.coverage import Guidance
from approval_bot.features.learning.lessons.habit import Habit
from approval_bot.gateway.views.lists import spoken


def not_working(
    rule: Proposal, effect: Effect, since: datetime, *, is_short: bool, can_enforce: bool
) -> Message:
    who: Span = Theirs(effect.agents[0], 24) if len(effect.agents) == 1 else "your agents"
    times = count(effect.recurrences.count, "time")
    lines: tuple[Line, ...] = (
        (
            Bold(f"This {spoken(rule.kind)} isn't working: "),
            who,
            f" made the mistake {times} since {since.day} {since:%b}.",
        ),
        Quote(rule.name, 300),
        *["To enforce it, I would block the command that breaks it."] * can_enforce,
        Fold("Counts", (f"{effect.counts}.",)),
    )
    first = [Button("Enforce it", f"enforce {rule.id}")] * can_enforce
    buttons = (
        (*first, Button("Reword", f"edit {rule.id}")),
        (Button("Remove", f"retire {rule.id}"), Button("Leave it", f"leave {rule.id}")),
    )
    on_reply = f"{'reword' if is_short else 'newwords'} {rule.id}"
    return Message(lines, buttons, silent=True, on_reply=on_reply)


def ignored(habit: Habit, by: Guidance, seen: Tally, lesson: str, held: str) -> Message:
    """`held` is the id under which `lesson` is kept for the button."""
    is_failure = habit.type == "error"
    happened = "the mistake was made" if is_failure else "you had to say it"
    lines: tuple[Line, ...] = (
        Bold("This is being ignored"),
        Quote(lesson or habit.title, 300),
        (*_named(by), f" already covers it, yet {happened} {seen}."),
        "Agents read a rule first in every session, and I can block commands that break it. "
        "Reply with a sentence to word it yourself.",
    )
    make = [Button("Make it a rule", f"teach {habit.pattern} {held}")] * bool(lesson)
    buttons = ((*make, Button("Leave it", f"dismiss {habit.pattern}")),)
    return Message(lines, buttons, silent=True, on_reply=f"teach {habit.pattern}")


def also_ignored(by: Guidance) -> Line:
    return (*_named(by), " already says so, and this is being ignored.")


def _named(by: Guidance) -> tuple[Span, ...]:
    if by.kind == "file":
        return "Your ", Theirs(PurePath(by.name).name, 60, code=True)
    return "The skill ", Theirs(by.name, 60)
