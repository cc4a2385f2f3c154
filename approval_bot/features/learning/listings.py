"""What the loop's commands print."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from approval_bot.core.evidence.event import Event
from approval_bot.core.evidence.pattern import Pattern, Resolution
from approval_bot.core.message import Line, Message, Span, Theirs, and_more, say
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.times.clock import stamp
from approval_bot.core.wording import count, when
from approval_bot.features.learning import views

MOST_PATTERNS = 40
MOST_UNREAD = 10
NO_EVENTS = "No events yet. `connect` a host, `ingest` its transcripts, or `log` one."
AS_OF_LEARN = "No bot is running, so run `approval-bot learn` to bring these counts up to date."
_EVENT_FIELDS = (
    *("agent", "type", "source", "context", "signal", "hint", "heat"),
    *("session", "tool", "category", "project", "call_id", "set_aside"),
)


def ingested(found: Mapping[str, Any]) -> Message:
    entries = count(found["entries"], "entry", "entries")
    calls = count(found["failed_calls"], "failed call")
    if unmarked := found["unmarked_failures"]:
        calls += f" ({unmarked:,} more failed behind exit 0)"
    lines: list[Line] = [f"Read {entries} and {calls}: {count(found['new_events'], 'new event')}."]
    if found["ignored"]:
        reasons = ", ".join(f"{reason} {number:,}" for reason, number in found["ignored"].items())
        lines.append(("Set aside: ", Theirs(reasons), "."))
    if found["bad_lines"]:
        lines.append(f"Skipped {count(found['bad_lines'], 'bad line')}.")
    if unknown := found["not_understood"]:
        kinds = ", ".join(f"{kind} {number:,}" for kind, number in unknown.items())
        lines.append(("Records of a kind that is not understood: ", Theirs(kinds, 600), "."))
    unread = found["unread_files"]
    lines += [("Not read, as its format is unknown: ", Theirs(p)) for p in unread[:MOST_UNREAD]]
    lines += and_more(len(unread) - MOST_UNREAD, "--json gives all.")
    if found["new_events"]:
        lines.append(
            "`approval-bot learn` looks for patterns now; the running bot does so nightly."
        )
    return Message(tuple(lines))


def event_json(event: Event, pattern: str | None) -> dict[str, Any]:
    fields = {name: getattr(event, name) for name in _EVENT_FIELDS}
    fix = event.fix and {"tool": event.fix.tool, "arguments": event.fix.arguments}
    return {"ts": stamp(event.at), "id": event.identity, **fields, "fix": fix, "pattern": pattern}


def event_line(event: Event, pattern: str | None, now: datetime) -> Message:
    who = Theirs(" ".join(filter(None, (event.agent, event.type, event.tool))), 60)
    return say(
        f"{pattern or '-':<11}{when(event.at, now)} · ", who, " · ", Theirs(event.signal, 100)
    )


def last_word(resolution: Resolution) -> str:
    """The id of the proposal that it names, if it names one."""
    return resolution.why.rpartition(" ")[2]


def patterns(
    found: Sequence[Pattern], resolutions: Mapping[str, Resolution], made: Sequence[Proposal]
) -> Message:
    decided = {p.id: f", since {p.status}" for p in made if p.status is not Status.PENDING}
    lines: list[Line] = []
    for pattern in found[:MOST_PATTERNS]:
        resolution = resolutions.get(pattern.id)
        outcome: tuple[Span, ...] = ()
        if resolution:
            since = decided.get(last_word(resolution), "")
            outcome = (" → ", Theirs(views.plainly(resolution.why)), since)
        lines.append((f"{pattern.id} {pattern.total.count:>4}× ", Theirs(pattern.title, 100)))
        lines.append((" " * 17, views.plainly(f"{pattern.verdict}: {pattern.why}"), *outcome))
    lines += and_more(len(found) - MOST_PATTERNS, "--json gives all.")
    return Message(tuple(lines) or ("No patterns yet. `learn` finds them among the events.",))


def taught(proposal: Proposal) -> Message:
    return say(f"{proposal.id} is {proposal.status}: ", Theirs(proposal.name, 700))


def genes(listed: Sequence[Mapping[str, Any]]) -> Message:
    lines = tuple((f"{gene['id']} ", *views.gene_line(gene)) for gene in listed)
    return Message(lines or ("No rules.",))


def capsules(found: Sequence[Mapping[str, Any]]) -> Message:
    lines: list[Line] = []
    for capsule in found:
        scope = (" (only in ", Theirs(capsule["project"]), ")") if capsule["project"] else ()
        lines.append((f"{capsule['id']} ", Theirs(capsule["problem"], 700), *scope))
        lines += [(f"  {n}. ", Theirs(step, 700)) for n, step in enumerate(capsule["steps"], 1)]
    return Message(tuple(lines) or ("No capsules.",))
