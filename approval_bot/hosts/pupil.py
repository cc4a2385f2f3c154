"""What training needs of a host: a conversation with one of its agents."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from approval_bot.core.errors import Refused


class HostError(Refused):
    """The host gave no answer, which says nothing about the agent."""


class NoAnswer(HostError):
    """The host works, but this turn ran out of time or ended without a word."""


@dataclass(frozen=True)
class Turn:
    text: str
    workspace: str


@dataclass
class Pupil(ABC):
    """Talks in the agent session `session`, or with a `recipient` in that person's conversation."""

    command: Sequence[str]
    environment: Mapping[str, str]
    """All that the host's code gets to see of ours."""
    agent: str
    session: str
    recipient: str
    timeout: int

    @abstractmethod
    async def say(self, message: str) -> Turn:
        """The agent remembers the earlier turns."""
