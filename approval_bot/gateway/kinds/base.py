"""The questions that the gateway asks of every kind."""

from abc import ABC, abstractmethod

from approval_bot.core.bundle import Bundle
from approval_bot.core.proposal import Draft, Install, Proposal
from approval_bot.core.target import Target
from approval_bot.gateway.context import Gateway


class Outdated(Exception):
    """What is in place is no longer what the approver's diff was made against."""


class Kind(ABC):
    label: str
    """What a card calls it, such as "Skill"."""
    from_agents = False
    """Whether a letter in the inbox may propose one."""

    def prepare(self, draft: Draft) -> Draft:
        """Check it, repair it, and fill in its name, key and summary. It runs in a thread."""
        return draft

    async def guard(self, gateway: Gateway, subject: Draft | Proposal) -> None:  # noqa: B027
        """Refuse, at intake and again at approval, what may not be changed."""

    async def current(self, gateway: Gateway, draft: Draft, target: Target) -> Bundle | None:
        """What it would replace. That is kept for the diff and for undo."""
        return None

    def destination(self, proposal: Proposal, target: Target) -> str:
        """The path that the card names, if any."""
        return ""

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        """Whether an installed one still stands, so that proposing it again changes nothing."""
        return True

    @abstractmethod
    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        """Safe to repeat. `Refused` or `OSError` goes on the card, and it is tried again."""

    async def check_undo(  # noqa: B027
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        """Refuse an undo that would destroy something."""

    @abstractmethod
    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        """Safe to repeat, and safe when `apply` never ran."""
