"""The weekly report as Markdown, as JSON, and as a few lines for the phone."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta
from statistics import median
from typing import Any

from approval_bot.core.evidence.effect import Measurement, Result
from approval_bot.core.evidence.pattern import HABIT, QUIET, TOO_FEW, Pattern, Resolution
from approval_bot.core.message import Bold, Line, Link, Theirs
from approval_bot.core.proposal import Proposal
from approval_bot.core.times.clock import stamp
from approval_bot.core.wording import count, duration
from approval_bot.features.learning import views
from approval_bot.features.learning.effect.prevention import Prevented
from approval_bot.features.learning.files import pattern_json
from approval_bot.features.learning.patterns.noise import WHY
from approval_bot.gateway.views.lists import spoken
from approval_bot.gateway.views.text import shown

KINDS = ("failures", "corrections", "praise", "set aside")
MOST_DECISIONS = 30
MOST_NAMED = 4
_NOT_MEASURED = "Only a rule that was learned from a mistake is measured, and none is yet."
_VERDICTS = WHY | {
    HABIT: "it repeated enough to act on",
    TOO_FEW: "it has not repeated enough",
    QUIET: "it has not been seen lately",
}


@dataclass(frozen=True, kw_only=True)
class WeeklyReport:
    start: datetime
    now: datetime
    days: Mapping[date, Counter[str]]
    by_agent: Mapping[str, Counter[str]]
    by_source: Counter[str]
    top: Sequence[tuple[Pattern, int]]
    """Each with its events this week."""
    verdicts: Counter[str]
    decisions: Sequence[tuple[Pattern, Resolution]]
    genes: Sequence[Mapping[str, Any]]
    prevented: Prevented
    mistakes: Sequence[tuple[str, Measurement]]
    """Each rule in force that has been measured, with its wording: those that need a look first."""
    new_rules: Sequence[Proposal]
    waits: Sequence[timedelta]
    """How long each of the week's decisions took, the shortest first."""
    pending: int

    @property
    def health(self) -> Counter[str]:
        return Counter(gene["status"] for gene in self.genes)

    @property
    def seconds_waited(self) -> list[float]:
        return [wait.total_seconds() for wait in self.waits]


def summary(report: WeeklyReport) -> tuple[Line, ...]:
    lines: list[Line] = [Bold(f"Weekly report, {_span(report)}"), _lead(report)]
    for number, (rule, effect) in enumerate(report.mistakes[:MOST_NAMED], 1):
        lines.append((f"{number}. ", Theirs(rule, 60), ": ", Bold(effect.verdict)))
    lines.append(_week(report))
    for pattern, resolution in report.decisions[: max(0, MOST_NAMED - len(report.mistakes))]:
        lines.append(("• ", Theirs(pattern.title, 70), f": {views.OUTCOMES[resolution.outcome]}"))
    in_use, new = sum(map(views.is_in_use, report.genes)), len(report.new_rules)
    return (*lines, (f"{count(in_use, 'rule')} in use, {new:,} newly approved. ", Link("rules")))


def _lead(report: WeeklyReport) -> str:
    return f"{report.prevented} {report.prevented.basis}".strip()


def _week(report: WeeklyReport) -> str:
    kinds = sum(report.days.values(), Counter[str]())
    if not kinds:
        return "No events this week."
    failures, corrections = count(kinds["failures"], "time"), count(kinds["corrections"], "time")
    outcomes = views.tally_of(Counter(resolution.outcome for _, resolution in report.decisions))
    found = f" I found {outcomes}." if outcomes else ""
    return f"Your agents failed {failures}, and were corrected {corrections}.{found}"


def as_json(report: WeeklyReport) -> dict[str, Any]:
    seconds = report.seconds_waited
    return {
        "from": stamp(report.start),
        "to": stamp(report.now),
        "repeats_prevented": asdict(report.prevented) | {"total": report.prevented.total},
        "events": report.by_source.total(),
        "by_agent": report.by_agent,
        "by_source": report.by_source,
        "top_patterns": [pattern_json(pattern) for pattern, _ in report.top],
        "verdicts": report.verdicts,
        "signals": [pattern_json(*decision) for decision in report.decisions],
        "gene_health": report.health,
        "genes": report.genes,
        "new_rules": [rule.id for rule in report.new_rules],
        "decisions": len(seconds),
        "median_seconds_to_decide": median(seconds) if seconds else None,
        "pending": report.pending,
    }


def markdown(report: WeeklyReport, picture: str) -> str:
    agents = sorted(report.by_agent.items(), key=lambda item: -item[1].total())
    effects = [(n, _code(rule), e.text) for n, (rule, e) in enumerate(report.mistakes, 1)]
    rules = [
        (_code(views.rule_text(g)), views.state_of(g), _verdict(g))
        for g in report.genes
        if views.is_in_use(g)
    ]
    decisions = [
        (_code(pattern.title), pattern.recent, _code(views.plainly(resolution.why)))
        for pattern, resolution in report.decisions[:MOST_DECISIONS]
    ]
    health = Counter(views.state_of(gene) for gene in report.genes)
    sections = {
        "Effect": _table(("Number", "Rule", "Effect"), effects) if effects else _NOT_MEASURED,
        "By agent": _table(
            ("Agent", *map(str.capitalize, KINDS)),
            ((_code(agent), *(kinds[kind] for kind in KINDS)) for agent, kinds in agents),
        ),
        "By source": _table(
            ("Source", "Events"), ((_code(name), n) for name, n in report.by_source.most_common())
        ),
        "Top patterns": _table(
            ("Pattern", "Id", "Events", "Verdict"),
            (
                (_code(p.title), p.id, n, views.plainly(f"{p.verdict}: {p.why}"))
                for p, n in report.top
            ),
        ),
        "What was acted on, and what was set aside": _table(
            ("Verdict", "Patterns", "Why"),
            (
                (views.plainly(v), n, _VERDICTS.get(v, "–"))
                for v, n in report.verdicts.most_common()
            ),
        ),
        "What became of each repeated mistake": _table(
            ("Mistake", "Seen lately", "Decision"), decisions
        ),
        "Health of the rules": f"{_tally(health) or 'No rules yet'}.",
        "Rules in use": _table(("Rule", "Status", "Effect"), rules),
        "New rules and guards": _table(
            ("Rule", "Kind", "Id"),
            ((_code(p.name), spoken(p.kind), p.id) for p in report.new_rules),
        ),
        "Decisions": f"{_waits(report)} {report.pending:,} pending.",
    }
    shows = "Each mistake before and after its rule" if report.mistakes else "Events a day"
    head = [
        f"# Weekly report, {_span(report)}",
        _lead(report),
        f"![{shows}]({picture})",
        _events(report),
    ]
    return (
        "\n\n".join([*head, *(f"## {title}\n\n{text}" for title, text in sections.items())]) + "\n"
    )


def _verdict(gene: Mapping[str, Any]) -> str:
    return Result(gene["effect"]["result"]).word if gene["effect"] else "–"


def _span(report: WeeklyReport) -> str:
    return f"{report.start.day} {report.start:%b} to {report.now.day} {report.now:%b %Y}"


def _events(report: WeeklyReport) -> str:
    kinds = sum(report.days.values(), Counter[str]())
    outcomes = views.tally_of(Counter(resolution.outcome for _, resolution in report.decisions))
    counts = f"{count(kinds.total(), 'event')}: {_tally(kinds)}." if kinds else "No events."
    return f"{counts} {outcomes}." if outcomes else counts


def _waits(report: WeeklyReport) -> str:
    if not report.waits:
        return "No decisions."
    middle, longest = timedelta(seconds=median(report.seconds_waited)), report.waits[-1]
    return (
        f"{count(len(report.waits), 'decision')}: "
        f"the median took {duration(middle)}, the longest {duration(longest)}."
    )


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {number:,}" for name, number in counts.most_common())


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    body = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return (
        "\n".join([f"| {' | '.join(head)} |", "|---" * len(head) + "|", *body]) if body else "None."
    )


def _code(text: str) -> str:
    """Someone else's words in a code span, where they can be neither a link nor HTML."""
    text = re.sub(r"\\*\|", r"\\|", shown(Theirs(text, 160))).replace("`", "'")
    return f"`{text}`" if text else "–"
