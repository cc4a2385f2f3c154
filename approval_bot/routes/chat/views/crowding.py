"""What a card says when agents have no room for all their rules."""

from collections.abc import Sequence

from approval_bot.core.gene import Gene
from approval_bot.core.message import Bold, Button, Fold, Line, Message, Theirs, and_more, say
from approval_bot.core.proposal import Proposal, Status
from approval_bot.hosts.host import Host

MOST_NAMED = 3
MOST_OFFERED = 8


def on_card(
    proposal: Proposal, lost: Sequence[Gene], *, can_replace: bool, can_raise: bool
) -> Message:
    """The card of an installed rule says by itself that it has no room."""
    waits = proposal.status is Status.PENDING
    buttons = [
        *[Button("Replace a rule", f"makeroom {proposal.id}")] * (can_replace and waits),
        *[Button("Allow more rules", f"moreroom {proposal.id}")] * can_raise,
    ]
    lines = _forecast(proposal, lost) if waits else []
    return Message(tuple(lines), (tuple(buttons),) if buttons else ())


def _forecast(proposal: Proposal, lost: Sequence[Gene]) -> list[Line]:
    others = [gene for gene in lost if gene.id != proposal.id]
    lines: list[Line] = [
        ("⚠️ ", Bold("The rules are full."), " This would drop out: ", Theirs(gene.rule.text, 80))
        for gene in others[:MOST_NAMED]
    ]
    if len(others) > MOST_NAMED:
        lines.append(f"⚠️ So would {len(others) - MOST_NAMED} more.")
    if len(others) < len(lost):
        lines.append(("⚠️ ", Bold("No room"), ": this rule would be left out."))
    return lines


def which(proposal: Proposal, rules: Sequence[Gene]) -> Message:
    shown = rules[:MOST_OFFERED]
    lines = [(f"{n}. ", Theirs(gene.rule.text, 90)) for n, gene in enumerate(shown, 1)]
    buttons = [
        Button(str(n), f"replace {proposal.id} {proposal.edition} {gene.id}")
        for n, gene in enumerate(shown, 1)
    ]
    head = ("Approve ", Theirs(proposal.name, 60), " in place of which rule?")
    rest = and_more(len(rules) - len(shown), "/rules")
    return Message((head, *lines, *rest), (tuple(buttons),), silent=True)


def unscoped(hosts: Sequence[Host]) -> Message:
    lines: list[Line] = [
        (
            f"{host.title} gets it in every project, labelled, until its hook is proved: ",
            Theirs(f"approval-bot connect {host.name}", code=True),
        )
        for host in hosts
    ]
    return Message((Fold("Where it goes", tuple(lines)),))


def raised(characters: int) -> Message:
    return say(f"Rules may now take {characters:,} characters, so there is room.", silent=True)


ROOM_ENOUGH = say("There is room for it now.", silent=True)
