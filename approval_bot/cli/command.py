"""What the commands that open the gateway share. It passes on all of `console`."""

import asyncio
import logging
import sqlite3
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from approval_bot import app
from approval_bot.cli import logs
from approval_bot.cli.console import Arguments, Commands, ask, emit, tell
from approval_bot.config import Settings
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.runtime.settling import settle
from approval_bot.store.database import diagnose

__all__ = [
    "Arguments",
    "Commands",
    "ask",
    "emit",
    "load_settings",
    "opened",
    "report_bug",
    "run",
    "tell",
]
_ONLY_LIST = ("status", "pending", "installed", "history", "patterns", "genes", "events")


@asynccontextmanager
async def opened(settings: Settings) -> AsyncIterator[Gateway]:
    """The gateway, with the inbox emptied before and all installs and files done after."""
    async with app.open_gateway(settings) as gateway:
        await settle(gateway)
        yield gateway
        await settle(gateway)


def load_settings(arguments: Arguments) -> Settings:
    """From here on, the log hides their secrets."""
    serving = arguments.command == "run"
    settings = Settings.load(arguments.env_file, last_run=not serving)
    logs.start(settings.secret_values(), as_service=serving)
    return settings


@contextmanager
def _making_no_home(arguments: Arguments, settings: Settings) -> Iterator[Settings]:
    """Where there is no home, as after `uninstall`, a list is read from a scratch one."""
    is_bare = settings.inbox.is_relative_to(settings.home) and not settings.home.exists()
    if arguments.command in _ONLY_LIST and is_bare:
        with tempfile.TemporaryDirectory(prefix="approval-bot-") as scratch:
            yield settings.moved_to(scratch)
    else:
        yield settings


def run(arguments: Arguments) -> int | None:
    settings = load_settings(arguments)
    try:
        with _making_no_home(arguments, settings) as used:
            status: int | None = asyncio.run(arguments.run(arguments, used))
    except sqlite3.DatabaseError as error:
        raise diagnose(error, settings.database) from None
    return status


def report_bug(arguments: Arguments) -> None:
    """Log the exception that is being handled. A light command has not started the log yet."""
    if not logging.root.handlers:
        logs.start()
    with suppress(Exception):
        load_settings(arguments)
    logging.getLogger(__name__).exception(
        "approval-bot failed, which is a bug. Nothing that it had accepted is lost."
    )
