"""The message on which the approver chooses who gets a proposal."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from approval_bot.capture.projects import name_of
from approval_bot.core.message import Bold, Button, Line, Link, Message, Quote, Theirs
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.target import Target, everyone
from approval_bot.gateway.views.card import decision_buttons
from approval_bot.gateway.views.card_places import audience
from approval_bot.gateway.views.text import shown

PAGE = 6
MOST_PROJECTS = 4


@dataclass(frozen=True)
class Choices:
    proposal: Proposal
    targets: Sequence[Target]
    projects: Sequence[str]
    default_for: Sequence[str]
    """The proposers whose default could become this one's targets. The empty one is all."""
    has_new_card: bool = False
    """The last change brought something to review, so it is decided on that card."""


def token(name: str) -> str:
    """A name may be too long for a button, and its place in a list may change."""
    return f"{zlib.crc32(name.encode()):x}"


def opener(proposal: Proposal) -> Button:
    return Button("Who gets it", f"who {proposal.id}")


def only_in(proposal: Proposal, project: str) -> Button:
    return Button(f"Only in {_label(name_of(project))}", f"who {proposal.id} in {token(project)}")


def picker(choices: Choices, page: int, note: Sequence[Line]) -> Message:
    proposal = choices.proposal
    chosen = [each for each in choices.targets if each.name in proposal.targets]
    project = _project(proposal, chosen)
    where = (", only in ", Theirs(name_of(project), 30), ".") if project else (", everywhere.",)
    waits = proposal.status is Status.PENDING
    lines = (
        Bold("Who gets it?"),
        Quote(proposal.name, 120),
        ("It goes to " if waits else "It is with ", *audience(chosen), *where),
        *note,
        *["Make that the default, and future proposals go there unless they name an agent."]
        * bool(choices.default_for),
        "Change that here, then decide." if waits else "A tap here takes effect at once.",
    )
    rows = [*_agents(choices, page), *_projects(choices, chosen), *_defaults(choices)]
    if waits and not choices.has_new_card:
        rows.append([*decision_buttons(proposal)])
    buttons = tuple(tuple(row) for row in rows if row)
    return Message(lines, buttons, silent=True, on_reply=f"reply {proposal.id}")


def _agents(choices: Choices, page: int) -> list[list[Button]]:
    proposal, targets = choices.proposal, choices.targets
    waits = proposal.status is Status.PENDING
    add, drop = ("Add", "Leave out") if waits else ("Give it to", "Take it from")

    def button(label: str, *words: object) -> Button:
        return Button(label, " ".join(map(str, ("who", proposal.id, *words))))

    names = [_name(each) for each in targets]
    rows = []
    for each, name in [*zip(targets, names, strict=True)][page * PAGE : (page + 1) * PAGE]:
        name = name if names.count(name) == 1 else _label(each.name)
        if proposal.targets != (each.name,):
            only = [button(f"Only {name}", "only", token(each.name))] * waits
            label, verb = (drop, "drop") if each.name in proposal.targets else (add, "add")
            rows.append([*only, button(f"{label} {name}", verb, token(each.name))])
    if len(targets) > PAGE:
        rows.append([button("More agents ›", "page", (page + 1) % -(-len(targets) // PAGE))])
    lacking = [t for t in everyone(targets, proposal.project) if t.name not in proposal.targets]
    if lacking and len(targets) > 2:
        rows.insert(0, [button("Every agent" if waits else "Give it to all the others", "all")])
    return rows


def _projects(choices: Choices, chosen: Sequence[Target]) -> list[list[Button]]:
    proposal = choices.proposal
    now = _project(proposal, chosen)
    others = {name_of(each): each for each in reversed(choices.projects) if each != now}
    likeliest = [each for each in choices.projects if each in others.values()][:MOST_PROJECTS]
    buttons = [Button("Everywhere", f"who {proposal.id} in")] * bool(now)
    buttons += [only_in(proposal, each) for each in likeliest]
    return [buttons[start : start + 2] for start in range(0, len(buttons), 2)]


def _defaults(choices: Choices) -> list[list[Button]]:
    command = f"who {choices.proposal.id} default"
    return [
        [Button(f"Default for all from {_label(proposer)}", f"{command} own")]
        if proposer
        else [Button("Default for any unknown sender", command)]
        for proposer in choices.default_for
    ]


def default_set(proposer: str, moved: int) -> list[Line]:
    who = ("What ", Theirs(proposer, 40), " sends") if proposer else ("What unknown senders send",)
    also = f" So do {moved:,} more that were waiting." if moved > 1 else ""
    return [(*who, " now goes there too.", also or " So does one that was waiting." * moved)]


def needs_review(proposal: Proposal) -> list[Line]:
    return [("⚠️ There is more to review there first: ", Link(f"show {proposal.id}"))]


def _project(proposal: Proposal, chosen: Sequence[Target]) -> str:
    theirs = {each.project for each in chosen}
    return proposal.project or (theirs.pop() if len(theirs) == 1 else "")


def _name(target: Target) -> str:
    name = _label("".join(map(shown, audience([target]))))
    return f"{name} in {_label(name_of(target.project))}" if target.project else name


def _label(name: str) -> str:
    return shown(Theirs(name, 22))
