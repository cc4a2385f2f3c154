"""What a card never folds away: its warnings, and what it would contradict or repeat."""

from collections.abc import Sequence

from approval_bot.core.message import Bold, Line, Link, Span, Theirs, and_more
from approval_bot.core.proposal import LookAlike, Proposal
from approval_bot.core.review.warnings import Finding

MOST_WARNINGS = 4
_ROOM_FOR_NAMES = 70


def warnings(proposal: Proposal, *, with_places: bool = True) -> list[Line]:
    first = _most_serious(proposal)
    lines: list[Line] = [
        ("⚠️ ", Bold(each.reason), *(_place(each) if with_places else ())) for each in first
    ]
    return lines + and_more(len(proposal.warnings) - len(first), noun="warning")


def flagged_words(proposal: Proposal) -> list[Line]:
    """What the warnings on the card are about. Several may be about the same words."""
    lines = [
        ("Warned of", *_place(each), ": ", Theirs(each.excerpt, 100, code=True))
        for each in _most_serious(proposal)
        if each.excerpt
    ]
    return list(dict.fromkeys(lines))


def in_full(proposal: Proposal) -> list[Line]:
    return [
        ("⚠️ ", each.reason, *_place(each), " ", Theirs(each.excerpt, 100, code=True))
        for each in proposal.warnings
    ]


def _most_serious(proposal: Proposal) -> Sequence[Finding]:
    """When not all fit, no kind of warning is given twice."""
    found = proposal.warnings
    if len(found) <= MOST_WARNINGS:
        return found
    return found[: min(MOST_WARNINGS, len({finding.rule for finding in found}))]


def _place(finding: Finding) -> tuple[Span, ...]:
    return " (", Theirs(finding.path, 60), f", line {finding.line})" if finding.line else ")"


def look_alikes(others: Sequence[LookAlike], *, briefly: bool = False) -> list[Line]:
    return [
        (
            *(("⚠️ ", Bold("May contradict ")) if other.opposite else ("Looks like ",)),
            Theirs(other.name, _ROOM_FOR_NAMES // len(others) if briefly else 120),
            f" ({other.state})",
            *((" ", Link(f"show {other.id}")) if other.id else ()),
        )
        for other in others
    ]
