"""What we say to a person, apart from how a chat or a terminal shows it.

A plain `str` is always our own wording. Whatever an agent, a file or a user wrote goes in `Theirs`,
`Quote` or `Excerpt`, which are shown so that they cannot be tapped or mistaken for us.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from approval_bot.core.wording import count


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class Theirs:
    """Someone else's words within a line, clipped to `limit` characters."""

    text: str
    limit: int = 200
    code: bool = False
    """True for a command or a path, which is all shown in code style."""


@dataclass(frozen=True)
class Quote:
    """Someone else's sentences as a block in ordinary type, clipped to `limit` characters."""

    text: str
    limit: int = 700


@dataclass(frozen=True)
class Excerpt:
    """Someone else's code as a block. It is the first thing cut when a message is too long."""

    text: str
    language: str = ""


@dataclass(frozen=True)
class Link:
    """A command of ours within a line, such as `show k7m2xq`. A route makes it easy to run."""

    command: str


@dataclass(frozen=True)
class Fold:
    """Details that a chat opens at a tap. A terminal or a file shows them open."""

    title: str
    lines: tuple["Line", ...]


Span = str | Bold | Theirs | Link
Line = str | Bold | Quote | Excerpt | Fold | tuple[Span, ...]


@dataclass(frozen=True)
class Button:
    """Tapping it runs `command`, which reads like a chat command: `approve k7m2xq`."""

    label: str
    command: str
    style: Literal["success", "danger", "primary"] | None = None


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    picture: bool = False
    path: str = ""
    """Where a large review file lies. Its `data` is then empty."""
    bundle: str = ""
    """The hash of large stored files, which are packed under `name` only when they are sent."""
    recipe: str = ""
    """For a large file that is made only when it is sent: one of `Features.recipes`, then ids."""


@dataclass(frozen=True)
class Message:
    lines: tuple[Line, ...]
    buttons: tuple[tuple[Button, ...], ...] = ()
    attachments: tuple[Attachment, ...] = ()
    silent: bool = False
    on_reply: str = ""
    """A command that is run with the text of any reply to this message appended."""


def links(subject: str, *commands: str, between: str = " · ") -> tuple[Span, ...]:
    """A row of commands about one thing."""
    return tuple(span for name in commands for span in (between, Link(f"{name} {subject}")))[1:]


def folded(title: str, lines: Iterable[Line]) -> list[Line]:
    """A fold, unless there is nothing to put in it."""
    inside = tuple(lines)
    return [Fold(title, inside)] if inside else []


def say(*spans: Span, silent: bool = False) -> Message:
    """A message of one line."""
    return Message((spans,), silent=silent)


def and_more(left_out: int, where: str | Link = "", *, noun: str = "") -> list[Line]:
    """The line that ends a list which was cut short, if it was. `where` shows the rest."""
    if left_out <= 0:
        return []
    more = count(left_out, f"more {noun}") if noun else f"{left_out:,} more"
    return [(f"…and {more}: ", where) if where else f"…and {more}"]
