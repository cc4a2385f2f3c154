"""What was measured of a rule's effect."""

from dataclasses import dataclass
from enum import StrEnum


class Result(StrEnum):
    """As JSON has always spelled it. People read the `word`."""

    TOO_EARLY = "too early"
    WORKS = "works"
    HELPS = "helps"
    NOT_WORKING = "not working"

    @property
    def word(self) -> str:
        return {Result.WORKS: "stopped", Result.HELPS: "rarer"}.get(self, self.value)


@dataclass(frozen=True)
class Share:
    failed: int
    sessions: int

    @property
    def rate(self) -> float:
        return self.failed / self.sessions if self.sessions else 0


@dataclass(frozen=True)
class Measurement:
    """Its fields are those of `effect` in the JSON of a gene."""

    result: Result
    text: str
    before: Share
    after: Share
    seen_before: int
    seen_since: int

    @property
    def verdict(self) -> str:
        """The words with which its text opens."""
        return self.text.partition(":")[0]
