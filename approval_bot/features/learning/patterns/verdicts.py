"""Count a pattern's occurrences, and decide whether it is a habit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from approval_bot.core.evidence.event import Event
from approval_bot.core.evidence.pattern import (
    HABIT,
    QUIET,
    TOO_FEW,
    Pattern,
    Sighting,
    Tally,
    Thresholds,
)
from approval_bot.core.wording import count
from approval_bot.features.learning.patterns.noise import WHY, Noise

NO_LONGER_ORDINARY: dict[str, int] = {Noise.CHECK: 3, Noise.ROUTINE: 3, Noise.LOOKING: 5}
"""Agent sessions that must make the very same slip. A guess at a path costs the least."""


def occurrences(sightings: Iterable[Sighting], burst: timedelta) -> Iterator[Sighting]:
    """The first sighting of each burst, given sightings in time order.

    A sighting that names no session may belong to any of its agent's, as when an agent logs a
    failure that a hook has just recorded.
    """
    latest: dict[tuple[str, str | None], datetime] = {}
    for seen in sightings:
        related = (seen.session, "") if seen.session else (None,)
        before = (latest.get((seen.agent, session)) for session in related)
        if not any(at and seen.at - at < burst for at in before):
            yield seen
        latest[seen.agent, seen.session] = latest[seen.agent, None] = seen.at


def tally(sightings: Sequence[Sighting], burst: timedelta) -> Tally:
    named = {(seen.agent, seen.session) for seen in sightings if seen.session}
    # Two agents cannot have shared a session, even if neither names one.
    unnamed = {seen.agent for seen in sightings} - {agent for agent, _ in named}
    return Tally(
        count=sum(seen.heat for seen in occurrences(sightings, burst)),
        sessions=len({session for _, session in named}) + len(unnamed),
        days=len({seen.at.date() for seen in sightings}),
    )


def sessions_or_days(every: Iterable[Sighting | Event]) -> int:
    """Where an agent logs its failures and names no session, each day stands for one."""
    return len({seen.session or seen.at.date() for seen in every})


def judge(
    patterns: Iterable[tuple[Pattern, Sequence[Sighting]]],
    ordinary: Mapping[str, str],
    limits: Thresholds,
    now: datetime,
) -> Iterator[Pattern]:
    """Each pattern with its counts and its verdict. `ordinary` ones are noise while rare."""
    # Differently worded failures with a fix each are one recurring thing if their category says so.
    kin: dict[tuple[str, str], list[tuple[Pattern, list[Sighting]]]] = defaultdict(list)
    for pattern, sightings in patterns:
        recent = [seen for seen in sightings if seen.at > now - limits.window]
        judged = _judged(
            _weighed(pattern, ordinary.get(pattern.id, ""), sightings), sightings, recent, limits
        )
        if judged.category and not judged.noise and any(seen.hinted for seen in recent):
            kin[judged.category, judged.type].append((judged, recent))
        else:
            yield judged
    for (_, type_), members in kin.items():
        together = tally(sorted(seen for _, recent in members for seen in recent), limits.burst)
        for pattern, _ in members:
            if pattern.verdict == TOO_FEW and limits.met(type_, together):
                why = f"its category came up {together}"
                yield replace(pattern, verdict=HABIT, why=why)
            else:
                yield pattern


def _weighed(pattern: Pattern, noise: str, sightings: Sequence[Sighting]) -> Pattern:
    """Ordinary work is `noise` until enough sessions meet it, or someone writes its lesson down."""
    if not noise:
        return pattern
    is_rare = sessions_or_days(sightings) < NO_LONGER_ORDINARY[noise]
    return replace(pattern, noise=noise * (is_rare and not any(seen.hinted for seen in sightings)))


def _judged(
    pattern: Pattern, sightings: Sequence[Sighting], recent: Sequence[Sighting], limits: Thresholds
) -> Pattern:
    total = tally(sightings, limits.burst)
    lately = total if len(recent) == len(sightings) else tally(recent, limits.burst)
    window = f"the last {count(limits.window.days, 'day')}"
    if pattern.noise:
        verdict, why = pattern.noise, WHY.get(pattern.noise, "it was set aside")
    elif not recent:
        verdict, why = QUIET, f"not seen in {window}"
    elif limits.met(pattern.type, lately):
        verdict, why = HABIT, f"{lately} in {window}"
    else:
        verdict = TOO_FEW
        why = f"{lately} in {window}; a signal needs {_needed(limits, pattern.type)}"
    return replace(
        pattern,
        first_seen=sightings[0].at if sightings else pattern.first_seen,
        last_seen=sightings[-1].at if sightings else pattern.last_seen,
        agents=tuple(sorted({seen.agent for seen in sightings})),
        total=total,
        recent=lately,
        verdict=verdict,
        why=why,
    )


def _needed(limits: Thresholds, type_: str) -> str:
    if type_ == "error":
        return f"{count(limits.sessions, 'session')} or {count(limits.failures, 'occurrence')}"
    return count(limits.feedback, "occurrence")
