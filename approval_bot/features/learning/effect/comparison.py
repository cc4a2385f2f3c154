"""Did the mistake stop? Agent sessions before a rule, against those that had it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from approval_bot.core.evidence.chance import SIGNIFICANCE, chance_of_so_few
from approval_bot.core.evidence.effect import Result, Share
from approval_bot.core.evidence.pattern import Sighting, Tally, Thresholds
from approval_bot.core.wording import count
from approval_bot.features.learning.patterns.verdicts import tally


@dataclass(frozen=True)
class Effect:
    result: Result
    before: Share
    after: Share
    seen_before: int
    recurrences: Tally
    rated: bool
    """Whether sessions without the failure are on record, so that the shares are rates."""

    def __str__(self) -> str:
        if not self.rated:
            seen = f"{count(self.seen_before, 'time')} before, {self.recurrences.count} since"
            return f"{self.result}: {seen}; no transcripts to count sessions by"
        before = f"{self.before.failed} of {count(self.before.sessions, 'session')}"
        return (
            f"{self.result}: {before} before, {self.after.failed} of {self.after.sessions} with it"
        )


def measure(
    type_: str,
    sightings: Sequence[Sighting],
    users: set[str],
    had_it: Mapping[str, bool],
    installed: datetime,
    limits: Thresholds,
    now: datetime,
    baseline: tuple[Share, int] | None = None,
) -> Effect:
    """`users` are the sessions that used the tool, from one window before the install onwards.

    `had_it` covers the sessions that began after the install. One that began before did not have
    the rule, however late it failed. A `baseline` stands in for events that are no longer kept.
    """
    earlier, later = [], []
    for seen in sightings:
        if had_it.get(seen.session) if seen.session else seen.at > installed:
            later.append(seen)
        elif seen.session not in had_it and seen.at > installed - limits.window:
            earlier.append(seen)
    before, seen_before = baseline or (
        _share(earlier, users - had_it.keys()),
        tally(earlier, limits.burst).count,
    )
    after = _share(later, {session for session in users if had_it.get(session)})
    rated = bool(users) and before.failed > 0
    luck = chance_of_so_few(after.failed, after.sessions, before.failed, before.sessions)
    fell = rated and luck < SIGNIFICANCE
    # Failures that name no session are in neither share, so a fall says nothing about them.
    lately = [s for s in later if s.at > now - limits.window and not (fell and s.session)]
    if limits.met(type_, tally(lately, limits.burst)):
        result = Result.NOT_WORKING
    elif fell:
        result = Result.HELPS if later else Result.WORKS
    else:
        result = Result.TOO_EARLY
    return Effect(result, before, after, seen_before, tally(later, limits.burst), rated)


def _share(sightings: Sequence[Sighting], users: set[str]) -> Share:
    failed = {seen.session for seen in sightings if seen.session}
    return Share(len(failed), len(users | failed))
