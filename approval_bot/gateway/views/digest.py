"""The daily digest: a glance on the phone, and everything in the terminal and in its file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from approval_bot.core.gene import Gene
from approval_bot.core.message import (
    Bold,
    Button,
    Fold,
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
from approval_bot.core.wording import count, duration, short_paths, waiting, without_settings
from approval_bot.gateway.views.lists import named, pending_line
from approval_bot.gateway.views.notices import WHERE_TO_APPROVE
from approval_bot.gateway.views.shell import for_shell
from approval_bot.gateway.views.text import reworded, size

MOST_CHARACTERS = 900
MOST_NAMED = 3
MOST_HOSTS = 5
MOST_DECIDED = 5
MOST_BUTTON_ROWS = 3
LONGEST_QUOTE = 110
_ALL_TROUBLE = Link("status")
_ROOM_FOR_COUNTS = 70  # The lines that count what was left out, and the gaps between blocks.


@dataclass(frozen=True)
class Digest:
    now: datetime
    patience: timedelta
    pending: Sequence[Proposal]
    """Oldest first."""
    route_troubles: Sequence[Trouble]
    warnings: Sequence[Message]
    decided: Counter[Status]
    last_decided: Sequence[Proposal]
    news: Sequence[Message]
    has_phone: bool = True

    @property
    def pending_count(self) -> int:
        return len(self.pending)

    @property
    def overdue_count(self) -> int:
        return sum(proposal.overdue(self.now, self.patience) for proposal in self.pending)

    @property
    def troubles(self) -> list[Message]:
        return [*map(route_down, self.route_troubles), *self.warnings]

    @property
    def title(self) -> str:
        return f"Daily digest, {self.now:%a} {self.now.day} {self.now:%b}"


def digest(facts: Digest) -> Message:
    """At most `MOST_CHARACTERS` long, whatever its sections hold."""
    queue, decided = _queue(facts), _decided(facts)
    if not (queue or decided or facts.troubles or facts.news):
        state = "and all is well" if facts.has_phone else "but no phone is connected"
        return say(f"{facts.title}: nothing is waiting, {state}.", silent=True)
    room = MOST_CHARACTERS - _ROOM_FOR_COUNTS - size(facts.title, *queue, *decided)
    trouble = _share(facts.troubles, room, _ALL_TROUBLE)
    news = _share(facts.news, room - size(*trouble.lines), Link("report"))
    review = [(Button(f"Review {facts.pending_count:,}", "review"),)] if facts.pending else []
    return Message(
        _spaced([Bold(facts.title)], queue, trouble.lines, [*news.lines, *decided]),
        (*review, *(*trouble.buttons, *news.buttons)[:MOST_BUTTON_ROWS]),
        (*trouble.attachments, *news.attachments),
        silent=not (facts.pending or facts.troubles),
        on_reply=next((each.on_reply for each in facts.news if each.on_reply), ""),
    )


def _queue(facts: Digest) -> list[Line]:
    """The few oldest by name, and a count of the rest."""
    if not facts.pending:
        return []
    late = facts.overdue_count
    first = facts.pending[: min(late or MOST_NAMED, MOST_NAMED)]
    lines: list[Line] = [_overdue_heading(facts) if late else Bold(waiting(facts.pending_count))]
    for proposal in first:
        if late:
            lines.append((*named(proposal, 50), f" · {duration(facts.now - proposal.created_at)}"))
            lines.append(links(proposal.id, "show", "approve", "reject"))
        else:
            lines.append(("• ", *named(proposal, 50), " ", Link(f"show {proposal.id}")))
    return lines + and_more(facts.pending_count - len(first), Link("pending"))


def _overdue_heading(facts: Digest) -> Bold:
    return Bold(f"⏰ Overdue: {facts.overdue_count:,} waiting over {duration(facts.patience)}")


def _share(sections: Sequence[Message], room: int, rest: Link) -> Message:
    """Sections take turns to add a line, so that a wordy one cannot crowd the others out."""
    offered = [_brief(section) for section in sections]
    taken: list[list[Line]] = [[] for _ in sections]
    for turn in range(max(map(len, offered), default=0)):
        for lines, kept in zip(offered, taken, strict=True):
            if len(kept) == turn < len(lines) and size(lines[turn]) <= room:
                kept.append(lines[turn])
                room -= size(lines[turn])
    heard = [section for section, kept in zip(sections, taken, strict=True) if kept]
    left_out = sum(map(len, offered)) - sum(map(len, taken))
    shared = [line for kept in taken for line in kept]
    ending = and_more(left_out, rest, noun="line")
    if rest == _ALL_TROUBLE and shared and not ending:
        ending = [("In full: ", rest)]
    return Message(
        (*shared, *ending),
        tuple(row for section in heard for row in section.buttons),
        tuple(file for section in heard for file in section.attachments),
    )


def _brief(section: Message) -> list[Line]:
    short = reworded(section, lambda text: short_paths(without_settings(text)), LONGEST_QUOTE)
    return [line for line in short.lines if not isinstance(line, Fold)]


def _decided(facts: Digest) -> list[Line]:
    counts = ", ".join(f"{number:,} {status}" for status, number in sorted(facts.decided.items()))
    return [(f"Decided: {counts}. ", Link("history"))] if counts else []


def _spaced(*blocks: Sequence[Line]) -> tuple[Line, ...]:
    return tuple(line for block in blocks if block for line in ("", *block))[1:]


def as_file(facts: Digest) -> str:
    """It names all that waits, oldest first, and holds every section whole."""
    if not (facts.pending or facts.decided or facts.troubles or facts.news):
        return f"{for_shell(digest(facts))}\n"
    late, listed = facts.overdue_count, [_in_file(proposal, facts) for proposal in facts.pending]
    others = f"{'Also pending' if late else 'Pending'}: {len(listed) - late:,}"
    where = "To approve" if facts.route_troubles else "Approve in Telegram, or"
    decided = [("• ", *named(each), f" {each.status}") for each in facts.last_decided]
    lines = _spaced(
        [facts.title],
        [_overdue_heading(facts), *listed[:late]] if late else [],
        [others, *listed[late:]] if listed[late:] else [],
        [line for section in facts.troubles for line in section.lines],
        [*_decided(facts), *decided, *and_more(facts.decided.total() - len(decided))],
        *(section.lines for section in facts.news),
        [f"{waiting(len(listed))} {where} {WHERE_TO_APPROVE}."] if listed else [],
    )
    return f"{for_shell(Message(lines))}\n"


def _in_file(proposal: Proposal, facts: Digest) -> Line:
    return (*pending_line(proposal, facts.now, facts.patience), f" · {proposal.id}")


def route_down(trouble: Trouble) -> Message:
    return say("⚠️ The route is down: ", Theirs(str(trouble), 400))


def _few(lines: Sequence[Line], most: int = MOST_NAMED) -> list[Line]:
    return [*lines[:most], *and_more(len(lines) - most)]


def missed_checkins(last_seen: Mapping[str, datetime], now: datetime) -> Message:
    lines = [
        ("⚠️ ", Theirs(name, 64), f" missed its check-in: last heard {duration(now - at)} ago.")
        for name, at in last_seen.items()
    ]
    return Message(tuple(_few(lines)))


def failures(found: Sequence[Trouble]) -> Message:
    """Hosts are counted apart, so that a fleet's troubles do not hide the bot's own."""
    own = [_failure(each) for each in found if each.area is not Area.HOST]
    hosts = [_failure(each) for each in found if each.area is Area.HOST]
    return Message((*_few(own), *_few(hosts, MOST_HOSTS)))


def _failure(trouble: Trouble) -> Line:
    if trouble.area is Area.HOST:
        return "⚠️ ", Theirs(trouble.subject, 40), ": ", Theirs(str(trouble), 300)
    return f"⚠️ Failed: {trouble.title}: ", Theirs(str(trouble), 160)


def switched_off(faults: Sequence[str]) -> Message:
    return Message(tuple(("⚠️ ", Theirs(fault, 300)) for fault in faults))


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
        [
            ("⚠️ ", Theirs(p.name, 64), f" is {state[i.step]}: ", Theirs(i.error, 120))
            for p, i in stuck
        ]
    )
    lines += _few(
        [
            (
                "⚠️ Agents have no room for this rule: ",
                Theirs(g.rule.text, 80),
                " ",
                Link(f"show {g.id}"),
            )
            for g in left_out
        ]
    )
    if set_aside:
        lines.append(
            (f"⚠️ {count(set_aside, 'inbox file')} set aside in ", Theirs(aside_folder, code=True))
        )
    if strangers:
        turned_away = f"⚠️ Turned away {count(strangers, 'attempt')} by non-approvers: "
        lines.append((turned_away, Link("history")))
    return Message(tuple(lines)) if lines else None
