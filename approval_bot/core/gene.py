"""A gene: a short dated rule, as it is reviewed and as it lives once installed."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.talk.mending import ARROW
from approval_bot.core.times.clock import stamp
from approval_bot.text.scrub import well_formed

MAIN = "rule.txt"
TRIALS = "trials.json"
LEFT_OUT = "left-out"
MAX_CHARACTERS = 700
MAX_TRIALS_BYTES = 200_000
_MAX_BYTES = 10 * MAX_CHARACTERS

_LABEL = re.compile(r"^[ \t]*(when|do|check)[ \t]*:", re.IGNORECASE | re.MULTILINE)
_OWN_OPENING = ("when", "if", "before", "after", "while", "always", "on", "in", "когда", "если")


@dataclass(frozen=True)
class Rule:
    when: str
    """Empty in a rule that is one sentence."""
    do: str
    check: str = ""

    @classmethod
    def of(cls, when: str, do: str, check: str = "") -> "Rule":
        """A checked rule with a condition, each part on one line."""
        if not when.strip() or not do.strip():
            raise Refused("A rule needs a condition and an action.", "Give both --when and --do.")
        return cls._checked(when, do, check)

    @classmethod
    def sentence(cls, text: str) -> "Rule":
        """A checked rule with no condition. Its text is this one, as written."""
        return cls._checked("", text)

    @classmethod
    def typed(cls, text: str) -> "Rule":
        """A sentence as written, unless it has a `Do:` line and nothing before its labels."""
        parts = _labelled(text)
        return cls._checked(**parts) if "do" in parts and _LABEL.match(text) else cls.sentence(text)

    @classmethod
    def _checked(cls, when: str = "", do: str = "", check: str = "") -> "Rule":
        rule = cls(*(" ".join(part.split()) for part in (when, do, check)))
        whole = " ".join((rule.when, rule.do, rule.check))
        if not rule.do:
            raise Refused("The rule does not say what to do.", "Add a line that starts with Do:")
        if len(whole) > MAX_CHARACTERS:
            raise _too_long()
        if "<!--" in whole:
            raise Refused("The rule holds <!--, which hides what follows it.", "Leave that out.")
        if whole != well_formed(whole):
            raise Refused("The rule is not UTF-8 text.", "Retype it.")
        return rule

    @classmethod
    def read(cls, bundle: Bundle) -> "Rule":
        main = bundle.get(MAIN)
        if main and len(main.data) > _MAX_BYTES:
            raise _too_long()
        return cls._checked(**_labelled(main.text or "" if main else ""))

    @property
    def file(self) -> File:
        parts = {"When": self.when, "Do": self.do, "Check": self.check}
        lines = [f"{label}: {part}\n" for label, part in parts.items() if part]
        return File(MAIN, "".join(lines).encode())

    def bundle(self, trials: bytes | None = None) -> Bundle:
        return Bundle.of([self.file] if trials is None else [self.file, File(TRIALS, trials)])

    def reworded(self, text: str) -> "Rule":
        """Takes `When:`, `Do:` and `Check:` lines, or `condition → action`, or a new action."""
        when, *do = (side.strip() for side in ARROW.split(text, maxsplit=1))
        old_words = rf"(?<!\w){re.escape(when)}(?!\w)"
        if do and not self.when and len(re.findall(old_words, self.do)) == 1:
            # With no condition to replace, the arrow mends words of the sentence.
            return replace(self, do=Rule.sentence(do[0].join(re.split(old_words, self.do))).do)
        parts = _labelled(text) or ({"when": when, "do": do[0]} if do else {"do": text})
        changed = replace(self, **parts)
        return Rule._checked(changed.when, changed.do, changed.check)

    @property
    def text(self) -> str:
        """The condition and the action as one sentence."""
        if not self.when:
            return self.do
        when = self.when if self.when.split()[0].lower() in _OWN_OPENING else f"when {self.when}"
        return f"{when[0].upper()}{when[1:].rstrip('.:,')}: {self.do}"

    @property
    def with_check(self) -> str:
        """As an agent reads it."""
        return f"{self.text} (Check: {self.check})" if self.check else self.text

    @property
    def key(self) -> str:
        words = self.text.casefold().rstrip(".!")
        return "gene:" + hashlib.sha256(words.encode()).hexdigest()[:16]


def accept(bundle: Bundle) -> Rule:
    """Check a proposed gene and its trial cases."""
    rule, trials = Rule.read(bundle), bundle.get(TRIALS)
    if trials is None:
        return rule
    if len(trials.data) > MAX_TRIALS_BYTES:
        raise Refused(f"The trial cases are over {MAX_TRIALS_BYTES:,} bytes.", "Keep fewer.")
    from approval_bot.core.evidence.trial_cases import (
        read_cases,  # It needs pydantic; few genes have any.
    )

    read_cases(trials.data)
    return rule


def is_rewording(text: str) -> bool:
    """Whether its form alone shows that these words are a new wording."""
    return bool(_LABEL.match(text) or ARROW.search(text))


def _too_long() -> Refused:
    return Refused(
        f"The rule is longer than {MAX_CHARACTERS} characters.",
        "Shorten it, or propose it as a skill.",
    )


def _labelled(text: str) -> dict[str, str]:
    """Each part runs to the next label, so it may take several lines."""
    _, *found = _LABEL.split(text)
    return dict(zip(map(str.lower, found[::2]), found[1::2], strict=True))


class Health(StrEnum):
    ACTIVE = "active"
    STALE = "stale"
    RESOLVED = "resolved"
    WONT_FIX = "wont-fix"
    DISABLED = "disabled"
    DELETED = "deleted"


@dataclass(frozen=True)
class Gene:
    """An installed rule. Its id is its proposal's."""

    id: str
    key: str
    rule: Rule
    status: Health
    type: str
    origin: str
    context: str
    project: str
    agents: tuple[str, ...]
    targets: tuple[str, ...]
    occurrences: int
    last_seen: datetime
    promoted_at: datetime
    resolved_at: datetime | None
    imported_id: str
    by_approver: bool = False
    """The approver wrote it or reworded it."""
    left_out: bool = False
    """It is in force, but no agent has room for it. Only `Room.marked` knows."""
    first_promoted_at: datetime | None = None
    """By Feedback Learning, if it was imported."""
    expires: datetime | None = None

    @property
    def dated(self) -> datetime:
        return self.first_promoted_at or self.promoted_at

    @property
    def in_force(self) -> bool:
        return self.status in (Health.ACTIVE, Health.STALE)

    def as_json(self) -> dict[str, Any]:
        """Feedback Learning's schema, with the check, the project and our mark."""
        return {
            "id": self.id,
            "status": LEFT_OUT if self.left_out else self.status.value,
            "origin": self.origin,
            "type": self.type,
            "condition": self.rule.when,
            "action": self.rule.do,
            "check": self.rule.check,
            "context": self.context,
            "project": self.project or None,
            "agents": list(self.agents),
            "occurrences": self.occurrences,
            "last_seen": stamp(self.last_seen),
            "promoted_at": stamp(self.dated),
            "resolved_at": self.resolved_at and stamp(self.resolved_at),
            "expires": self.expires and stamp(self.expires),
            "active": self.in_force and not self.left_out,
            "proposal": self.id,
        }
