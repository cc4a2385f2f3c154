"""A proposal's card, before and after the decision."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from approval_bot.core.message import (
    Bold,
    Button,
    Line,
    Link,
    Message,
    Span,
    Theirs,
    and_more,
    links,
)
from approval_bot.core.proposal import TERMINAL, Install, Proposal, Status, Step
from approval_bot.core.review.warnings import Finding
from approval_bot.core.target import DEFAULT
from approval_bot.core.wording import duration, when
from approval_bot.gateway.views.card_content import Content, preview
from approval_bot.gateway.views.text import MAX_UNITS, size

MOST_WARNINGS = 4
MOST_TARGETS = 4
MOST_EVIDENCE = 10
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
class Destination:
    target: str
    path: str
    agents: tuple[str, ...]


@dataclass(frozen=True)
class Face:
    """The words on a card that differ by the kind of proposal."""

    heading: str
    tagline: str = ""
    """It follows the heading, in place of the proposal's name."""
    description: str = ""
    """Shown above the content."""
    wording: str = ""
    """Shown in place of the content, once the card has shrunk."""
    done: str = "Installed."


@dataclass(frozen=True)
class Card:
    proposal: Proposal
    face: Face
    can_be_reworded: bool
    destinations: tuple[Destination, ...]
    installs: tuple[Install, ...]
    content: Content | None
    extras: tuple[Message, ...]
    left_out_of_boot: bool
    now: datetime
    patience: timedelta


def card(facts: Card) -> tuple[Message, bool]:
    """The message, and whether a review file must come with it."""
    proposal = facts.proposal
    head, foot = _head(facts), _foot(facts)
    body: list[Line] = []
    needs_file = False
    if facts.content:
        body, needs_file = preview(facts.content, MAX_UNITS - 300 - size(*head, *foot))
    elif facts.face.wording:
        body = [(Theirs(facts.face.wording, 700),)]
    extra_buttons = tuple(row for extra in facts.extras for row in extra.buttons)
    buttons = (*_buttons(proposal), *extra_buttons)
    return Message((*head, *body, *foot), buttons, on_reply=f"reply {proposal.id}"), needs_file


def in_terminal(facts: Card) -> Message:
    """The card without its content or anything to tap."""
    proposal = facts.proposal
    rule = [(Theirs(facts.face.wording, 700),)] if facts.face.wording and not facts.content else []
    extras = [line for extra in facts.extras for line in extra.lines]
    foot = f"id {proposal.id} · {proposal.status} · hash {proposal.hash[:12]}"
    more = map(_warning, proposal.warnings[_first_warnings(proposal) :] if facts.content else ())
    return Message((*_head(facts), *more, *rule, *extras, foot))


def _head(facts: Card) -> list[Line]:
    proposal = facts.proposal
    lines: list[Line] = [] if proposal.status is Status.PENDING else [verdict(proposal, facts.now)]
    lines += [_title(facts), *_progress(facts)]
    if facts.content:
        lines += warning_lines(proposal)
        if facts.face.description:
            lines.append((Theirs(facts.face.description, 240),))
    lines.append(_origin(facts))
    if facts.content and proposal.reason:
        lines.append(("Why: ", Theirs(proposal.reason, 300)))
    if proposal.project:
        lines.append(("Only in: ", Theirs(proposal.project, 100)))
    lines += _destinations(facts)
    if facts.content:
        lines += [*_look_alikes(proposal), *proposal.evidence[:MOST_EVIDENCE]]
    return lines


def _title(facts: Card) -> Line:
    heading, tagline = Bold(facts.face.heading), facts.face.tagline
    return (
        (heading, f": {tagline}") if tagline else (heading, " ", Theirs(facts.proposal.name, 120))
    )


def _origin(facts: Card) -> Line:
    proposal, now = facts.proposal, facts.now
    age = now - proposal.created_at
    spans: list[Span] = ["From ", Theirs(proposal.agent or proposal.account or proposal.route, 64)]
    if proposal.replaces:
        spans.append(f" · replaces {proposal.replaces}")
    if proposal.overdue(now, facts.patience):
        spans += [" · ", Bold(f"⏰ waiting {duration(age)}")]
    elif proposal.status is Status.PENDING and age >= timedelta(days=1):
        spans.append(f" · waiting {duration(age)}")
    if proposal.status is Status.PENDING and (proposal.snoozed_until or now) > now:
        spans.append(f" · snoozed until {when(proposal.snoozed_until or now, now)}")
    return tuple(spans)


def _destinations(facts: Card) -> list[Line]:
    places = [place for place in facts.destinations if place.path]
    if len(places) > MOST_TARGETS:
        names = ", ".join(place.target for place in places)
        return [(f"To {len(places)} targets: ", Theirs(names, 400))]
    return [
        (
            "To ",
            *(() if place.target == DEFAULT else (Theirs(place.target, 64), ": ")),
            Theirs(place.path if len(place.path) <= 160 else f"…{place.path[-159:]}", 200),
            *((" for ", Theirs(", ".join(place.agents), 120)) if place.agents else ()),
        )
        for place in places
    ]


def warning_lines(proposal: Proposal) -> list[Line]:
    first = _first_warnings(proposal)
    lines = [_warning(finding) for finding in proposal.warnings[:first]]
    return lines + and_more(len(proposal.warnings) - first, noun="warning")


def _first_warnings(proposal: Proposal) -> int:
    """How many a card spells out. When not all fit, it gives no rule twice."""
    if len(proposal.warnings) <= MOST_WARNINGS:
        return len(proposal.warnings)
    return min(MOST_WARNINGS, len({finding.rule for finding in proposal.warnings}))


def _warning(finding: Finding) -> Line:
    place = finding.path + (f":{finding.line}" if finding.line else "")
    quoted = (" ", Theirs(finding.excerpt, 100)) if finding.excerpt else ()
    return ("⚠️ ", Bold(finding.reason), " ", Theirs(place, 80), *quoted)


def _look_alikes(proposal: Proposal) -> list[Line]:
    return [
        (
            Bold("May contradict ") if other.opposite else "Looks like ",
            Theirs(other.name, 120),
            f" ({other.state})",
            *((" ", Link(f"show {other.id}")) if other.id else ()),
        )
        for other in proposal.look_alikes
    ]


def _progress(facts: Card) -> list[Line]:
    # Trouble first, since a large fleet's list is cut.
    installs = sorted(facts.installs, key=lambda i: (not i.error, i.loaded is not False))
    lines: list[Line] = []
    for install in installs[:MOST_TARGETS]:
        if spans := _install(install, facts):
            named = len(installs) > 1
            lines.append((Theirs(install.target, 64), ": ", *spans) if named else spans)
    if lines and len(installs) > MOST_TARGETS:
        done = sum(install.step is Step.DONE for install in installs)
        loaded = sum(install.loaded is True for install in installs)
        lines.append(f"Of {len(installs)} targets, {done} installed and {loaded} loaded.")
    if facts.left_out_of_boot:
        lines.append("⚠️ It does not fit the boot block. Retire a gene, or raise the budget.")
    return lines


def _install(install: Install, facts: Card) -> tuple[Span, ...]:
    note, error = Theirs(install.load_note, 240), Theirs(install.error, 240)
    match install.step:
        case Step.WAITING if install.error:
            return (Bold("Approved, not installed"), ": ", error, " It is tried again by itself.")
        case Step.UNDOING if install.error:
            return (Bold("Not undone yet"), ": ", error, " It is tried again by itself.")
        case Step.UNDONE if install.error:
            return (error,)
        case Step.WAITING:
            return ("Installing…",)
        case Step.DONE if install.loaded:
            return ("Installed and ", Bold("loaded"), ": ", note)
        case Step.DONE if install.loaded is False:
            return ("⚠️ ", Bold("Installed, not loaded"), ": ", note)
        case Step.DONE if install.load_note:
            return ("Installed, not verified: ", note)
        case Step.DONE:
            return (facts.face.done,)
    return ()


def _foot(facts: Card) -> list[Line]:
    proposal = facts.proposal
    lines = [line for extra in facts.extras for line in extra.lines]
    if proposal.status is Status.PENDING:
        if facts.can_be_reworded:
            lines.append("Reply to reword it.")
        lines.append(links(proposal.id, "approve", "reject", between="  ·  "))
    elif proposal.status is Status.REJECTED and not proposal.decision_reason:
        lines.append("Tell the agent why: tap a reason, or reply with your own.")
    return [*lines, f"id {proposal.id} · hash {proposal.hash[:12]}"]


def decision_buttons(proposal: Proposal) -> tuple[Button, ...]:
    return (
        Button("✅ Approve", f"approve {proposal.id}", "success"),
        Button("❌ Reject", f"reject {proposal.id}", "danger"),
    )


def _buttons(proposal: Proposal) -> tuple[tuple[Button, ...], ...]:
    reopen = (Button("Reopen", f"reopen {proposal.id}"),)
    match proposal.status:
        case Status.PENDING:
            later = Button(f"Snooze {SNOOZE_DAYS} days", f"snooze {proposal.id}")
            return (decision_buttons(proposal), (later,))
        case Status.APPROVED | Status.INSTALLED:
            return ((Button("Undo", f"undo {proposal.id}"),),)
        case Status.REJECTED if not proposal.decision_reason:
            why = [Button(label, f"why {proposal.id} {n}") for n, (label, _) in REASONS.items()]
            return (tuple(why[:2]), tuple(why[2:]), reopen)
        case Status.REJECTED | Status.UNDONE:
            return (reopen,)
    return ()


def verdict(proposal: Proposal, now: datetime) -> tuple[Span, ...]:
    """The outcome, who and when."""
    if proposal.status is Status.PENDING:
        return ("It is waiting for a decision.",)
    if proposal.status is Status.SUPERSEDED:
        newer = Link(f"show {proposal.replaced_by}")
        if proposal.decided_at:
            return (Bold("Not installed"), ": it had changed on disk. A fresh diff: ", newer)
        return (Bold("Superseded"), " by a newer revision: ", newer)
    via = " in the terminal" if proposal.decided_via == TERMINAL else ""
    why = (": ", Theirs(proposal.decision_reason, 300)) if proposal.decision_reason else ()
    who = Theirs(proposal.decided_by, 64)
    return (
        Bold(_DECIDED[proposal.status]),
        " by ",
        who,
        f"{via}, {when(proposal.decided_at or now, now)}",
        *why,
    )


def outcome(proposal: Proposal, now: datetime) -> Message:
    return Message(((*verdict(proposal, now), " · ", Theirs(proposal.name, 64)),), silent=True)


def confirmation(proposal: Proposal) -> Message:
    head = (Bold("Not approved yet."), " ", Theirs(proposal.name, 64), " needs a second step:")
    foot = ("If you still want it: ", Link(f"confirm {proposal.id}"))
    anyway = Button("Approve anyway", f"confirm {proposal.id}")
    buttons = ((anyway, decision_buttons(proposal)[1]),)
    return Message((head, *warning_lines(proposal), foot), buttons, silent=True)


def summary(facts: Card) -> list[tuple[str, str]]:
    """The rows at the top of the review file."""
    proposal = facts.proposal
    places = (f"{place.target}: {place.path}" for place in facts.destinations if place.path)
    rows = {
        "What": facts.face.heading,
        "Description": proposal.summary,
        "From": proposal.agent,
        "Account": proposal.account,
        "Why": proposal.reason,
        "To": "\n".join(places),
        "Looks like": ", ".join(f"{o.name} ({o.state})" for o in proposal.look_alikes),
        "Id": proposal.id,
    }
    return [(label, text) for label, text in rows.items() if text]
