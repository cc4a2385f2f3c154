"""The questions that the gateway and the features ask of every kind of proposal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from approval_bot.core import naming
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Draft, Install, Installed, Proposal
from approval_bot.core.target import Target
from approval_bot.core.visit import Wanted
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.views.card import Face
from approval_bot.store.proofs import Placed

Rewording = Callable[[Bundle, str], Bundle]
"""Gives the bundle with the approver's words in it, and every other file as it was."""


class Outdated(Exception):
    """What is in place is no longer what the approver's diff was made against."""


class NotYet(Exception):
    """Someone else has been asked to make the change, and has yet to. Nothing is wrong."""


class Repeat(Enum):
    """What a draft must share with an earlier proposal to be a mere repeat of it."""

    BYTES = auto()
    ESSENCE = auto()
    NIGHTLY = auto()
    """As `ESSENCE`, and any text repeats one that was just turned down."""


class Peer(NamedTuple):
    """Something installed that a draft may resemble."""

    name: str
    text: str
    id: str = ""


class LiveInstall(NamedTuple):
    """An install that nothing has replaced or retired, and what a fresh agent session gets."""

    placed: Placed
    wanted: Wanted
    left_out: bool = False


class Commit(NamedTuple):
    """What an install or an undo changes in a target that is a git repository."""

    verb: str
    folder: str = ""
    """A folder of the skills directory, or empty for the boot block."""
    bundle: str | None = None
    """The hash of what that folder then holds."""


class Kind(ABC):
    """A kind that stays with agents once it is installed. Others start from `MinorKind`."""

    lasting = True
    from_agents = False
    """Whether a letter in the inbox may propose one."""
    is_short = True
    """Whether new words replace its wording. A long one is only mended, with `old → new`."""
    heeds_project = True
    """Whether it keeps to its project on any target. Others need a target in that project."""
    holds_rule = False
    """Whether its bundle is a `Rule`, which needs room in a block and can be tried or enforced."""
    retires = ""
    """The name of the kind that this one takes out."""

    # Intake

    @abstractmethod
    def prepare(self, draft: Draft) -> Draft:
        """Check it, repair it, and fill in its name, key and summary. It runs in a thread."""

    async def check_allowed(self, gateway: Gateway, subject: Draft | Proposal) -> None:  # noqa: B027
        """Refuse, at intake and again at approval, what may not be changed."""

    def usual_targets(self, draft: Draft, targets: Sequence[Target]) -> tuple[str, ...]:
        """For a draft that names none. With none here, its project or its agent decides."""
        return ()

    def prose(self, bundle: Bundle) -> Bundle:
        """The files that agents will read or run, which are scanned for warnings."""
        return bundle

    def essence(self, bundle: Bundle) -> str:
        """A hash that is the same for bundles that mean the same."""
        return naming.essence(bundle)

    def repeat(self, draft: Draft) -> Repeat:
        return Repeat.ESSENCE

    async def current(self, gateway: Gateway, draft: Draft, target: Target) -> Bundle | None:
        """What it would replace. That is kept for the diff and for undo."""
        return None

    async def is_large(self, gateway: Gateway, name: str, target: Target) -> bool:
        """Whether `current` or `approved` would be, told without reading them."""
        return False

    async def approved(self, gateway: Gateway, draft: Draft, target: Target) -> Bundle | None:
        """The version that the approver last accepted there. Its warnings are not given again."""
        return None

    @abstractmethod
    async def peers(self, gateway: Gateway, draft: Draft, on: Sequence[Target]) -> list[Peer]:
        """The installed ones among which its look-alikes are sought."""

    # Review

    @abstractmethod
    def face(self, proposal: Proposal, *, replacing: bool) -> Face:
        """How its card presents it."""

    async def wording(self, gateway: Gateway, proposal: Proposal) -> str | None:
        """All of it as agents get it, if it is a sentence or two. JSON calls it `text`."""
        return None

    @property
    @abstractmethod
    def is_diffed(self) -> bool:
        """Whether it is shown and scanned as a change to what `current` gave."""

    @property
    @abstractmethod
    def rewording(self) -> Rewording | None:
        """None if the approver cannot reword one."""

    def destination(self, proposal: Proposal, target: Target) -> str:
        """The path that the card names, if any."""
        return ""

    def goes_by(self, name: str) -> str:
        """The name by which one is locked, retired and filed; empty if it has only an id."""
        return ""

    # Install and undo

    @abstractmethod
    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        """Safe to repeat. It is tried again after `NotYet`, and after an error, which is shown."""

    async def check_undo(  # noqa: B027
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        """Refuse an undo that would destroy something."""

    @abstractmethod
    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        """Safe to repeat, and safe when `apply` never ran."""

    async def take_over(self, gateway: Gateway, old: Proposal, new: Proposal) -> None:  # noqa: B027
        """Within the decision that approves `new` in place of `old`, ahead of the installer."""

    async def forget(self, gateway: Gateway, proposal: Proposal, target: str) -> None:  # noqa: B027
        """In place of `revert`, for a target that was removed and whose files are not ours."""

    @abstractmethod
    def commit(self, proposal: Proposal, target: Target, install: Install) -> Commit | None:
        """For the step that `install` has just taken."""

    # Once installed

    @abstractmethod
    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        """Whether an installed one still stands, so that proposing it again changes nothing."""

    @abstractmethod
    async def installed(self, gateway: Gateway) -> list[Installed]:
        """All that stand, whether or not they came through the gate."""

    @abstractmethod
    async def must_load(self, gateway: Gateway, owner: Target, reader: Target) -> list[LiveInstall]:
        """Those installed on `owner` that the agents of `reader` should get."""

    async def is_left_out(self, gateway: Gateway, proposal: Proposal) -> bool:
        """Whether an installed one does not fit a boot block."""
        return False

    @abstractmethod
    async def retirement(self, gateway: Gateway, item: Installed) -> Draft:
        """The proposal that takes one out."""


class MinorKind(Kind):
    """An act that is done once. Nothing of it is listed, compared, proved or retired."""

    lasting = False
    is_diffed = False
    rewording = None

    @property
    @abstractmethod
    def label(self) -> str:
        """What a card calls it, such as "Curriculum"."""

    def prepare(self, draft: Draft) -> Draft:
        return draft

    async def peers(self, gateway: Gateway, draft: Draft, on: Sequence[Target]) -> list[Peer]:
        return []

    def face(self, proposal: Proposal, *, replacing: bool) -> Face:
        return Face(self.label, done="Done.")

    def commit(self, proposal: Proposal, target: Target, install: Install) -> Commit | None:
        return None

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        return True

    async def installed(self, gateway: Gateway) -> list[Installed]:
        return []

    async def must_load(self, gateway: Gateway, owner: Target, reader: Target) -> list[LiveInstall]:
        return []

    async def retirement(self, gateway: Gateway, item: Installed) -> Draft:
        raise Refused("That cannot be retired.", "Undo it instead.")
