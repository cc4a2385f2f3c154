"""What a feature can add to the gateway. `app.py` gathers these, so the gateway imports none."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from approval_bot.core.message import Message
from approval_bot.core.naming import leading_id
from approval_bot.core.proposal import Actor, Install, Proposal
from approval_bot.core.route import Check
from approval_bot.core.target import Target
from approval_bot.disk.inbox import Letter

if TYPE_CHECKING:
    from approval_bot.capture.match import Match
    from approval_bot.core.guard import Backtest
    from approval_bot.gateway.context import Gateway
    from approval_bot.gateway.kinds.base import Kind


@dataclass(frozen=True)
class Named:
    """Something of ours that is imported at its first use: `Named("features.trials.chat:trial")`.

    Calling it calls that. The idle bot stays small, and a child process can be told what to run.
    """

    name: str

    def resolve(self) -> Any:
        return resolve_name(f"approval_bot.{self.name}")

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.resolve()(*arguments, **options)


@dataclass(frozen=True)
class Job:
    """Runs once a day, or once a week. What it returns is its line in the work log."""

    name: str
    at: time
    run: Callable[["Gateway"], Awaitable[str]]
    weekday: int | None = None
    needs: str = ""
    """The job whose results it works on. It waits for that one however long it takes."""


@dataclass(frozen=True)
class Worker:
    """Runs in the bot at its start, after every change, and every so many seconds.

    A step does one piece of work and says whether more is waiting.
    """

    name: str
    step: Callable[["Gateway"], Awaitable[bool]]
    every: float = 60
    timer_from: float | None = None
    """With this no change wakes it, only its timer, for the first time after so many seconds."""
    sooner: Callable[[], float | None] = lambda: None
    """Asked after each step: the seconds to the next, if it has a reason not to wait so long."""


@dataclass(frozen=True)
class TaskKind:
    """Long work. It is stored, runs in a child process, and goes on after a crash."""

    work: Named
    """A `runtime.work.Work`."""
    queue: str = ""
    """The tasks of a queue run one at a time. With none, a job has it done and waits for it."""
    uses_model: bool = False
    """Only then does its process get the model's key."""
    longest: timedelta | None = None


@dataclass(frozen=True)
class Edition:
    since: datetime
    sending: bool
    """False for a preview, which must change nothing."""


@dataclass(frozen=True)
class Section:
    """A few lines of the digest, with their buttons and files, or None if there is no news.

    The phone shows as many as there is room for, so the first says most. A `Fold` is left to the
    digest's file. /status shows all of a section that is about trouble.
    """

    draw: Callable[["Gateway", Edition], Awaitable[Message | None]]
    trouble: bool = False


@dataclass(frozen=True)
class Request:
    """A command from the approver: typed, tapped, or run by a reply."""

    gateway: "Gateway"
    actor: Actor
    text: str
    """What follows the command's name."""
    subject: str = ""
    """The proposal whose card was replied to or tapped."""
    place: str = ""
    tapped: bool = False
    address: str = ""
    """The message that was tapped or replied to."""

    def meant(self) -> tuple[str, str]:
        """The proposal that is meant, if one is, and the rest of the words. A typed id wins."""
        if typed := leading_id(self.text):
            return typed
        if self.subject:
            return self.subject, self.text.strip()
        first, *rest = self.text.split(maxsplit=1) or [""]
        return first.strip("`,.;:!"), "".join(rest).strip()


@dataclass(frozen=True)
class Command:
    """A one-line answer to a tap shows as a toast. With `help`, /help explains it."""

    run: Callable[[Request], Awaitable[Message | None]]
    help: str = ""
    turns_page: bool = False
    """When tapped with an argument, its answer replaces the message that held the button."""
    decides: bool = False
    """It commits together with its answer, so no crash repeats it. It may not wait for a lock."""
    is_internal: bool = False
    """Only buttons and replies run it, so /help leaves it out."""


@dataclass
class Features:
    kinds: dict[str, "Kind"] = field(default_factory=dict)
    letters: dict[str, Callable[["Gateway", Letter], Awaitable[None]]] = field(default_factory=dict)
    """By type. A letter is untrusted, and after a crash it may be handled twice."""
    recipes: dict[str, Callable[["Gateway", Sequence[str]], Awaitable[bytes]]] = field(
        default_factory=dict
    )
    """Each makes a large attachment from ids, in a child process, so that no message holds it."""
    jobs: list[Job] = field(default_factory=list)
    """Started in this order, before the digest."""
    workers: list[Worker] = field(default_factory=list)
    tasks: dict[str, TaskKind] = field(default_factory=dict)
    """Of two tasks about one proposal, /cancel and /resume mean the kind that comes first here."""
    usual_task: str = ""
    """The kind whose latest task they mean when they are given no id."""
    sections: list[Section] = field(default_factory=list)
    commands: dict[str, Command] = field(default_factory=dict)
    checks: list[Callable[["Gateway"], Awaitable[Sequence[Check]]]] = field(default_factory=list)
    api_routers: list[Named] = field(default_factory=list)
    """Further routes under /v1, for which a request needs an agent's token."""
    gene_views: list[Callable[["Gateway"], Awaitable[None]]] = field(default_factory=list)
    """Further files that are written whenever `genes.json` is."""
    on_installed: list[Callable[["Gateway", Proposal, Target, Install], Awaitable[None]]] = field(
        default_factory=list
    )
    """Run in the transaction that records an install or an undo, so they must be quick."""
    on_target_removed: list[Callable[["Gateway", Target], Awaitable[None]]] = field(
        default_factory=list
    )
    """Run in the transaction that removes it."""
    on_targets_changed: list[Callable[["Gateway", set[Path]], Awaitable[None]]] = field(
        default_factory=list
    )
    """Run after one is added, changed or removed, with the places that none uses any more."""
    on_connected: list[Callable[["Gateway"], Awaitable[None]]] = field(default_factory=list)
    """Run once a command has added all of its hosts' targets."""
    read_history: Callable[["Gateway", Callable[[float], None]], Awaitable[list[Message]]] = Named(
        "features.learning.first_reading.owing:see_through"
    )
    """Gives what new hosts' history holds, and meanwhile tells what share of it has been read."""
    on_replayed: list[Callable[["Gateway"], Awaitable[None]]] = field(default_factory=list)
    """Run once learning has read all that is new."""
    catch_up: list[Callable[["Gateway", Proposal], Awaitable[None]]] = field(default_factory=list)
    """What a command does before it shows or approves one, as no bot may be running."""
    hook_view: dict[str, Callable[["Gateway"], Awaitable[list[dict[str, Any]]]]] = field(
        default_factory=dict
    )
    """Each part of the file that hooks read, by its name."""
    backtest: Callable[["Gateway", Sequence[tuple["Match", str]]], Awaitable[list["Backtest"]]] = (
        Named("features.learning.backtesting:backtest")
    )
    """Tries matches, each within its project if it has one, on the calls that we have read."""
    ask_host: Callable[["Gateway", Target, str], Awaitable[str]] = Named(
        "features.proofs.questions:ask"
    )
    """Puts one question to the model of a target's host, and gives its reply."""
    receipt_extras: list[Callable[["Gateway", Proposal], Awaitable[dict[str, Any]]]] = field(
        default_factory=list
    )
    """Fields added to a proposal's JSON."""
    card_extras: list[Callable[["Gateway", Proposal], Awaitable[Message | None]]] = field(
        default_factory=list
    )
    """Lines and buttons added to a card. `store.proposals.touch` has it drawn again.

    A line that starts with ⚠️ or 🛑 is always in view, and others are if there is room. The lines
    of a `Fold` join the card's own fold.
    """

    @property
    def rule_kinds(self) -> list[str]:
        """For a query, which cannot ask a `Kind`."""
        return [name for name, kind in self.kinds.items() if kind.holds_rule]
