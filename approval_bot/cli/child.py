"""The child process of `gateway/runtime/children.py`: a call comes in, and its answer goes out."""

import asyncio
import os
import pickle
import signal
import sqlite3
import sys
from collections.abc import Awaitable, Callable
from contextlib import redirect_stdout, suppress
from datetime import timedelta
from typing import Any

from approval_bot.cli import logs
from approval_bot.core.errors import Refused
from approval_bot.core.times.clock import system_clock
from approval_bot.disk.files import refusal_for


def with_gateway(
    ahead: timedelta, as_service: bool, function: Callable[..., Awaitable[Any]], *arguments: Any
) -> Any:
    # A plain call needs none of these, and starts sooner without them.
    from approval_bot import app
    from approval_bot.config import Settings
    from approval_bot.store.database import diagnose

    # Only what the parent handed over: the settings file holds the Telegram token.
    settings = Settings.of(os.environ)
    logs.start(settings.secret_values(), as_service=as_service)

    async def call() -> Any:
        async with app.open_gateway(settings, lambda: system_clock() + ahead) as gateway:
            gateway.is_in_child = True
            running = asyncio.ensure_future(function(gateway, *arguments))
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, running.cancel)
            return await running

    try:
        return asyncio.run(call())
    except sqlite3.DatabaseError as error:
        raise diagnose(error, settings.database) from None


def _answer() -> tuple[tuple[str, str] | None, Any]:
    function, arguments = pickle.load(sys.stdin.buffer)
    try:
        with redirect_stdout(sys.stderr):
            return None, function(*arguments)
    except Refused as error:
        refusal = error
    except OSError as error:
        refusal = refusal_for(error)
    return (refusal.cause, refusal.remedy), None


if __name__ == "__main__":
    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        pickle.dump(_answer(), sys.stdout.buffer)
