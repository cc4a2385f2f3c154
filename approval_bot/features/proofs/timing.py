"""Whether a host is due a visit, and whether that visit proves loading. It changes nothing."""

import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from approval_bot import hosts
from approval_bot.core.target import Target
from approval_bot.core.times.schedule import DAY
from approval_bot.features.proofs import orders
from approval_bot.features.proofs.agenda import Agenda
from approval_bot.store.visits import LastVisit

LOOK_EVERY = 5
LONGEST_VISIT = timedelta(minutes=20)
_BUSY_EVERY = 30
SLOWEST_NEWS = _BUSY_EVERY + LOOK_EVERY
"""Seconds for which a change in a host's files may wait before it makes a visit due."""
_HOUR = timedelta(hours=1)
_AFTER_A_CRASH = timedelta(minutes=1)


def is_still_working(last: LastVisit, now: datetime) -> bool:
    return not last.answered and _since(last.order.at, now) < LONGEST_VISIT


@dataclass(frozen=True)
class Timing:
    """Each reason for a visit or a proof is one method."""

    target: Target
    last: LastVisit
    agenda: Agenda
    now: datetime

    def visit_is_due(self) -> bool:
        return (
            self._proof_is_owed()
            or self._has_new_decisions()
            or self._last_visit_is_old()
            or self._host_has_news()
        )

    def should_prove(self) -> bool:
        return self._proof_is_owed() or self._proof_is_worth_repeating()

    def _proof_is_owed(self) -> bool:
        """One that was cut short is asked for again after a pause."""
        just_ordered = _since(self.last.order.at, self.now) < _AFTER_A_CRASH
        covered = self.last.order.installs if just_ordered else self.last.report.installs
        changed = bool(self.agenda.provable) and self.agenda.installs != covered
        return self.last.proof_requested or changed

    def _proof_is_worth_repeating(self) -> bool:
        pause = _HOUR if hosts.named(self.target.host).slow_to_prove else timedelta(0)
        age = _since(self.last.report.proved_at, self.now)
        return age >= (DAY if self.agenda.all_loaded else pause)

    def _has_new_decisions(self) -> bool:
        return self.agenda.decisions not in ("", self.last.order.decisions)

    def _last_visit_is_old(self) -> bool:
        pause = _AFTER_A_CRASH if self.last.report.crashed else _HOUR
        return _since(self.last.order.at, self.now) >= pause

    def _host_has_news(self) -> bool:
        site, ordered_at = self.target.runnable_site, self.last.order.at
        matters = not self.agenda.all_loaded or hosts.named(self.target.host).has_queue
        if site is None or ordered_at is None or not matters:
            return False
        last = ordered_at.timestamp()
        rested = time.time() - last
        # A host writes a change in several steps, so one just before the last visit still counts.
        if rested >= LOOK_EVERY and last - LOOK_EVERY < orders.changed_at(site.news) <= time.time():
            return True
        cards_open = bool(self.agenda.imported)
        return cards_open and rested >= _BUSY_EVERY and orders.changed_at(site.busy_news) > last


def _since(moment: datetime | None, now: datetime) -> timedelta:
    """Never, or a clock that has gone back, counts as long ago."""
    return now - moment if moment and moment <= now else DAY


def news_of(target: Target) -> tuple[float, float] | None:
    """When the files last changed that tell of something new in the host."""
    site = target.runnable_site
    return (orders.changed_at(site.news), orders.changed_at(site.busy_news)) if site else None
