"""What the approver reads about changes made outside the gate."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from approval_bot import hosts
from approval_bot.core.bundle import Bundle, is_large
from approval_bot.core.message import (
    Attachment,
    Bold,
    Button,
    Excerpt,
    Line,
    Link,
    Message,
    Quote,
    Span,
    Theirs,
    and_more,
    folded,
    links,
    say,
)
from approval_bot.core.review.diff import unified
from approval_bot.core.review.warnings import mask
from approval_bot.core.surroundings.places import Sort
from approval_bot.core.target import DEFAULT
from approval_bot.core.wording import count
from approval_bot.disk.snapshots import UNREAD, VERSION
from approval_bot.gateway.views.review_page import review_page
from approval_bot.store.drifts import NOTED, Alarm, Channel, Drift, Remedy, Source

MOST_LISTED = 8
MOST_ALARMS = 3
GLANCE = 400
"""Characters of a change that stand in the open. A longer one is folded."""
EXCERPT = 1500
NONE = "Nothing has changed without your approval."
_NOUNS = {Sort.SKILL: "skill ", Sort.PLUGIN: "plugin ", Sort.BLOCK: "list of rules in "}
_NOTES = (Sort.MEMORY, Sort.DIARY)


@dataclass(frozen=True)
class BeforeAndAfter:
    drift: Drift
    before: Bundle
    after: Bundle


def how(drift: Drift) -> str:
    return "added" if not drift.before else "changed" if drift.after else "removed"


def name_of(drift: Drift) -> str:
    return PurePath(drift.path).name


def owner(drift: Drift) -> Span:
    if drift.target in hosts.NAMES:
        return hosts.named(drift.target).title
    return "Your agent" if drift.target == DEFAULT else Theirs(drift.target, 40)


def where(drift: Drift) -> tuple[Span, ...]:
    return (" in ", Theirs(PurePath(drift.project).name, 40)) if drift.project else ()


def _thing(drift: Drift) -> tuple[Span, ...]:
    noun = "memory " if drift.sort in _NOTES else _NOUNS.get(drift.sort, "")
    return owner(drift), f"'s {noun}", Theirs(name_of(drift), 64), *where(drift)


def _cause(source: Source | None) -> tuple[Span, ...]:
    if source is None:
        return (" without your approval",)
    if source.is_git:
        subject = (" (“", Theirs(source.detail, 100), "”)") if source.detail else ()
        return f" by {source.channel}", *subject
    if source.channel is Channel.HOST:
        return (f" by {source.name}'s own update",)
    if source.channel is Channel.PLUGIN:
        return " with version ", Theirs(source.detail, 40)
    return " by the package ", Theirs(f"{source.name} {source.detail}", 100)


def _headline(some: Sequence[Drift]) -> tuple[Span, ...]:
    """Changes share a message only if they share a source."""
    first = some[0]
    if len(some) == 1:
        return *_thing(first), f" was {how(first)}", *_cause(first.source), "."
    return Bold(count(len(some), "change")), " were made", *_cause(first.source), "."


def notice(
    some: Sequence[Drift], changes: Sequence[BeforeAndAfter], in_full: bool = False
) -> Message:
    waiting = [drift for drift in some if not drift.outcome]
    name = some[0].notice if len(some) > 1 else some[0].id
    lines: list[Line] = [_headline(some), *alarm_lines([a for d in waiting for a in d.alarms])]
    if len(some) > 1:
        lines += _listed(some)
    elif some[0].outcome not in ("", NOTED):
        lines.append((Theirs(some[0].outcome[0].upper() + some[0].outcome[1:], 80), "."))
    shown, files = _diff(changes, name, in_full) if changes else ([], ())
    details = [(Theirs(drift.path, 200, code=True),) for drift in some[:1] if len(some) == 1]
    if not waiting:
        again = [(Button("Switch on again", f"switchon {name}"),)] * any(d.is_off for d in some)
        return Message((*lines, *shown), tuple(again), files, silent=True)
    if any(drift.is_block for drift in waiting):
        shown.append("If you keep it, it lasts until your rules next change.")
    if not any(drift.remedy for drift in waiting):
        shown.append("It cannot be put back from here.")
    buttons = _buttons(waiting, name, " all" * (len(some) > 1))
    typed = links(name, *(button.command.split()[0] for row in buttons for button in row), "drift")
    return Message((*lines, *shown, *folded("Details", [*details, typed])), buttons, files)


def _buttons(waiting: Sequence[Drift], name: str, many: str) -> tuple[tuple[Button, ...], ...]:
    row, remedies = [Button(f"Keep{many}", f"keep {name}")], {drift.remedy for drift in waiting}
    if remedies := remedies - {Remedy.NONE}:
        label = " or ".join(sorted(remedies)).capitalize()
        row.append(Button(f"{label}{many}", f"revert {name}"))
    source = waiting[0].source
    if source is None or any(drift.alarms for drift in waiting):
        return (tuple(row),)
    what = "this repository" if source.is_git else f"this {source.channel}"
    what = f"{source.name}'s updates" if source.channel is Channel.HOST else what
    return tuple(row), (Button(f"Always trust {what}", f"trust {name}"),)


def alarm_lines(alarms: Sequence[Alarm]) -> list[Line]:
    lines: list[Line] = []
    for alarm in alarms[:MOST_ALARMS]:
        place = (" (", Theirs(alarm.where, 80), ")") if alarm.where else ()
        lines.append(("⚠️ ", Bold(alarm.reason), *place))
        lines += [Quote(alarm.quote, 200)] if alarm.quote else []
    return lines + and_more(len(alarms) - MOST_ALARMS, noun="warning")


def _listed(some: Sequence[Drift]) -> list[Line]:
    lines: list[Line] = []
    for drift in sorted(some, key=lambda one: (bool(one.outcome), not one.alarms))[:MOST_LISTED]:
        end = Theirs(drift.outcome, 80) if drift.outcome else Link(f"drift {drift.id}")
        lines.append(("• ", *_thing(drift), f", {how(drift)}: ", end))
    return lines + and_more(len(some) - MOST_LISTED)


def _diff(
    changes: Sequence[BeforeAndAfter], name: str, in_full: bool
) -> tuple[list[Line], tuple[Attachment, ...]]:
    """A long change comes with a file, unless it is an ordinary update from a known source."""
    before, after = _together(changes, "before"), _together(changes, "after")
    whole = unified(before, after, mask)
    touched = {file.path for file in set(before) ^ set(after)}
    # Only the header lines of a diff start with three signs and a space, and end in a path.
    headers = {f"{start}/{path}" for path in touched for start in ("--- a", "+++ b")}
    headers |= {"--- /dev/null", "+++ /dev/null"}
    rows = [row for row in whole.split("\n") if row not in headers and row[:1] not in " @"]
    if len(touched - {UNREAD}) <= 1 and len(glance := "\n".join(rows)) <= GLANCE:
        return [Quote(glance)] if glance else [], ()
    title = f"What changed in {count(len(touched), 'file')}"
    lines = list(folded(title, [Excerpt(whole[:EXCERPT], "diff")]))
    if len(whole) <= EXCERPT:
        return lines, ()
    if not in_full and all(one.drift.source and not one.drift.alarms for one in changes):
        return [*lines, ("All of it: ", Link(f"drift {name}"))], ()
    file = Attachment(f"change-{name}.html", b"")
    if is_large(before, after):
        file = replace(file, recipe=" ".join(["drift", *(one.drift.id for one in changes)]))
    else:
        file = replace(file, data=page(changes))
    return [*lines, "More is in the attached file."], (file,)


def page(changes: Sequence[BeforeAndAfter]) -> bytes:
    return review_page(
        title="Changed without your approval",
        summary=[(how(change.drift).capitalize(), change.drift.path) for change in changes],
        findings=[],
        bundle=_together(changes, "after"),
        previous=_together(changes, "before") or None,
    )


def _together(changes: Sequence[BeforeAndAfter], side: str) -> Bundle:
    many = len(changes) > 1
    return Bundle.of(
        replace(file, path=f"{name_of(one.drift)} ({one.drift.id})/" * many + file.path)
        for one in changes
        for file in getattr(one, side)
        if file.path != VERSION
    )


def overview(waiting: Sequence[Drift], trusted: Mapping[str, str]) -> Message:
    changes = [drift for drift in waiting if not drift.is_memory]
    lines: list[Line] = [] if waiting else [NONE]
    if changes:
        lines += [
            Bold(f"{count(len(changes), 'change')} made without your approval"),
            *_listed(changes),
        ]
    lines += _memories_waiting(waiting)
    if trusted:
        lines.append(Bold("You trust"))
        lines += [("• ", Theirs(n, 64), " ", Link(f"distrust {i}")) for i, n in trusted.items()]
    return Message(tuple(lines), silent=True)


def _memories_waiting(waiting: Sequence[Drift]) -> list[Line]:
    return [
        (f"• {count(number, 'memory', 'memories')} to check: ", Link(f"drift {notice}"))
        for notice, number in Counter(one.notice for one in waiting if one.is_memory).items()
    ]


def undecided(waiting: Sequence[Drift]) -> Message:
    lines = _memories_waiting(waiting)
    if len(lines) > 1:
        number = sum(drift.is_memory for drift in waiting)
        lines = [(f"• {number:,} memories to check: ", Link("drift"))]
    if changes := [drift for drift in waiting if not drift.is_memory]:
        head = f"• {count(len(changes), 'change')} made without your approval: "
        lines.insert(0, (head, Theirs(", ".join(map(name_of, changes)), 150), " ", Link("drift")))
    return Message(tuple(lines))


def noted(quiet: Sequence[Drift]) -> Message:
    """One line for each update or edited file, and one count of all plain notes."""
    updates: dict[object, dict[str, Drift]] = {}
    for drift in quiet:
        if drift.sort not in _NOTES:
            updates.setdefault(drift.source or drift.path, {})[drift.path] = drift
    lines: list[Line] = []
    for by_path in list(updates.values())[:MOST_LISTED]:
        *others, last = by_path.values()
        more = f" and {len(others):,} more" * bool(others)
        cause = _cause(last.source) if last.source else ()
        link = Link(f"drift {last.id}")
        lines.append(("• ", *_thing(last), f"{more}: {how(last)}", *cause, " ", link))
    lines += and_more(len(updates) - MOST_LISTED)
    if notes := sum(drift.sort in _NOTES for drift in quiet):
        lines.append(f"• Your agents saved {count(notes, 'note')} to their memory.")
    return Message(tuple(lines))


def in_terminal(
    some: Sequence[Drift], changes: Sequence[BeforeAndAfter], trusted: Mapping[str, str]
) -> Message:
    lines: list[Line] = []
    for one in some:
        cause = _cause(one.source) if one.source else ()
        path = Theirs(one.path, 400, code=True)
        lines.append((f"{one.id}  {how(one)} ", path, *cause, "  ", Theirs(one.outcome)))
        lines += alarm_lines(one.alarms)
    for change in changes:
        lines += map(Excerpt, unified(change.before, change.after, mask).split("\n"))
    trust = [(f"{trust_id}  trusted ", Theirs(name)) for trust_id, name in trusted.items()]
    return Message((*(lines or [NONE]), *trust))


def as_json(drift: Drift) -> dict[str, object]:
    return {
        "id": drift.id,
        "target": drift.target,
        "path": drift.path,
        "change": how(drift),
        "outcome": drift.outcome or None,
    }


def settled(verbs: Sequence[str]) -> Message:
    done = ", ".join(
        f"{verb} {n:,}" if len(verbs) > 1 else verb for verb, n in Counter(verbs).items()
    )
    copy = " A copy is in the home's `reverted` folder." * bool({"reverted", "removed"} & {*verbs})
    return say(f"{done.capitalize()}.{copy}", silent=True)


def settled_in_terminal(done: Sequence[tuple[str, Drift]]) -> Message:
    names = Theirs(", ".join(name_of(drift) for _, drift in done), 300)
    return say(
        Bold(f"{done[0][0].capitalize()} in the terminal"), ", as changed without approval: ", names
    )


def unsettled(done: int, failed: Sequence[str], named: Sequence[Drift]) -> tuple[str, str]:
    if failed:
        total = done + len(failed)
        return f"Only {done} of {total} were done." if done else "Nothing was changed.", failed[0]
    state = f"It is settled already: {named[0].outcome}." if named[0].outcome else "It is not off."
    return "Nothing was changed.", state


def distrusted(name: str) -> Message:
    return say("Changes from ", Theirs(name, 64), " will be put to you again.", silent=True)
