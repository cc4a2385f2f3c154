"""What the approver reads about a preference."""

from approval_bot.capture.projects import name_of
from approval_bot.core.evidence.preference import Preference
from approval_bot.core.message import Bold, Button, Line, Message, Quote, Theirs, folded

_MOST_OTHER_WORDS = 4


def question(preference: Preference) -> Message:
    often = f"You have asked for this in {preference.sessions} sessions."
    heading = often if preference.sessions > 1 else "You told an agent this."
    project = name_of(preference.project)
    where: list[Line] = [("In ", Theirs(project, 60), ".")] if project else []
    answers = {"Make it a rule": "prefer", "Not a rule": "dismiss"}
    return Message(
        (Bold(f"{heading} Make it a rule?"), Quote(preference.words), *where, *_others(preference)),
        (tuple(Button(label, f"{name} {preference.id}") for label, name in answers.items()),),
        silent=True,
        on_reply=f"teach {preference.id}",
    )


def evidence(preference: Preference) -> tuple[Line, ...]:
    return (*folded("What you said", [(Theirs(each, 300),) for each in preference.sayings[:3]]),)


def _others(preference: Preference) -> list[Line]:
    others = preference.sayings[1 : 1 + _MOST_OTHER_WORDS]
    return folded("In other words", [(Theirs(each, 200),) for each in others])
