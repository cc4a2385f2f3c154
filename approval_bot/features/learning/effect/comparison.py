"""Did the mistake stop? Agent sessions before a rule, against those that had it."""

from collections.abc import Sequence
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
    looks_rarer: bool
    agents: tuple[str, ...]
    """Those that made the mistake with the rule."""
    stopped: int = 0
    """Calls that its guard stopped, so that the rule's words may not be what helped."""

    @property
    def counts(self) -> str:
        guard = f"; its guard stopped {count(self.stopped, 'call')}" * bool(self.stopped)
        return self._shares + guard

    @property
    def _shares(self) -> str:
        times = count(self.seen_before, "time")
        if not self.rated:
            since = self.recurrences.count
            return f"{times} before, {since} since; no transcripts to count sessions by"
        before = f"{self.before.failed} of {count(self.before.sessions, 'session')}"
        return f"{times} in {before} before, {self.after.failed} of {self.after.sessions} with it"

    def __str__(self) -> str:
        is_unsure = self.result is Result.TOO_EARLY and self.looks_rarer
        return f"{'rarer, too early to be sure' if is_unsure else self.result.word}: {self.counts}"


@dataclass(frozen=True)
class Before:
    """The mistake as the rule's card counted it."""

    share: Share
    times: int
    is_rated: bool

    @classmethod
    def of(cls, sightings: Sequence[Sighting], users: set[str], limits: Thresholds) -> "Before":
        return cls(_share(sightings, users), tally(sightings, limits.burst).count, bool(users))


def measure(
    type_: str,
    before: Before,
    later: Sequence[Sighting],
    users: set[str],
    installed: datetime,
    limits: Thresholds,
    now: datetime,
) -> Effect:
    """`later` are the mistakes made with the rule, and `users` the sessions that had the chance."""
    earlier, after = before.share, _share(later, users)
    # With no sign of any session that went well, every share would be "all of them".
    rated = earlier.failed > 0 and (before.is_rated or bool(users))
    luck = chance_of_so_few(after.failed, after.sessions, earlier.failed, earlier.sessions)
    lately = [seen for seen in later if seen.at > now - limits.window]
    fewer_sessions = rated and after.sessions > 0 and after.rate < earlier.rate
    if fewer_sessions:
        # Failures that name no session are in neither share, so a fall says nothing about them.
        lately = [seen for seen in lately if not seen.session]
    recent = tally(lately, limits.burst)
    expected = before.times * min(1, (now - installed) / limits.window)
    fewer_a_day = recent.count < expected and not (rated and any(s.session for s in lately))
    if limits.met(type_, recent) and not fewer_a_day:
        result = Result.NOT_WORKING
    elif fewer_sessions and luck < SIGNIFICANCE:
        result = Result.HELPS if later else Result.WORKS
    else:
        result = Result.TOO_EARLY
    rarer = bool(later) and (fewer_sessions if rated and after.failed else fewer_a_day)
    since, agents = tally(later, limits.burst), tuple(sorted({seen.agent for seen in later}))
    return Effect(result, earlier, after, before.times, since, rated, rarer, agents)


def _share(sightings: Sequence[Sighting], users: set[str]) -> Share:
    failed = {seen.session for seen in sightings if seen.session}
    return Share(len(failed), len(users | failed))
