"""The way to the approver, and how it can fail."""

from dataclasses import dataclass
from typing import Protocol

from approval_bot.core.errors import Refused
from approval_bot.core.message import Attachment, Message


class RouteDown(Refused):
    """Nothing gets through. A `passing` cause, such as the network, usually mends itself."""

    def __init__(self, cause: str, remedy: str, passing: bool = False) -> None:
        super().__init__(cause, remedy)
        self.passing = passing


class TooFast(Exception):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"wait {seconds:g} s")
        self.seconds = seconds


class Undeliverable(Exception):
    """The route works, but not for this message: it was deleted, say, or its form is refused."""


class Route(Protocol):
    """Each call may raise `RouteDown`, `TooFast` or `Undeliverable`."""

    @property
    def name(self) -> str:
        """Where messages land. When it changes, pending proposals get their cards again."""

    async def check(self) -> None:
        """Raise `RouteDown` unless the approver seems reachable. It sends nothing."""

    async def ready(self) -> None:
        """Wait until the rate limit allows the next message, edit or attachment."""

    async def send(self, message: Message, place: str) -> str:
        """Send all but the attachments, to the usual place if none is given. Gives an address."""

    async def edit(self, address: str, message: Message) -> None: ...

    async def attach(self, address: str, attachment: Attachment) -> None:
        """Send a file, without sound, beside the message at `address`."""


@dataclass(frozen=True)
class Check:
    """One line of `doctor`."""

    check: str
    ok: bool
    cause: str = ""
    remedy: str = ""

    @classmethod
    def failed(cls, check: str, refusal: Refused) -> "Check":
        return cls(check, False, refusal.cause, refusal.remedy)
