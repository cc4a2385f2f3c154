"""Something that is wrong now, and stays on record until it is mended."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Area(StrEnum):
    """What kind of thing a trouble's subject names."""

    ROUTE = "route"
    """One side of the way to the approver."""
    JOB = "job"
    WORKER = "worker"
    HOST = "host"
    """A target, whose host could not do what a visit asked of it."""
    OTHER = "other"
    """Anything else, in words that fit a sentence, such as "the inbox"."""


@dataclass(frozen=True)
class Trouble:
    area: Area
    subject: str
    cause: str
    remedy: str
    """Empty when none is known, or the cause already names it."""
    since: datetime
    """When the subject last stopped working, even if the cause has changed."""

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()

    @property
    def title(self) -> str:
        if self.area is Area.JOB:
            return f"the job {self.subject}"
        return f"the {self.subject} worker" if self.area is Area.WORKER else self.subject
