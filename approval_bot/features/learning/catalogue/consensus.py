"""What agent sessions settled on after a mistake, where that is enough to teach."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from approval_bot.features.learning import calls
from approval_bot.features.learning.catalogue.case import Case
from approval_bot.features.learning.catalogue.recovery import Recovery
from approval_bot.features.learning.lessons import usefulness
from approval_bot.text.redact import REDACTED

_SHOWN_BY_ONE_CALL = ("folder", "prefix", "bare", "located", "then", "prepared")
_STAND_INS = ("instead", "worked")
# A setting or a limit that was only customary, a scratch folder, or what may be a token.
_NO_WAY = re.compile(r"(?<!\S)(?:(?!PATH=)\w+=|(?:timeout|nice|nohup|env)\b)|/tmp/|[^\W_]{16}")


@dataclass(frozen=True)
class _Vote:
    """One recovery's value for one hole."""

    hole: str
    value: str
    name: str
    """The word that the error blamed."""
    recovery: Recovery

    @property
    def is_proof(self) -> bool:
        """Nothing else can have made the call work."""
        is_swap = self.hole == "replacement" and self.recovery.only_changed_program
        is_swap |= self.hole in ("added", "removed") and self.recovery.only_swapped_an_option
        is_renaming = self.recovery.only_renamed(self.name, self.value)
        return self.hole == "accepted" or is_swap or is_renaming

    @property
    def is_evident(self) -> bool:
        """It needs no second agent session, as with a replacement that looks like the name."""
        is_alike = fuzz.ratio(self.name, self.value) >= 60 or self.value.endswith(f":{self.name}")
        resembles = bool(self.name) and " " not in self.value and is_alike
        return self.hole in _SHOWN_BY_ONE_CALL or resembles

    def agrees_with(self, value: str) -> bool:
        """`mise x --` and `mise exec jq --` are two spellings of one prefix."""
        if self.hole == "prefix":
            return self.value.split()[0] == value.split()[0]
        return self.value == value


def settled(case: Case) -> dict[str, str]:
    """The value for each hole that most agent sessions agree on, and that is safe to teach."""
    ballots = defaultdict(list)
    for vote in _votes(case):
        ballots[vote.hole].append(vote)
    leading = {hole: _leader(votes) for hole, votes in ballots.items()}
    return {
        hole: value
        for hole, value in leading.items()
        if _is_agreed(value, ballots[hole], case) and _is_sound(hole, value, case)
    }


def usual(case: Case, uses: Sequence[Recovery]) -> dict[str, str]:
    """How agent sessions reached its subject when that worked, in a way that no failed call did."""
    ballots = defaultdict(list)
    for use in uses:
        for hole, value in use.way_to(case.subject).items():
            ballots[hole].append(_Vote(hole, value, case.subject, use))
    majority = len({use.event.session for use in uses}) // 2 + 1
    # Any way to what was missing is a remedy. A way to run a command may be only a custom.
    needed = min(majority, 2) if case.missing else max(majority, 2)
    failed = [calls.command(event.arguments) for event, _ in case.seen]
    found = {}
    for hole, votes in ballots.items():
        value = _leader(votes)
        ayes = [vote for vote in votes if vote.agrees_with(value)]
        is_new = not any(value.removesuffix(" &&") in line for line in failed)
        is_fit = is_new and not _NO_WAY.search(value) and _is_sound(hole, value, case)
        if is_fit and ayes[1:] and len(_sessions(ayes)) >= needed:
            found[hole] = value
    return found


def _votes(case: Case) -> Iterator[_Vote]:
    for recovery, found in case.recoveries:
        name = found.values.get("name", "")
        values = recovery.values(name, found.kind.then)
        guessed = _STAND_INS if _took_a_guess(name, values.get("instead", ""), recovery) else ()
        yield from (
            _Vote(h, value, name, recovery) for h, value in values.items() if h not in guessed
        )


def _sessions(votes: Sequence[_Vote]) -> set[str]:
    return {vote.recovery.event.session for vote in votes}


def _leader(votes: Sequence[_Vote]) -> str:
    def support(value: str) -> int:
        return len(_sessions([vote for vote in votes if vote.value == value]))

    return max(dict.fromkeys(vote.value for vote in votes), key=support)


def _is_agreed(value: str, votes: Sequence[_Vote], case: Case) -> bool:
    ayes = [vote for vote in votes if vote.agrees_with(value)]
    agreeing = _sessions(ayes)
    if 2 * len(agreeing) <= len(_sessions(votes)):
        return False
    if "file" in case.kind.same and len(ayes) < len(votes):
        return False  # A file that turned up in two folders is two files.
    if ayes[0].hole == "accepted" and any(r.only_dropped_an_option for r, _ in case.recoveries):
        return False  # It worked without them too.
    if any(vote.is_proof for vote in ayes):
        return True
    if ayes[0].hole in _STAND_INS and _is_rare(agreeing, case):
        return False
    return len(agreeing) > 1 or (len(case.names) == 1 and any(vote.is_evident for vote in ayes))


def _is_sound(hole: str, value: str, case: Case) -> bool:
    failed_too = hole != "bare" and value in case.names
    is_unsafe = usefulness.is_risky(value) or usefulness.lifts_a_check(value)
    return not (failed_too or is_unsafe or REDACTED in value)


def _is_rare(agreeing: set[str], case: Case) -> bool:
    """What few of the sessions that made this very mistake ran next may be another job."""
    names = {found.values.get("name") for event, found in case.seen if event.session in agreeing}
    erring = {event.session for event, found in case.seen if found.values.get("name") in names}
    return 3 * len(agreeing) < len(erring)


def _took_a_guess(name: str, value: str, recovery: Recovery) -> bool:
    """A tool suggests what is spelled alike, which need not do the same: `typecheck`, `check`."""
    if not value or recovery.only_renamed(name, value):
        return False
    is_respelling = fuzz.ratio(name, value) >= 80 or value.endswith((f":{name}", f"/{name}"))
    hint = rf"(?i)(?:mean|similar)[^\n]*\n?.*{re.escape(value)}"
    return not is_respelling and bool(re.search(hint, recovery.event.signal))
