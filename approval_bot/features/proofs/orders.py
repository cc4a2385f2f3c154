"""What the gateway asks of a host worker, and what comes back through the inbox."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.core.visit import HostCheck, Memory, Tried, Turn, Wanted
from approval_bot.hosts.driver import Proof, Waiting

REPORT = "host-report"
IMPORT = "host-proposal"
ANSWER = "host-answer"
QUESTION = ".question"
"""Ends the name of an order with a question, which a released worker then passes over."""
LONGEST_REPLY = 100_000

T = TypeVar("T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Closing:
    """A decision to hand back."""

    waiting: Waiting
    reason: str


@dataclass(frozen=True)
class Order:
    """A worker always lists the host's queue and makes its checks too."""

    id: str
    target: str
    host: str
    agent: str
    site: Site | None = None
    """None when the worker runs under the agent's account, and finds the host itself."""
    known: tuple[str, ...] = ()
    prove: tuple[Wanted, ...] = ()
    close: tuple[Closing, ...] = ()
    remember: Mapping[str, Memory] = field(default_factory=dict)
    turns: tuple[Turn, ...] = ()
    question: str = ""
    """For the host's model. An order that has one asks for nothing else."""


@dataclass(frozen=True)
class Proved:
    proposal: str
    since: datetime
    proof: Proof


@dataclass
class Report:
    order: str
    target: str
    proved: list[Proved] = field(default_factory=list)
    tried: list[Tried] = field(default_factory=list)
    queue: list[str] | None = None
    """The fingerprint of all that still waits in the host. None if it could not be read."""
    problems: list[str] = field(default_factory=list)
    remembered: list[str] = field(default_factory=list)
    links: list[HostCheck] = field(default_factory=list)
    """The checks, under the name that reports have always given them."""
    tokens: list[str] = field(default_factory=list)
    """Hashes of the host's Telegram tokens."""
    untested: list[str] = field(default_factory=list)
    """What we read in the host though it is of a version that no test has met."""
    crashed: bool = False


def fingerprint(waiting: Waiting) -> str:
    return digest(json.dumps(sorted(waiting.records.items())))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def dump(value: object) -> Any:
    return _adapter(type(value)).dump_python(value, mode="json")


def load(kind: type[T], fields: object) -> T:
    try:
        value: T = _adapter(kind).validate_python(fields)
    except ValidationError:
        raise Refused(
            f"It is not a {kind.__name__.lower()} that this release reads.",
            "Run the same release of approval-bot for the bot and the host worker.",
        ) from None
    return value


def worker_line(mode: Literal["once", "watch"], home: Path, inbox: Path) -> list[str]:
    """The worker inherits nothing, so it is told where this copy of the program is."""
    start = f"import sys; sys.path[:] = {sys.path!r}; from {__package__} import worker"
    return [
        sys.executable,
        "-I",
        "-c",
        f"{start}; worker.{mode}(*sys.argv[1:])",
        f"{home}",
        f"{inbox}",
    ]


def changed_at(paths: Iterable[Path]) -> float:
    times = [0.0]
    for path in paths:
        with suppress(OSError):
            times.append(path.stat().st_mtime)
    return max(times)
