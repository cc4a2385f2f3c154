"""What the loop says to the approver."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

from approval_bot.core.evidence.event import Event
from approval_bot.core.evidence.pattern import (
    HABIT,
    QUIET,
    TOO_FEW,
    Outcome,
    Pattern,
    Thresholds,
)
from approval_bot.core.gene import LEFT_OUT, Gene, Rule
from approval_bot.core.message import (
    Attachment,
    Bold,
    Button,
    Fold,
    Line,
    Link,
    Message,
    Quote,
    Span,
    Theirs,
    and_more,
    folded,
    say,
)
from approval_bot.core.proposal import Actor, Proposal
from approval_bot.core.review.visible import visible
from approval_bot.core.wording import count, short_paths
from approval_bot.gateway.views.lists import PAGE, batch_buttons, named, pager
from approval_bot.gateway.views.shell import WHOLE_RULE

MOST_EXAMPLES = 3
MOST_OLD_RULES = 12
MOST_STALE = 3

OUTCOMES = {
    Outcome.PROPOSED: "proposed",
    Outcome.COVERED: "already covered",
    Outcome.DECLINED: "declined before",
    Outcome.NO_FIX: "with no known fix",
    Outcome.HOST_EXPLAINS: "explained by their own error",
    Outcome.HELD: "waiting their turn",
    Outcome.DISMISSED: "dismissed",
}
ALL_QUIET = "Nothing has repeated lately. APPROVAL_BOT_SIGNAL_DAYS sets how far back to look."
_MARKS = {"active": "•", "stale": "⚠️", LEFT_OUT: "⚠️"}
_DISCONNECTED = "not in use: its agents are disconnected"
_STATES = {
    "active": "in use",
    "stale": "not working",
    "disabled": "switched off",
    LEFT_OUT: "left out, for lack of room",
}
_RELEASED_WORDS = {
    r"^(proposed as |covered by |)gene\b": r"\1rule",
    r"^signal\b": "repeated",
    r"; a signal needs ": "; a lesson needs ",
    r"^(\d+) failure patterns found, (\d+) signal actions$": r"patterns: \1, repeated: \2",
    r"^(\d+) skill proposals, (\d+) signal resolutions$": r"proposed: \1, already settled: \2",
}


def plainly(stored: str) -> str:
    """The loop's verdicts and reasons for a person. JSON and the work log keep their words."""
    for old, new in _RELEASED_WORDS.items():
        stored = re.sub(old, new, stored)
    return stored


def by_frequency(names: Iterable[str]) -> Theirs:
    return Theirs(", ".join(name for name, _ in Counter(names).most_common()), 120)


def news(outcomes: Mapping[Outcome, int], asking: Sequence[Pattern]) -> Message:
    lines: list[Line] = [(f"Learning: {tally_of(outcomes)}. ", Link("report"))] if outcomes else []
    for pattern in asking:
        lines.append(("• What would fix this? ", Theirs(pattern.title, 90), f" ({pattern.id})"))
    return Message(tuple(lines))


def tally_of(outcomes: Mapping[Outcome, int]) -> str:
    parts = [f"{outcomes[each]:,} {text}" for each, text in OUTCOMES.items() if outcomes.get(each)]
    return (
        f"{count(sum(outcomes.values()), 'repeated mistake')}: {', '.join(parts)}" if parts else ""
    )


def question(pattern: Pattern, examples: Iterable[Event]) -> Message:
    tool = (
        (", with the tool ", Theirs(pattern.tool, 60))
        if pattern.tool and pattern.type == "error"
        else ()
    )
    during = [*dict.fromkeys(event.context for event in examples if event.context)]
    return Message(
        (
            Bold("This keeps happening, and no fix is known"),
            Quote(pattern.title, 200),
            (f"Seen {pattern.recent}", *tool, ". Agent: ", by_frequency(pattern.agents), "."),
            *folded(
                "Examples",
                (("• ", Theirs(short_paths(doing), 110)) for doing in during[:MOST_EXAMPLES]),
            ),
            "Reply to this message with what the agent should do, and it becomes a rule.",
        ),
        ((Button("Dismiss for good", f"dismiss {pattern.id}"),),),
        silent=True,
        on_reply=f"teach {pattern.id}",
    )


def which_question(asked: Sequence[Pattern], held: str) -> Message:
    lines = [(f"{number}. ", Theirs(each.title, 90)) for number, each in enumerate(asked, 1)]
    buttons = [Button(str(n), f"teach {each.id} {held}") for n, each in enumerate(asked, 1)]
    return Message(("Which mistake does that fix?", *lines), (tuple(buttons),), silent=True)


def dismissed(pattern: Pattern) -> Message:
    return say("Dismissed for good: ", Theirs(pattern.title, 120), silent=True)


def history_read(
    events: int,
    since: datetime,
    patterns: Sequence[Pattern],
    outcomes: Mapping[Outcome, int],
    limits: Thresholds,
) -> Message:
    noise = sum(pattern.total.count for pattern in patterns if pattern.noise)
    habits = sorted((p for p in patterns if p.verdict == HABIT), key=lambda p: p.rank)[::-1]
    lines: list[Line] = [
        Bold(f"Read {count(events, 'event')}, going back to {since.day} {since:%b %Y}"),
        f"Patterns: {len(patterns):,}. Set aside as stops, outages or ordinary work: {noise:,}.",
        f"{tally_of(outcomes)}." if outcomes else "Nothing has repeated lately.",
        *(("• ", Theirs(p.title, 90), f" · {p.recent}") for p in habits[:5]),
        *_earlier(patterns, limits),
        (Link("report"), " says what was decided, and why."),
    ]
    return Message(tuple(lines), silent=True)


def _earlier(patterns: Sequence[Pattern], limits: Thresholds) -> list[Line]:
    """What would have raised a habit, had it been recent."""
    old = [p for p in patterns if p.verdict in (QUIET, TOO_FEW) and limits.met(p.type, p.total)]
    if not old:
        return []
    old.sort(key=lambda p: (p.total.days * p.total.sessions, p.total.count), reverse=True)
    return [
        f"{len(old):,} repeated, but not within the last {count(limits.window.days, 'day')}. "
        "They get a card if they come back.",
        *(("• ", Theirs(p.title, 90), f" · {p.total}") for p in old[:MOST_EXAMPLES]),
    ]


def old_rules(rules: Sequence[Proposal], batch: str) -> Message:
    shown = rules[:MOST_OLD_RULES]
    lines: list[Line] = [
        Bold(f"Feedback Learning had promoted {count(len(rules), 'rule')}"),
        "Your agents get the ones that you approve.",
        *(("• ", *named(rule, 240), " ", Link(f"show {rule.id}")) for rule in shown),
    ]
    files: tuple[Attachment, ...] = ()
    if len(rules) > len(shown) or any(len(rule.name) > 240 for rule in shown):
        lines.append("The attached file has every rule in full.")
        text = "".join(f"{rule.id}  {visible(rule.name)}\n" for rule in rules)
        files = (Attachment("rules.txt", text.encode()),)
    return Message(tuple(lines), (batch_buttons(rules, batch),), files, silent=True)


def stale(listed: Sequence[Mapping[str, Any]]) -> Message:
    lines: list[Line] = [
        ("⚠️ Not working: ", Theirs(rule_text(each), 80), " ", Link(f"rules {each['id']}"))
        for each in listed[:MOST_STALE]
    ]
    return Message((*lines, *and_more(len(listed) - MOST_STALE, Link("rules"))))


def gene_line(gene: Mapping[str, Any]) -> tuple[Span, ...]:
    """For the terminal, with the status as its commands take it."""
    effect = f" · {_effect(gene)}" if gene["effect"] and gene["active"] else ""
    state = _DISCONNECTED if _is_stranded(gene) else f"{gene['status']}{effect}"
    return Theirs(rule_text(gene), WHOLE_RULE), f" · {state}"


def genes(listed: Sequence[Mapping[str, Any]], page: int, wanted: str) -> Message:
    if not listed:
        return say("No rule matches." if wanted else "There are no rules yet.", silent=True)
    lines: list[Line] = []
    for each in listed[(page - 1) * PAGE : page * PAGE]:
        doing = _effect(each) if each["effect"] and is_in_use(each) else state_of(each)
        lines.append((f"{_MARKS.get(each['status'], '◦')} ", Theirs(rule_text(each), 110)))
        lines.append((f"   {doing} · ", Link(f"rules {each['id']}")))
    kept = wanted.encode()[:50].decode(errors="ignore")  # A button holds 64 bytes.
    buttons = pager("genes", page, page * PAGE < len(listed), kept)
    foot = "Open one to reword it or switch it off."
    return Message((Bold(count(len(listed), "rule")), *lines, foot), buttons, silent=True)


def gene(gene: Mapping[str, Any]) -> Message:
    given = {"Check": gene["check"], "From": gene["origin"], "Only in": gene["project"]}
    details: tuple[Line, ...] = (
        *((f"{label}: ", Theirs(text)) for label, text in given.items() if text),
        f"Installed {gene['promoted_at'][:10]}, last seen {gene['last_seen'][:10]}.",
        f"id {gene['id']}",
    )
    lines: tuple[Line, ...] = (
        Bold(f"This rule is {state_of(gene)}"),
        Quote(rule_text(gene)),
        *([f"Effect: {_effect(gene)}."] if gene["effect"] else []),
        Fold("Details", details),
        "Reply with a new wording to change it.",
    )
    buttons = _gene_buttons(gene["id"], gene["active"] or gene["status"] == LEFT_OUT)
    return Message(lines, buttons, silent=True, on_reply=f"reword {gene['id']}")


def gene_changed(gene: Gene, actor: Actor) -> Message:
    effect = "It is in force." if gene.in_force else "It will not be loaded or learned again."
    who = Theirs(actor.name, 40)
    return Message(
        (
            (f"Marked {_state(gene.status)} by ", who, f" via {actor.route}. {effect}"),
            Quote(gene.rule.text, 300),
        ),
        () if gene.in_force else _gene_buttons(gene.id, False),
        silent=True,
    )


def _gene_buttons(gene_id: str, in_force: bool) -> tuple[tuple[Button, ...], ...]:
    label, action = ("Switch it off", "disable") if in_force else ("Switch it on again", "enable")
    return ((Button(label, f"gene {gene_id} {action}"),),)


def is_in_use(gene: Mapping[str, Any]) -> bool:
    return bool(gene["active"] and gene["connected"])


def _is_stranded(gene: Mapping[str, Any]) -> bool:
    return bool(gene["active"] and not gene["connected"])


def state_of(gene: Mapping[str, Any]) -> str:
    return _DISCONNECTED if _is_stranded(gene) else _state(gene["status"])


def _state(status: str) -> str:
    return _STATES.get(status, status.replace("wont-fix", "given up"))


def rule_text(gene: Mapping[str, Any]) -> str:
    return Rule(gene["condition"], gene["action"]).text


def _effect(gene: Mapping[str, Any]) -> str:
    return str(gene["effect"]["text"]) if gene["effect"] else "not measured"
