"""The running bot: one route, and the background work."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from approval_bot.capture.places import LAST_RUN, usual_folders
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.route import RouteDown
from approval_bot.disk.files import write_whole
from approval_bot.disk.locks import RUN_LOCK, try_lock
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.delivery.courier import Courier
from approval_bot.gateway.intake import letters
from approval_bot.gateway.runtime import crew, memory, supervisor
from approval_bot.routes.terminal import Terminal
from approval_bot.store import stale_views

if TYPE_CHECKING:
    from approval_bot.routes.telegram.route import Telegram

log = logging.getLogger(__name__)

_REMEMBERED = (
    "INBOX",
    "SKILLS_DIR",
    "BOOT_FILE",
    "BOOT_BUDGET",
    "TIMEZONE",
    "DIGEST_TIME",
    "ESCALATE_AFTER_DAYS",
    "TERMINAL_DECISIONS",
)


@contextmanager
def only_instance(settings: Settings) -> Iterator[None]:
    # A command that asks whether the bot runs holds the lock for a moment, so look again.
    for _ in range(5):
        with try_lock(settings.home / RUN_LOCK) as held:
            if held:
                yield
                return
        time.sleep(0.05)
    raise Refused(
        f"approval-bot is already running in {settings.home}.",
        "Stop that one first, or give this one its own APPROVAL_BOT_HOME.",
    )


def remember(settings: Settings) -> None:
    """Commands run from other shells must install to the places that the cards named."""
    values = {f"APPROVAL_BOT_{name}": getattr(settings, name.lower()) for name in _REMEMBERED}
    values["FEEDBACK_LEARNING_DIR"] = settings.learning_dir
    # The home's own folders go unsaid, so that a copy of the home does not lead to the original.
    usual = (None, *map(Path, usual_folders(str(settings.home)).values()))
    lines = ["# Written at each start. Your own settings go in .env.\n"]
    for name, value in values.items():
        text = str(value).lower() if isinstance(value, bool) else str(value)
        lines += [f'{name}="{text}"\n'] if value not in usual else []
    write_whole(settings.home / LAST_RUN, "".join(lines).encode(errors="surrogateescape"))


async def serve(gateway: Gateway, *, as_demo: bool = False) -> None:
    """Run until a signal. If a part that cannot restart dies, so does the process."""
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # In the background, reading must not stop us.
    await memory.keep_small(gateway)
    await letters.drain(gateway)
    await stale_views.mark_genes(gateway.db)  # The budget or the paths may have changed.
    async with (
        nullcontext(Terminal(gateway, as_demo=True)) if as_demo else _route(gateway) as route
    ):
        workers = crew.of(gateway, Courier(route))
        for fault in gateway.settings.faults():
            log.warning("%s", fault)
        log.info("Running in %s.", gateway.settings.home)
        try:
            async with asyncio.TaskGroup() as group:
                listening = group.create_task(route.listen())
                if as_demo:
                    listening.add_done_callback(lambda _: stop.set())
                working = group.create_task(supervisor.run_all(gateway, workers))
                await stop.wait()
                listening.cancel()
                working.cancel()
        except BaseExceptionGroup as failed:
            raise _first(failed) from None


async def flush(gateway: Gateway) -> None:
    """Send what is owed, unless a running bot will. Raises `RouteDown` if it cannot be sent."""
    from approval_bot.routes.telegram.route import Telegram

    async with gateway.lock("flush"):
        if route_health.bot_is_running(gateway):
            if trouble := next(iter((await route_health.troubles(gateway)).values()), None):
                raise RouteDown(trouble.cause, trouble.remedy)
            return
        async with Telegram(gateway) as phone:
            await route_health.use_route(gateway, phone.name)
            await Courier(phone).flush(gateway)


def _first(error: BaseException) -> BaseException:
    return _first(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


@asynccontextmanager
async def _route(gateway: Gateway) -> AsyncIterator["Telegram | Terminal"]:
    # For Telegram Passport and for httpx's command line, which would cost 12 MiB.
    with memory.as_if_not_installed("cryptography", "click"):
        from approval_bot.routes.telegram.route import Telegram

    try:
        phone = Telegram(gateway)
    except RouteDown as down:
        banner = "!" * 72
        print(
            f"{banner}\nNO PHONE IS CONNECTED\n{down}\n"
            f"Until then cards appear here. Type /help for what you can do.\n{banner}",
            file=sys.stderr,
            flush=True,
        )
        await route_health.use_route(gateway, Terminal.name)
        await route_health.report(gateway, route_health.Side.PHONE, down)
        yield Terminal(gateway)
        return
    async with phone:
        await route_health.use_route(gateway, phone.name)
        await route_health.greet(gateway)
        yield phone
