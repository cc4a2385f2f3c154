"""Declaring a command, printing and asking. It is light enough for an agent's turn."""

import argparse
import json
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from approval_bot.core.errors import Refused
from approval_bot.core.message import Line, Message, say
from approval_bot.core.review.visible import visible
from approval_bot.gateway.views.shell import for_shell
from approval_bot.gateway.views.text import lists_named

if TYPE_CHECKING:
    from approval_bot.config import Settings

    Subparsers = argparse._SubParsersAction[argparse.ArgumentParser]

Arguments = argparse.Namespace
Run = Callable[[Arguments, "Settings"], Awaitable[int | None]] | Callable[[Arguments], int | None]
"""An asynchronous command is given the settings. A plain one loads only what it needs."""


@dataclass
class Commands:
    subparsers: "Subparsers"
    listed: dict[str, str] = field(default_factory=dict)

    def add(
        self, name: str, run: Run | None, about: str, *, reports: bool = False, asks: bool = False
    ) -> argparse.ArgumentParser:
        """One that `reports` takes --json, and one that `asks` takes --yes."""
        self.listed[name] = about
        parser = self.subparsers.add_parser(
            name,
            description=f"{about[0].upper()}{about[1:]}.",
            allow_abbrev=False,  # A short form that works today would break with a new flag.
        )
        parser.set_defaults(run=run)
        parser.add_argument(
            "--env-file", default=argparse.SUPPRESS, metavar="FILE", help="read settings from it"
        )
        if reports:
            parser.add_argument("--json", action="store_true", help="print JSON")
        if asks:
            parser.add_argument("--yes", "-y", action="store_true", help="skip the question")
        return parser


def tell(*lines: Line) -> None:
    """On standard error, which keeps JSON clean."""
    print(for_shell(Message(lines)), file=sys.stderr, flush=True)


def warn(text: str) -> None:
    print(f"approval-bot: {visible(text)}", file=sys.stderr)


def refuse(refusal: Refused) -> None:
    warn(for_shell(say(str(refusal), *lists_named(refusal.remedy))))


def emit(arguments: Arguments, data: Any, text: Message | str) -> None:
    if getattr(arguments, "json", False):
        print(json.dumps(data, indent=2))
    else:
        print(for_shell(text) if isinstance(text, Message) else text)


def ask(arguments: Arguments, question: str) -> None:
    """Returns only on a yes. It asks on standard error, which keeps JSON clean."""
    if arguments.yes:
        return
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    if answer.strip().lower() not in ("y", "yes"):
        remedy = "" if answer else "There was no one to ask: add --yes."
        raise Refused("Nothing was changed.", remedy)
