"""What the approver reads about a preference."""

from collections.abc import Sequence

from approval_bot.capture.projects import name_of
from approval_bot.core.evidence.preference import Preference
from approval_bot.core.message import Bold, Button, Line, Message, Quote, Theirs, folded
from approval_bot.core.target import Audience, Target
from approval_bot.gateway.views.card_places import audience

_MOST_SAYINGS = 5


def question(preference: Preference, targets: Sequence[Target], project: str) -> Message:
    often = f"You have asked for this in {preference.sessions} sessions."
    heading = often if preference.sessions > 1 else "You told an agent this."
    where = (", in ", Theirs(name_of(project), 60)) if project else ()
    lines = (
        Bold(f"{heading} Make it a rule?"),
        quoted(preference),
        ("For ", *audience(targets), *where, "."),
        *evidence(preference),
    )
    token = Audience(frozenset(each.name for each in targets), project).token
    yes = Button("Make it a rule", f"prefer {preference.id} {token}")
    no = Button("Not a rule", f"dismiss {preference.id}")
    return Message(lines, ((yes, no),), silent=True, on_reply=f"teach {preference.id}")


def quoted(preference: Preference) -> Quote:
    return Quote(preference.rule)


def evidence(preference: Preference) -> tuple[Line, ...]:
    sayings = preference.sayings[:_MOST_SAYINGS]
    model = preference.worded_by
    note: list[Line] = [("Worded by a model (", Theirs(model, 60), ").")] if model else []
    return (
        *note,
        *folded("What you said", [(Theirs(each, 300),) for each in sayings]),
    )
