"""The weekly report: gather a week's figures, and write them as Markdown with a chart."""

from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from approval_bot.core.evidence.effect import Result
from approval_bot.core.gene import LEFT_OUT, Health
from approval_bot.core.proposal import Status
from approval_bot.core.times.schedule import DAY
from approval_bot.disk.files import write_whole
from approval_bot.features.learning import curation
from approval_bot.features.learning.effect import prevention
from approval_bot.features.learning.report import chart, effect_chart, report_views
from approval_bot.features.learning.report.report_views import WeeklyReport
from approval_bot.gateway.context import Gateway
from approval_bot.store import effects, events, patterns, proposals

MOST_PATTERNS = 10
_ORDER = (Result.NOT_WORKING, Result.WORKS, Result.HELPS, Result.TOO_EARLY)
_KINDS = {"error": "failures", "positive": "praise"}


async def gather(gateway: Gateway) -> WeeklyReport:
    """From the start of the day a week ago, so that Sunday's report leaves no hours out."""
    db, now = gateway.db, gateway.now()
    start = datetime.combine(now.date() - 7 * DAY, time(), now.tzinfo)
    rows = await events.breakdown(db, start)
    seen = Counter[str]()
    for row in rows:
        seen[row["pattern"]] += row["n"]
    found = {p.id: p for p in await patterns.several(db, [*filter(None, seen)])}

    days: dict[date, Counter[str]] = {start.date() + n * DAY: Counter() for n in range(8)}
    by_agent: dict[str, Counter[str]] = defaultdict(Counter)
    by_source = Counter[str]()
    for moment, agent, source, type_, pattern, number in rows:
        noise = pattern in found and found[pattern].noise
        kind = "set aside" if noise else _KINDS.get(type_, "corrections")
        day = datetime.fromtimestamp(moment, UTC).astimezone(now.tzinfo).date()
        days[min(day, now.date())][kind] += number
        by_agent[agent][kind] += number
        by_source[source] += number

    top = sorted((p for p in found.values() if not p.noise), key=lambda p: p.rank, reverse=True)
    resolutions = await patterns.resolutions(db)
    decided = await proposals.latest_decided(db, start, -1)
    genes = await curation.listed(gateway)
    measured = await effects.every(db)
    skills = await proposals.several(db, list(measured))
    kinds = gateway.features.kinds
    standing = [p for p in skills if p.status is Status.INSTALLED and kinds[p.kind].goes_by(p.name)]
    in_force = {g["id"] for g in genes if g["status"] in (Health.ACTIVE, Health.STALE, LEFT_OUT)}
    mistakes = [(p.name, measured[p.id]) for p in skills if p.id in in_force or p in standing]
    return WeeklyReport(
        start=start,
        now=now,
        days=days,
        by_agent=by_agent,
        by_source=by_source,
        top=[(pattern, seen[pattern.id]) for pattern in top[:MOST_PATTERNS]],
        verdicts=Counter(pattern.verdict for pattern in found.values()),
        decisions=[(p, resolutions[p.id]) for p in top if p.id in resolutions],
        genes=genes,
        prevented=await prevention.since(gateway, now - 7 * DAY),
        mistakes=sorted(mistakes, key=lambda m: (_ORDER.index(m[1].result), -m[1].seen_before)),
        new_rules=[p for p in decided if p.status is Status.INSTALLED and kinds[p.kind].lasting],
        waits=sorted(
            max(p.decided_at - p.created_at, timedelta()) for p in decided if p.decided_at
        ),
        pending=await proposals.count(db, Status.PENDING),
    )


def write(report: WeeklyReport, folder: Path) -> Path:
    path = folder / "reports" / f"WEEKLY_{report.now.date()}.md"
    picture = path.with_suffix(".png")
    # Until a rule has been measured there is no before and after to show.
    drawn = effect_chart.draw(report.mistakes) if report.mistakes else chart.draw(report.days)
    write_whole(picture, drawn)
    write_whole(path, report_views.markdown(report, picture.name).encode(errors="replace"))
    return path
