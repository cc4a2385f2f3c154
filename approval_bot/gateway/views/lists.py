"""Lists, a page at a time."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from approval_bot.core.message import (
    Bold,
    Button,
    Fold,
    Line,
    Link,
    Message,
    Span,
    Theirs,
    and_more,
    say,
)
from approval_bot.core.proposal import Entry, Installed, Proposal, Status
from approval_bot.core.wording import age, count, when

PAGE = 10
MOST_HELD = 30
_SPOKEN = {"gene": "rule", "retirement": "removal", "marked stale": "found not to work"}


def spoken(stored: str) -> str:
    """A stored kind or action as we say it to a person."""
    return _SPOKEN.get(stored, stored.replace("_", " "))


def page_number(text: str, total: int) -> int:
    """The page that was asked for, or the nearest one that exists."""
    asked = int(text) if text.isdecimal() and len(text) < 9 else 1
    return max(1, min(asked, -(-total // PAGE)))


def pager(command: str, page: int, more: bool, words: str = "") -> tuple[tuple[Button, ...], ...]:
    """Each button runs `command PAGE words`."""
    turns = (("‹ Back", page - 1, page > 1), ("Next ›", page + 1, more))
    row = tuple(
        Button(label, f"{command} {to} {words}".strip()) for label, to, exists in turns if exists
    )
    return (row,) if row else ()


def named(proposal: Proposal, limit: int = 64) -> tuple[Span, ...]:
    return ("⚠️ " if proposal.warnings else "", Theirs(proposal.name, limit))


def pending_line(
    proposal: Proposal, now: datetime, patience: timedelta, limit: int = 64
) -> tuple[Span, ...]:
    snoozed = " · snoozed" if (proposal.snoozed_until or now) > now else ""
    return (
        "⏰ " if proposal.overdue(now, patience) else "• ",
        *named(proposal, limit),
        f" · {spoken(proposal.kind)}",
        *((" from ", Theirs(proposal.agent, 24)) if proposal.agent else ()),
        f" · {age(now - proposal.created_at)}{snoozed}",
    )


def batch_buttons(shown: Sequence[Proposal], batch: str) -> tuple[Button, ...]:
    clear = sum(not proposal.warnings for proposal in shown)
    which = f"all {clear}" if clear == len(shown) else f"the {clear} without ⚠️"
    return (
        Button(f"Approve {which}", f"approveall {batch}"),
        Button(f"Reject {which}", f"rejectall {batch}"),
    )


def pending(
    shown: Sequence[Proposal], total: int, page: int, batch: str, now: datetime, patience: timedelta
) -> Message:
    if not shown:
        return say("Nothing is waiting.", silent=True)
    pages = -(-total // PAGE)
    head = Bold(f"{total:,} waiting, oldest first" + (f" (page {page} of {pages})" * (pages > 1)))
    lines = [line for proposal in shown for line in _entry(proposal, now, patience)]
    decide = (batch_buttons(shown, batch),) if batch else ()
    return Message((head, *lines), (*pager("pending", page, page < pages), *decide), silent=True)


def _entry(proposal: Proposal, now: datetime, patience: timedelta) -> list[Line]:
    mark = "⏰ " if proposal.overdue(now, patience) else "• "
    later = " · put off" if (proposal.snoozed_until or now) > now else ""
    about = f"   {spoken(proposal.kind)} · {age(now - proposal.created_at)}{later} · "
    return [(mark, *named(proposal, 72)), (about, Link(f"show {proposal.id}"))]


def which(command: str, oldest: Sequence[Proposal], total: int) -> Message:
    if not oldest:
        return say("Nothing is waiting.", silent=True)
    lines: list[Line] = [
        (*named(proposal), " ", Link(f"{command} {proposal.id}")) for proposal in oldest
    ]
    more = ["/pending lists them all."] if total > len(oldest) else []
    return Message((Bold("Which one?"), *lines, *more), silent=True)


def held(oldest: Sequence[Proposal], total: int) -> Message:
    if not total:
        return say("No cards are held back any more.", silent=True)
    head = Bold(f"{count(total, 'more proposal')} held back, to keep this chat readable")
    lines: list[Line] = [
        ("• ", *named(proposal), " ", Link(f"show {proposal.id}")) for proposal in oldest
    ]
    lines += and_more(total - len(oldest), "/pending")
    foot = "Their cards follow on later days, or now if you ask."
    return Message((head, *lines, foot), ((Button("Show next", "next"),),), silent=True)


def batch_result(done: Sequence[Proposal], left: int, status: Status) -> Message:
    rest = f" {left} left out: changed meanwhile, locked, or against a rule." if left else ""
    lines = [("• ", *named(proposal), " ", Link(f"undo {proposal.id}")) for proposal in done]
    return Message(((Bold(f"{status.capitalize()} {len(done)}."), rest), *lines), silent=True)


def history_line(entry: Entry, now: datetime) -> tuple[Span, ...]:
    subject = (" ", Theirs(entry.name, 48), f" ({entry.proposal}, hash {entry.hash[:8]})")
    return (
        f"{when(entry.at, now)} · {spoken(entry.action)}",
        *(subject if entry.proposal else ()),
        " · ",
        Theirs(entry.who or "unnamed", 32),
        f" via {entry.route}",
        *((": ", Theirs(entry.detail, 80)) if entry.detail else ()),
    )


def history(
    entries: Sequence[Entry], now: datetime, buttons: tuple[tuple[Button, ...], ...]
) -> Message:
    if not entries:
        return say("Nothing has happened yet.", silent=True)
    record = Fold("The full record", tuple(history_line(entry, now) for entry in entries))
    lines = (_happening(entry, now) for entry in entries if entry.action != "installed")
    return Message((Bold("History"), *lines, record), buttons, silent=True)


def _happening(entry: Entry, now: datetime) -> Line:
    return (
        "• ",
        Theirs(entry.who or "Someone", 24),
        f" {spoken(entry.action)}" if entry.proposal else f": {spoken(entry.action)}",
        *((" ", Theirs(entry.name, 40)) if entry.proposal else ()),
        f", {age(now - entry.at)}" + " ago" * (now - entry.at >= timedelta(minutes=1)),
        *(" ", Link(f"undo {entry.proposal}")) * (entry.action in ("approved", "rejected")),
    )


def installed_line(item: Installed, limit: int = 120) -> tuple[Span, ...]:
    where = (" on ", Theirs(", ".join(item.targets), 60))
    return (
        "🔒 " if item.locked else "• ",
        Theirs(item.name, limit),
        f" · {spoken(item.kind)}",
        *(where if item.targets else [", not in use: its agents are disconnected"]),
    )


def about_kept_rules(items: Sequence[Installed]) -> tuple[str, ...]:
    """Such text is the user's own, so we cannot know whether it is still there."""
    is_any_idle = any(not item.targets for item in items)
    return ("If you kept a rule as plain text, that copy still loads.",) * is_any_idle


def installed(items: Sequence[Installed], page: int) -> Message:
    if not items:
        return say("Nothing is installed yet.", silent=True)
    shown = items[(page - 1) * PAGE : page * PAGE]
    lines = [
        (*installed_line(item), *((" ", Link(f"show {item.id}")) if item.id else ()))
        for item in shown
    ]
    foot = "/retire with a name or an id removes one. /lock keeps a skill from being updated."
    buttons = pager("installed", page, page * PAGE < len(items))
    idle = sum(not item.targets for item in items)
    head = f"{len(items) - idle:,} installed" + f", {idle:,} not in use" * bool(idle)
    return Message((Bold(head), *lines, *about_kept_rules(items), foot), buttons, silent=True)
