"""What the approver reads about changes made outside the gate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from approval_bot.core.bundle import Bundle
from approval_bot.core.message import (
    Attachment,
    Bold,
    Button,
    Excerpt,
    Line,
    Link,
    Message,
    Theirs,
    and_more,
    links,
    say,
)
from approval_bot.core.review.diff import unified
from approval_bot.core.review.warnings import mask, scan
from approval_bot.core.wording import count
from approval_bot.gateway.views.review_page import review_page
from approval_bot.store.watched import Drift

MOST_LISTED = 12
MOST_WARNINGS = 3
EXCERPT = 1500
NONE = "Nothing has changed outside the gate."


@dataclass(frozen=True)
class BeforeAndAfter:
    drift: Drift
    before: Bundle
    after: Bundle


def how(drift: Drift) -> str:
    return "added" if not drift.before else "changed" if drift.after else "removed"


def name_of(drift: Drift) -> str:
    name = PurePath(drift.path).name
    return f"genes block of {name}" if drift.is_block else name


def notice(drifts: Sequence[Drift], changes: Sequence[BeforeAndAfter]) -> Message:
    """One change is shown in full. Several are listed, with their diffs in one file."""
    waiting_ones = [drift for drift in drifts if not drift.outcome]
    sign = "⚠️ " if waiting_ones else ""
    lines: list[Line] = [Bold(f"{sign}{count(len(drifts), 'change')} made outside the gate")]
    lines += _listed(drifts, each=len(drifts) > 1)
    if len(drifts) == 1:
        lines.append(("In ", Theirs(drifts[0].path, 200)))
    if not waiting_ones:
        return Message(tuple(lines), silent=True)
    shown, files = _diff(changes, len(waiting_ones)) if changes else ([], ())
    lines += shown
    if any(drift.is_block for drift in waiting_ones):
        lines.append("A kept edit of the genes block lasts until a gene next changes.")
    name, many = (drifts[0].notice, " all") if len(drifts) > 1 else (drifts[0].id, "")
    choices = links(name, "keep", "revert", "drift", between="  ·  ")
    lines.append(("Agents get it as it is now. ", *choices))
    buttons = (Button(f"Keep{many}", f"keep {name}"), Button(f"Revert{many}", f"revert {name}"))
    return Message(tuple(lines), (buttons,), files)


def _listed(drifts: Sequence[Drift], *, each: bool) -> list[Line]:
    lines: list[Line] = []
    for drift in sorted(drifts, key=lambda drift: bool(drift.outcome))[:MOST_LISTED]:
        what = ("• ", Theirs(name_of(drift), 64), f" {how(drift)} on ", Theirs(drift.target, 40))
        if drift.outcome:
            lines.append((*what, ": ", Theirs(drift.outcome, 80)))
        else:
            lines.append((*what, " ", Link(f"drift {drift.id}")) if each else what)
    return lines + and_more(len(drifts) - MOST_LISTED)


def _diff(
    changes: Sequence[BeforeAndAfter], total: int
) -> tuple[list[Line], tuple[Attachment, ...]]:
    before, after = changes[0].before, changes[0].after
    if total > 1:
        before = _together([(change.drift, change.before) for change in changes])
        after = _together([(change.drift, change.after) for change in changes])
    findings = scan(after, before or None) if after and not changes[0].drift.is_block else []
    lines: list[Line] = [
        ("⚠️ ", Bold(finding.reason), " ", Theirs(finding.path, 80))
        for finding in findings[:MOST_WARNINGS]
    ]
    if total == 1:
        text = unified(before, after, mask)
        lines.append(Excerpt(text[:EXCERPT], "diff"))
        if len(text) <= EXCERPT:
            return lines, ()
    page = review_page(
        title="Changed outside the gate",
        summary=[(how(change.drift).capitalize(), change.drift.path) for change in changes],
        findings=findings,
        bundle=after,
        previous=before or None,
    )
    part = f"The diffs of the first {len(changes)} are" if len(changes) < total else "All of it is"
    file = Attachment(f"drift-{changes[0].drift.notice}.html", page)
    return [*lines, f"{part} in the attached file."], (file,)


def _together(pairs: Sequence[tuple[Drift, Bundle]]) -> Bundle:
    return Bundle.of(
        replace(file, path=f"{name_of(drift)} ({drift.id})/{file.path}")
        for drift, bundle in pairs
        for file in bundle
    )


def waiting(drifts: Sequence[Drift]) -> Message:
    head = Bold(f"{count(len(drifts), 'change')} made outside the gate")
    return Message((head, *_listed(drifts, each=True)), silent=True)


def in_terminal(drifts: Sequence[Drift], changes: Sequence[BeforeAndAfter]) -> Message:
    lines: list[Line] = [
        (f"{one.id}  {how(one)} ", Theirs(one.path, 400), "  ", Theirs(one.outcome))
        for one in drifts
    ]
    for change in changes:
        lines += map(Excerpt, unified(change.before, change.after, mask).split("\n"))
    return Message(tuple(lines) or (NONE,))


def as_json(drift: Drift) -> dict[str, object]:
    return {
        "id": drift.id,
        "target": drift.target,
        "path": drift.path,
        "change": how(drift),
        "outcome": drift.outcome or None,
    }


def in_digest(drifts: Sequence[Drift]) -> Message:
    names = Theirs(", ".join(map(name_of, drifts)), 150)
    return say(
        f"• {count(len(drifts), 'change')} outside the gate, not decided: ", names, " /drift"
    )


def settled(verb: str, drifts: Sequence[Drift]) -> Message:
    copy = " A copy is in the home's `reverted` folder." if verb == "reverted" else ""
    return say(f"{verb.capitalize()} {count(len(drifts), 'change')}.{copy}", silent=True)


def settled_in_terminal(verb: str, drifts: Sequence[Drift]) -> Message:
    names = Theirs(", ".join(map(name_of, drifts)), 300)
    return say(
        Bold(f"{verb.capitalize()} in the terminal"), ", as changed outside the gate: ", names
    )


def unsettled(
    verb: str, done: Sequence[Drift], failed: Sequence[str], drifts: Sequence[Drift]
) -> tuple[str, str]:
    if not failed:
        return "Nothing was changed.", f"It is settled already: {drifts[0].outcome}."
    return f"{verb.capitalize()} {len(done)} of {len(done) + len(failed)}.", failed[0]
