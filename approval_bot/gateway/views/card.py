"""A proposal's card, before and after the decision.

What is to be decided comes first, then one line of why. Whatever else does not fit is folded.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from approval_bot.capture.projects import name_of
from approval_bot.core.message import (
    Bold,
    Button,
    Fold,
    Line,
    Link,
    Message,
    Quote,
    Span,
    Theirs,
    links,
)
from approval_bot.core.proposal import TERMINAL, Install, Proposal, Status
from approval_bot.core.wording import duration, when
from approval_bot.gateway.views import card_places, card_warnings
from approval_bot.gateway.views.card_content import Content, preview
from approval_bot.gateway.views.card_places import Destination
from approval_bot.gateway.views.text import MAX_UNITS, parts, reworded, size

MOST_EVIDENCE = 10
SHORTEST_QUOTE = 60
ALERT_QUOTES = (80, 50, 30, 15)
SHORT_LABEL = 12
SNOOZE_DAYS = 3
REASONS = {
    "1": ("Duplicate", "Something installed covers this already."),
    "2": ("Wrong", "The advice is wrong."),
    "3": ("Too vague", "It is too vague to change what an agent does."),
    "4": ("Unsafe", "It is unsafe."),
}
_DECIDED = {
    Status.APPROVED: "✅ Approved",
    Status.INSTALLED: "✅ Approved",
    Status.REJECTED: "❌ Rejected",
    Status.UNDONE: "↩️ Undone",
    Status.WITHDRAWN: "Withdrawn",
}


@dataclass(frozen=True)
class Face:
    """The words on a card that differ by the kind of proposal."""

    heading: str
    """Such as "New rule". Who gets it follows, and then the question mark if it has one."""
    towards: str = "for"
    """The word between the heading and who gets it."""
    named: bool = True
    """Whether the proposal's name ends the title."""
    wording: str = ""
    """Quoted under the title, where that is not the kind's own `wording`."""
    description: str = ""
    """Quoted under the title until it is decided."""
    lines: tuple[Line, ...] = ()
    """They follow the quote, and are never folded."""
    shows_files: bool = True
    """False where the words above say all that the files do."""
    most_unfolded: int = 900
    done: str = "Installed."


@dataclass(frozen=True)
class Card:
    proposal: Proposal
    face: Face
    wording: str
    can_be_reworded: bool
    destinations: tuple[Destination, ...]
    installs: tuple[Install, ...]
    content: Content | None
    """None once the card has shrunk."""
    extras: tuple[Message, ...]
    left_out_of_boot: bool
    now: datetime
    patience: timedelta


def card(facts: Card) -> tuple[Message, bool]:
    """The message, and whether a review file must come with it."""
    proposal, face = facts.proposal, facts.face
    title, foot = _title(facts), _next_step(proposal)
    room = face.most_unfolded - size(title, *face.lines, *foot)
    alerts = _squeezed(alerts_of(facts), room - SHORTEST_QUOTE - 1)
    room -= size(*alerts)
    quote, whole = _quote(facts, room)
    remarks, crowded_out = _as_many_as_fit(_remarks(facts), room - size(*quote))
    head = [title, *quote, *face.lines, *alerts, *remarks]
    flagged = card_warnings.flagged_words(proposal) if facts.content else []
    details = Fold(_fold_title(facts, whole), (*whole, *crowded_out, *flagged, *_details(facts)))
    files: list[Line] = []
    needs_file = False
    if facts.content and face.shows_files:
        room = MAX_UNITS - 300 - size(*head, details, *foot)
        files, needs_file = preview(facts.content, room, at_a_glance=not quote)
    lines = (*head, *files, details, *foot)
    return Message(lines, _buttons(facts), on_reply=f"reply {proposal.id}"), needs_file


def in_terminal(facts: Card) -> Message:
    """The card with nothing folded, and without its files or anything to tap."""
    proposal = facts.proposal
    quote, _ = _quote(facts, MAX_UNITS)
    alerts = [line for line in _extra_lines(facts) if _is_alert(line)]
    if facts.content:
        alerts += card_warnings.in_full(proposal)
        alerts += card_warnings.look_alikes([o for o in proposal.look_alikes if o.opposite])
    remarks = _remarks(facts, dated=True)
    lines = (_title(facts), *quote, *facts.face.lines, *_progress(facts), *alerts, *remarks)
    undecided = [] if proposal.status in _DECIDED else [verdict(proposal, facts.now)]
    return Message((*lines, *_details(facts), *undecided))


def _title(facts: Card) -> Line:
    proposal, face = facts.proposal, facts.face
    heading = face.heading.removesuffix("?")
    if decided := _DECIDED.get(proposal.status):
        heading = f"{decided}: {heading[0].lower()}{heading[1:]}"
    return (
        Bold(heading),
        f" {face.towards} ",
        *card_places.audience([place.target for place in facts.destinations]),
        *((", in ", Theirs(name_of(proposal.project), 30)) if proposal.project else ()),
        *((": ", Theirs(proposal.name, 120)) if face.named else ()),
        "?" if face.heading.endswith("?") and not decided else "",
    )


def _quote(facts: Card, room: int) -> tuple[list[Line], list[Line]]:
    """What is quoted under the title, and for the fold all of it, if that had to be cut."""
    if not facts.wording:
        description = facts.face.description if facts.content else ""
        return [Quote(description, 240)] if description else [], []
    whole = Quote(facts.wording, 1500)
    if size(whole) <= room:
        return [whole], []
    return [Quote(facts.wording, max(SHORTEST_QUOTE, room - 1))], [whole]


def _fold_title(facts: Card, whole: Sequence[Line]) -> str:
    if whole:
        return "The whole wording, and details"
    if facts.content and _in_folds(facts.proposal.evidence):
        return "Examples and details"
    return "Proof and details" if any(each.loaded for each in facts.installs) else "Details"


def alerts_of(facts: Card) -> list[Line]:
    """What is never folded."""
    proposal, lines = facts.proposal, _progress(facts)
    if proposal.status is Status.SUPERSEDED:
        lines.append(verdict(proposal, facts.now))
    if facts.content:
        brief = not facts.face.shows_files
        lines += card_warnings.warnings(proposal, with_places=not brief)
        opposed = [other for other in proposal.look_alikes if other.opposite]
        lines += card_warnings.look_alikes(opposed, briefly=brief)
    return lines + [line for line in _extra_lines(facts) if _is_alert(line)]


def _progress(facts: Card) -> list[Line]:
    if facts.left_out_of_boot:
        return [
            ("⚠️ Installed, but agents have no room for it. Remove another rule: ", Link("rules"))
        ]
    targets = [place.target for place in facts.destinations]
    return card_places.progress(facts.installs, targets, facts.face.done)


def _remarks(facts: Card, *, dated: bool = False) -> list[Line]:
    """What stays in view if there is room, the most useful first."""
    proposal, now = facts.proposal, facts.now
    lines: list[Line] = []
    if proposal.decision_reason:
        lines.append(("The reason: ", Theirs(proposal.decision_reason, 200)))
    if facts.content:
        if proposal.reason and not _in_folds(proposal.evidence):
            lines.append(("Why: ", Theirs(proposal.reason, 300)))
        # A learned card's counts, and its "today", are those of the moment it was proposed.
        is_old = proposal.created_at.astimezone(now.tzinfo).date() != now.date()
        if proposal.evidence and proposal.provenance.last_seen and (dated or is_old):
            lines.append(f"As of {when(proposal.created_at, now)}:")
        lines += [line for line in proposal.evidence[:MOST_EVIDENCE] if not isinstance(line, Fold)]
        lines += card_warnings.look_alikes([o for o in proposal.look_alikes if not o.opposite])
    if proposal.status is Status.PENDING and (proposal.snoozed_until or now) > now:
        lines.append(f"Put off until {when(proposal.snoozed_until or now, now)}.")
    elif proposal.overdue(now, facts.patience):
        lines.append(f"⏰ Waiting {duration(now - proposal.created_at)}.")
    extras = _extra_lines(facts)
    return lines + [line for line in extras if not (_is_alert(line) or isinstance(line, Fold))]


def _details(facts: Card) -> list[Line]:
    proposal, lines = facts.proposal, card_places.proofs(facts.installs, facts.face.done)
    if facts.content and (examples := _in_folds(proposal.evidence)):
        lines += examples[:MOST_EVIDENCE]
        lines += [("Why: ", Theirs(proposal.reason, 300))] if proposal.reason else []
    lines += _in_folds(_extra_lines(facts))
    if proposal.status in _DECIDED:
        lines.append(_decided_by(proposal, facts.now))
    lines.append(
        (
            "From ",
            Theirs(proposal.agent or proposal.account or proposal.route, 64),
            f", {when(proposal.created_at, facts.now)}",
            f" · replaces {proposal.replaces}" if proposal.replaces else "",
        )
    )
    if proposal.project:
        lines.append(("Only in: ", Theirs(proposal.project, 100, code=True)))
    lines += card_places.paths(facts.destinations)
    return [*lines, f"id {proposal.id} · hash {proposal.hash[:12]}"]


def _next_step(proposal: Proposal) -> list[Line]:
    if proposal.status is Status.PENDING:
        return [links(proposal.id, "approve", "reject")]
    if proposal.status is Status.REJECTED and not proposal.decision_reason:
        return ["Tell the agent why: tap a reason, or reply with your own."]
    return []


def _extra_lines(facts: Card) -> list[Line]:
    return [line for extra in facts.extras for line in extra.lines]


def _is_alert(line: Line) -> bool:
    return any(isinstance(part, str) and part.startswith(("⚠️", "🛑")) for part in parts(line)[:1])


def _in_folds(lines: Iterable[Line]) -> list[Line]:
    return [inner for line in lines if isinstance(line, Fold) for inner in line.lines]


def _squeezed(alerts: Sequence[Line], room: int) -> Sequence[Line]:
    """What they quote is clipped to make them fit. None is left out, even if they still do not."""
    for limit in ALERT_QUOTES:
        if size(*alerts) <= room:
            break
        alerts = reworded(Message(tuple(alerts)), str, limit).lines
    return alerts


def _as_many_as_fit(lines: Sequence[Line], room: int) -> tuple[list[Line], list[Line]]:
    fitting: list[Line] = []
    rest: list[Line] = []
    for line in lines:
        (fitting if size(*fitting, line) <= room else rest).append(line)
    return fitting, rest


def decision_buttons(proposal: Proposal) -> tuple[Button, ...]:
    """A tap says which edition of the card it was made on."""
    edition = f" {proposal.edition}" if proposal.edition else ""
    return (
        Button("✅ Approve", f"approve {proposal.id}{edition}", "success"),
        Button("❌ Reject", f"reject {proposal.id}", "danger"),
    )


def _buttons(facts: Card) -> tuple[tuple[Button, ...], ...]:
    """A feature's lone short button shares the last row. Its other rows follow."""
    proposal = facts.proposal
    added = [row for extra in facts.extras for row in extra.buttons]
    short = [row[0] for row in added if len(row) == 1 and len(row[0].label) <= SHORT_LABEL][:1]
    reopen = Button("Reopen", f"reopen {proposal.id}")
    rows: list[Sequence[Button]]
    match proposal.status:
        case Status.PENDING:
            edit = [Button("Edit", f"edit {proposal.id}")] * facts.can_be_reworded
            later = Button("Later", f"snooze {proposal.id}")
            rows = [decision_buttons(proposal), [*edit, *short, later]]
        case Status.APPROVED | Status.INSTALLED:
            rows = [[*short, Button("Undo", f"undo {proposal.id}")]]
        case Status.REJECTED if not proposal.decision_reason:
            why = [Button(label, f"why {proposal.id} {n}") for n, (label, _) in REASONS.items()]
            rows = [why[:2], why[2:], [*short, reopen]]
        case Status.REJECTED | Status.UNDONE:
            rows = [[*short, reopen]]
        case _:
            rows = [short]
    return tuple(tuple(row) for row in (*rows, *(r for r in added if list(r) != short)) if row)


def verdict(proposal: Proposal, now: datetime) -> tuple[Span, ...]:
    """The outcome, who and when."""
    if proposal.status is Status.PENDING:
        return ("It is waiting for a decision.",)
    if proposal.status is Status.SUPERSEDED:
        newer = Link(f"show {proposal.replaced_by}")
        if proposal.decided_at:
            return (Bold("Not installed"), ": it had changed on disk. A fresh diff: ", newer)
        return (Bold("Superseded"), " by a newer revision: ", newer)
    why = (": ", Theirs(proposal.decision_reason, 300)) if proposal.decision_reason else ()
    return (*_decided_by(proposal, now), *why)


def _decided_by(proposal: Proposal, now: datetime) -> tuple[Span, ...]:
    via = " in the terminal" if proposal.decided_via == TERMINAL else ""
    at = when(proposal.decided_at or now, now)
    return Bold(_DECIDED[proposal.status]), " by ", Theirs(proposal.decided_by, 64), f"{via}, {at}"


def outcome(proposal: Proposal, now: datetime) -> Message:
    return Message(((*verdict(proposal, now), " · ", Theirs(proposal.name, 64)),), silent=True)


def confirmation(proposal: Proposal) -> Message:
    head = (Bold("Not approved yet."), " Do you want it in spite of this?")
    foot = ("If you do: ", Link(f"confirm {proposal.id}"))
    anyway = Button("Approve anyway", f"confirm {proposal.id}")
    buttons = ((anyway, decision_buttons(proposal)[1]),)
    return Message(
        (head, Quote(proposal.name, 120), *card_warnings.warnings(proposal), foot),
        buttons,
        silent=True,
    )


def summary(facts: Card) -> list[tuple[str, str]]:
    """The rows at the top of the review file."""
    proposal = facts.proposal
    places = (f"{place.target.name}: {place.path}" for place in facts.destinations if place.path)
    rows = {
        "What": facts.face.heading.removesuffix("?"),
        "Description": proposal.summary,
        "From": proposal.agent,
        "Account": proposal.account,
        "Why": proposal.reason,
        "To": "\n".join(places),
        "Looks like": ", ".join(f"{o.name} ({o.state})" for o in proposal.look_alikes),
        "Id": proposal.id,
    }
    return [(label, text) for label, text in rows.items() if text]
