"""The failures that are one mistake, and what speaks against teaching it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from approval_bot.core.evidence.event import Event
from approval_bot.core.guard import Success
from approval_bot.core.review.words import holds
from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue.diagnosis import Diagnosis, diagnose
from approval_bot.features.learning.catalogue.failure_class import FailureClass
from approval_bot.features.learning.catalogue.recovery import Recovery

_PLACE_IN_CODE = re.compile(r"\S+\.\w+(?::\d+:\d+:? |\(\d+,\d+\): )")


@dataclass(frozen=True)
class Case:
    """The events of a habit that the catalogue knows, all of one class."""

    kind: FailureClass
    seen: Sequence[tuple[Event, Diagnosis]]

    @property
    def names(self) -> set[str | None]:
        """The words that its errors blamed."""
        return {found.values.get("name") for _, found in self.seen}

    @cached_property
    def typical(self) -> tuple[Event, Diagnosis]:
        """The latest failure of the command that failed most often."""
        commands = Counter(found.values.get("command") for _, found in self.seen)
        return max(self.seen, key=lambda each: commands[each[1].values.get("command")])

    @cached_property
    def missing(self) -> str:
        """The program or module that the calls named and did not find, if that was the error."""
        event, found = self.typical
        thing = found.values.get(self.kind.absent or "name", "")
        return thing if thing[:1].isalpha() and holds(calls.command(event.arguments), thing) else ""

    @cached_property
    def subject(self) -> str:
        """What the calls were after. Empty if they have no telling name."""
        if not (blamed := self.typical[1].blamed):
            return ""
        return self.missing or ("" if blamed.does_anything else blamed.command)

    def as_recovery(self, success: Success) -> Recovery:
        """A call that worked at any time, taken as an answer to the typical failure."""
        event, found = self.typical
        there = replace(event, at=success.at, session=success.session, inserted=())
        return Recovery(there, success.call, found.blamed)

    def is_done_by(self, recovery: Recovery) -> bool:
        """It reached the subject, and with the option that was refused, if one was."""
        name = self.typical[1].values.get("name", "")
        parts = recovery.used(self.subject) if self.subject else []
        return any(not name.startswith("-") or name in part.words for part in parts)

    @property
    def recoveries(self) -> list[tuple[Recovery, Diagnosis]]:
        return [(Recovery(e, e.fix, found.blamed), found) for e, found in self.seen if e.fix]

    @property
    def is_contradicted(self) -> bool:
        """In most agent sessions the same call then worked, so the error was no lasting fact."""
        retried = {r.event.session for r, _ in self.recoveries if self._repeats_the_call(r)}
        return 2 * len(retried) > len({event.session for event, _ in self.seen})

    @property
    def absence_is_in_doubt(self) -> bool:
        """What was missing ran later, or the calls themselves chose where to look for it."""
        if not (hole := self.kind.absent):
            return False
        chosen = (each for _, found in self.seen if found.blamed for each in found.blamed.variables)
        return any("PATH=" in each for each in chosen) or any(
            recovery.used(found.values[hole])
            for recovery, found in self.recoveries
            if hole in found.values
        )

    @property
    def is_one_finding(self) -> bool:
        """A checker reported the very same place each time, so nobody wrote it anew."""
        first, *others = {found.line for _, found in self.seen}
        return not others and len(self.seen) > 1 and bool(_PLACE_IN_CODE.match(first))

    @property
    def repeats_a_name(self) -> bool:
        """Two agent sessions tried the very same wrong word or path."""
        tries = {
            (event.session, name)
            for event, found in self.seen
            if (name := found.values.get("name") or found.values.get("path"))
        }
        return len(tries) > len({name for _, name in tries})

    @property
    def subjects(self) -> list[str]:
        """What tells this mistake from others that fail in the same words."""
        values = self.seen[0][1].values
        # An MCP tool is known by the last part of its name.
        return [values[hole].rpartition("__")[2] for hole in self.kind.same if hole in values]

    def _repeats_the_call(self, recovery: Recovery) -> bool:
        if recovery.shows("approval") or recovery.shows("moving"):
            return False
        old, new = recovery.blamed, recovery.counterpart
        if self.kind.refusal and "command" in self.kind.same and old and new:
            # Where the user's word lifts a denial, only a changed call speaks against it.
            return old.command == new.command and not (self.kind.setup and old == new)
        if self.kind.refusal and not self.kind.can_lapse and recovery.took_a_step:
            return False  # The step may be what was asked for, as when a hook wants a branch.
        return recovery.changed_nothing and not self.kind.setup


def case_of(events: Sequence[Event]) -> Case | None:
    """The class that at least half of them are of."""
    by_class = defaultdict(list)
    for event in events:
        if found := diagnose(event):
            by_class[found.kind.whole].append((event, found))
    cases = (Case(kind, seen) for kind, seen in by_class.items() if 2 * len(seen) >= len(events))
    return next(cases, None)
