"""What all commands share: declaring one, opening the gateway, printing and asking."""

import argparse
import json
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from approval_bot import app
from approval_bot.agent.settings import Remote
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.message import Line, Message
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.runtime.settling import settle
from approval_bot.gateway.views.text import plain

if TYPE_CHECKING:
    from approval_bot.agent.remote import RemoteGateway

    Subparsers = argparse._SubParsersAction[argparse.ArgumentParser]

Arguments = argparse.Namespace
Run = Callable[[Arguments, Settings], Awaitable[int | None]]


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


@asynccontextmanager
async def opened(settings: Settings) -> AsyncIterator[Gateway]:
    """The gateway, with the inbox emptied before and all installs and files done after."""
    async with app.open_gateway(settings) as gateway:
        await settle(gateway)
        yield gateway
        await settle(gateway)


def remote_gateway(arguments: Arguments, settings: Settings) -> "RemoteGateway | None":
    if not settings.group(Remote).api_url:
        return None
    from approval_bot.agent.remote import RemoteGateway

    return RemoteGateway(settings, arguments.env_file)


def emit(arguments: Arguments, data: Any, text: Message | str) -> None:
    if getattr(arguments, "json", False):
        print(json.dumps(data, indent=2))
    else:
        print(plain(text) if isinstance(text, Message) else text)


def tell(*lines: Line) -> None:
    """On standard error, which keeps JSON clean."""
    print(plain(Message(lines)), file=sys.stderr, flush=True)


def ask(arguments: Arguments, question: str) -> None:
    """Returns only on a yes. It asks on standard error, which keeps JSON clean."""
    if arguments.yes:
        return
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    if answer.strip().lower() not in ("y", "yes"):
        remedy = "" if answer else "There was no one to ask: add --yes."
        raise Refused("Nothing was changed.", remedy)
