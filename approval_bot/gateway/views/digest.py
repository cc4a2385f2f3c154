"""The daily digest. It names a few of each thing and counts the rest, so it always fits."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from approval_bot.core.gene import Gene
from approval_bot.core.message import (
    Bold,
    Button,
    Line,
    Link,
    Message,
    Theirs,
    and_more,
    links,
    say,
)
from approval_bot.core.proposal import Install, Proposal, Status, Step
from approval_bot.core.trouble import Area, Trouble
from approval_bot.core.wording import count, duration, waiting
from approval_bot.gateway.views.lists import named, pending_line
from approval_bot.gateway.views.notices import WHERE_TO_APPROVE
from approval_bot.gateway.views.text import plain

MOST_OVERDUE = 8
MOST_OTHERS = 5
MOST_NAMED = 3


@dataclass(frozen=True)
class Digest:
    now: datetime
    patience: timedelta
    overdue: Sequence[Proposal]
    overdue_count: int
    others: Sequence[Proposal]
    pending_count: int
    route_troubles: Sequence[Trouble]
    warnings: Sequence[Message]
    decided: Counter[Status]
    last_decided: Sequence[Proposal]
    news: Sequence[Message]


def digest(facts: Digest) -> Message:
    trouble: list[Line] = [
        ("• The route is down: ", Theirs(str(t), 400)) for t in facts.route_troubles
    ]
    trouble += [line for section in facts.warnings for line in section.lines]
    blocks = [
        _overdue(facts),
        _others(facts),
        [Bold("⚠️ Trouble"), *trouble] if trouble else [],
        _decided(facts),
        *(list(section.lines) for section in facts.news),
    ]
    title = f"Daily digest, {facts.now:%a} {facts.now.day} {facts.now:%b}"
    if not any(blocks):
        return say(f"{title}: nothing is waiting, and all is well.", silent=True)
    sections = [*facts.warnings, *facts.news]
    review = [(Button("Review what waits", "pending"),)] if facts.pending_count else []
    return Message(
        (Bold(title), *(line for block in blocks if block for line in ("", *block))),
        (*review, *(row for section in sections for row in section.buttons)),
        tuple(file for section in sections for file in section.attachments),
        silent=not (facts.pending_count or trouble),
    )


def _overdue(facts: Digest) -> list[Line]:
    if not facts.overdue_count:
        return []
    lines: list[Line] = [
        Bold(f"Overdue: {facts.overdue_count:,} waiting over {duration(facts.patience)}")
    ]
    for proposal in facts.overdue:
        lines.append(pending_line(proposal, facts.now, facts.patience))
        lines.append(links(proposal.id, "show", "approve", "reject"))
    return lines + and_more(facts.overdue_count - len(facts.overdue), "/pending")


def _others(facts: Digest) -> list[Line]:
    total = facts.pending_count - facts.overdue_count
    if not total:
        return []
    head = Bold(f"{'Also pending' if facts.overdue_count else 'Pending'}: {total:,}")
    lines = [
        (*pending_line(p, facts.now, facts.patience), " ", Link(f"show {p.id}"))
        for p in facts.others
    ]
    return [head, *lines, *and_more(total - len(lines), "/pending")]


def _decided(facts: Digest) -> list[Line]:
    if not facts.decided:
        return []
    counts = ", ".join(f"{number:,} {status}" for status, number in sorted(facts.decided.items()))
    lines: list[Line] = [("• ", *named(p), f" {p.status}") for p in facts.last_decided]
    return [
        Bold(f"Decided: {counts}"),
        *lines,
        *and_more(facts.decided.total() - len(lines), "/history"),
    ]


def _few(lines: Sequence[Line], most: int = MOST_NAMED) -> list[Line]:
    return [*lines[:most], *and_more(len(lines) - most)]


def as_file(facts: Digest) -> str:
    text = plain(digest(facts))
    if not facts.pending_count:
        return f"{text}\n"
    where = "To approve" if facts.route_troubles else "Approve in Telegram, or"
    return f"{text}\n\n{waiting(facts.pending_count)} {where} {WHERE_TO_APPROVE}.\n"


def missed_checkins(last_seen: Mapping[str, datetime], now: datetime) -> Message:
    lines = [
        ("• ", Theirs(name, 64), f" missed its check-in: last heard {duration(now - at)} ago.")
        for name, at in last_seen.items()
    ]
    return Message(tuple(_few(lines)))


def failures(found: Sequence[Trouble]) -> Message:
    """Hosts are counted apart, so that a fleet's troubles do not hide the bot's own."""
    own = [_failure(each) for each in found if each.area is not Area.HOST]
    hosts = [_failure(each) for each in found if each.area is Area.HOST]
    return Message((*_few(own), *_few(hosts, MOST_OTHERS)))


def _failure(trouble: Trouble) -> Line:
    if trouble.area is Area.HOST:
        return "• ", Theirs(trouble.subject, 40), ": ", Theirs(str(trouble), 300)
    return f"• Failed: {trouble.title}: ", Theirs(str(trouble), 160)


def loose_ends(
    stuck: Sequence[tuple[Proposal, Install]],
    *,
    left_out: Sequence[Gene],
    set_aside: int,
    aside_folder: str,
    strangers: int,
) -> Message | None:
    state = {Step.WAITING: "approved, not installed", Step.UNDOING: "not undone yet"}
    lines = _few(
        [("• ", *named(p), f" is {state[i.step]}: ", Theirs(i.error, 120)) for p, i in stuck]
    )
    lines += _few(
        [
            ("• Left out of the boot block: ", Theirs(g.rule.text, 80), " ", Link(f"show {g.id}"))
            for g in left_out
        ]
    )
    if set_aside:
        lines.append((f"• {count(set_aside, 'inbox file')} set aside in ", Theirs(aside_folder)))
    if strangers:
        lines.append(f"• Turned away {count(strangers, 'attempt')} by non-approvers: /history")
    return Message(tuple(lines)) if lines else None
