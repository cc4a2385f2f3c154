"""The choice between a new rule and the installed ones that it contradicts."""

from collections.abc import Sequence
from dataclasses import replace

from approval_bot.core.message import Bold, Button, Line, Link, Message, Quote, Theirs
from approval_bot.core.proposal import Proposal
from approval_bot.gateway.views import card


def on_card(proposal: Proposal, rivals: Sequence[Proposal]) -> Message:
    named = {other.id for other in proposal.look_alikes}
    lines: list[Line] = [
        ("⚠️ ", Bold("May contradict "), Theirs(rival.name, 60))
        for rival in rivals
        if rival.id not in named
    ]
    return Message(tuple(lines), ((_replace(proposal, rivals),),))


def question(proposal: Proposal, rivals: Sequence[Proposal]) -> Message:
    lines: tuple[Line, ...] = (
        (Bold("Not approved yet."), " The new rule:"),
        Quote(proposal.name, 300),
        "may contradict what your agents have:",
        *(Quote(rival.name, 300) for rival in rivals),
    )
    both = Button("Keep both", f"keepboth {proposal.id} {proposal.edition}")
    return Message(lines, ((_replace(proposal, rivals),), (both,)), silent=True)


def confirmation(proposal: Proposal, old: str) -> Message:
    command = f"replace {proposal.id} {proposal.edition} {old}".strip()
    anyway = Button("Replace it anyway", f"{command} anyway")
    asked = card.confirmation(proposal)
    return replace(asked, lines=asked.lines[:-1], buttons=((anyway, asked.buttons[0][1]),))


def replaced_by(proposal_id: str) -> Message:
    return Message((("⚠️ No longer in use: you replaced it. ", Link(f"show {proposal_id}")),))


def _replace(proposal: Proposal, rivals: Sequence[Proposal]) -> Button:
    old = "the old rule" if len(rivals) == 1 else f"the {len(rivals)} old rules"
    if proposal.project and not all(rival.project for rival in rivals):
        old += " everywhere"
    return Button(f"Replace {old}", f"replace {proposal.id} {proposal.edition}")
