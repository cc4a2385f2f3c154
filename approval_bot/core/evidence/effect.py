"""What was measured of a rule's effect."""

from dataclasses import dataclass
from enum import StrEnum


class Result(StrEnum):
    TOO_EARLY = "too early"
    WORKS = "works"
    HELPS = "helps"
    NOT_WORKING = "not working"


@dataclass(frozen=True)
class Share:
    failed: int
    sessions: int


@dataclass(frozen=True)
class Measurement:
    """Its fields are those of `effect` in the JSON of a gene."""

    result: Result
    text: str
    before: Share
    after: Share
    seen_before: int
    seen_since: int
