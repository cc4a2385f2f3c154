"""The child process in which the bot has one model job done: `KIND SUBJECT`."""

import asyncio
import os
import signal
import sys
from contextlib import suppress

from approval_bot import app
from approval_bot.cli import logs
from approval_bot.config import Settings
from approval_bot.features.training.chat import work_of


async def _serve(kind: str, subject: str) -> None:
    # Only what the bot handed over: the settings file holds the Telegram token.
    settings = Settings.of(os.environ)
    logs.start(settings.secret_values(), as_service=True)
    async with app.open_gateway(settings) as gateway:
        running = asyncio.create_task(work_of(kind).run(gateway, subject))
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, running.cancel)
        with suppress(asyncio.CancelledError):
            await running


if __name__ == "__main__":
    asyncio.run(_serve(*sys.argv[1:]))
