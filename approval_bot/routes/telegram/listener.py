"""Polls for updates, and confirms each only once its effect is committed.

python-telegram-bot's own poller confirms first, so a crash would lose the tap. It also deletes
another program's webhook, and stops in silence when the token is revoked.
"""

import asyncio
import logging
import sqlite3
import time
from contextlib import suppress
from typing import Any

from telegram import Update
from telegram.error import Conflict, RetryAfter, TelegramError
from telegram.ext import ApplicationBuilder, ApplicationHandlerStop, ContextTypes, TypeHandler

from approval_bot.core.times.backoff import pause_after
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.delivery.route_health import Side
from approval_bot.routes.chat.help import menu
from approval_bot.routes.telegram import diagnosis
from approval_bot.routes.telegram.client import Client, call_plainly, seconds_to_wait
from approval_bot.routes.telegram.handlers import UPDATE_KINDS, Handlers
from approval_bot.routes.telegram.home_chat import HomeChat
from approval_bot.routes.telegram.team.door import Door
from approval_bot.store import team

log = logging.getLogger(__name__)

POLL_SECONDS = 40
"""Also how long a poll must go undisturbed to show that a rival is gone: most retry within 30."""
PAUSES_AFTER_FAILURE = (0.5, 15)
"""The first and the longest."""
FAILURES_UNTIL_DEAF = 24  # About five minutes.
PAUSES_FOR_A_RIVAL = (5, 60)
PAUSES_FOR_STORAGE = (0.5, 2, 5, 10)


class Listener:
    def __init__(self, gateway: Gateway, client: Client, home: HomeChat) -> None:
        self._gateway = gateway
        self._client = client
        self._home = home
        self._handlers = Handlers(gateway, client, home)
        self._application = ApplicationBuilder().bot(client).updater(None).job_queue(None).build()
        self._application.add_handlers([Door(gateway).handler(), *self._handlers.all()])
        self._application.add_handler(TypeHandler(Update, self._catch_up), group=-1)
        self._application.add_error_handler(self._note_failure)
        self._failure: BaseException | None = None
        self._offset: int | None = None
        self._failed_polls = 0
        self._rival_until = 0.0
        self._limited_for = 0.0
        self._has_menu = self._has_noted_name = False

    async def run(self) -> None:
        while True:
            try:
                await self._application.initialize()
                for update in await self._poll():
                    await self._take(update)
                    self._offset = update["update_id"] + 1
                await self._recover()
            except RetryAfter as error:
                await self._wait_out(seconds_to_wait(error))
            except TelegramError as error:
                await self._stand_back(error)

    async def _poll(self) -> list[dict[str, Any]]:
        # A poll that returns at once tells soonest that all is well.
        in_doubt = self._failed_polls or self._offset is None
        wait = 0 if in_doubt and not self._rival_until else POLL_SECONDS
        asked = {"offset": self._offset, "timeout": wait, "allowed_updates": UPDATE_KINDS}
        updates: list[dict[str, Any]] = await call_plainly(
            self._client, "getUpdates", wait, **asked
        )
        self._offset = self._offset or 0
        return updates

    async def _take(self, plain: dict[str, Any]) -> None:
        try:
            update = Update.de_json(plain, self._client)
        except (TypeError, KeyError, ValueError, AttributeError) as error:
            log.warning("Skipped an update that cannot be read: %r", error)
            return
        for pause in (*PAUSES_FOR_STORAGE, None):
            self._failure = None
            await self._application.process_update(update)
            if pause is None or not isinstance(self._failure, sqlite3.OperationalError):
                break
            log.warning("A message from the chat cannot be stored yet: %s.", self._failure)
            await asyncio.sleep(pause)
        if self._failure:
            log.error("A message from the chat was not handled.", exc_info=self._failure)
            await self._handlers.apologise(update)

    async def _catch_up(self, *_: object) -> None:
        """It runs before each update's handler, which must know who the approvers are now."""
        await self._home.load()
        if not self._has_noted_name:
            await team.set_bot_name(self._gateway.db, self._client.username)
            self._has_noted_name = True

    async def _note_failure(self, _: object, context: ContextTypes.DEFAULT_TYPE) -> None:
        self._failure = context.error
        raise ApplicationHandlerStop

    async def _recover(self) -> None:
        if time.monotonic() < self._rival_until:
            return
        if self._failed_polls:
            self._gateway.retry_now()
        self._failed_polls, self._rival_until, self._limited_for = 0, 0, 0
        with suppress(sqlite3.OperationalError):
            await route_health.report(self._gateway, Side.RECEIVING, None)
        if not self._has_menu:
            # Only now: a bot that belongs to another program keeps that program's menu.
            with suppress(TelegramError):
                self._has_menu = await self._client.set_my_commands(
                    menu(self._gateway.features.commands)
                )

    async def _wait_out(self, seconds: float) -> None:
        self._limited_for += seconds
        if self._limited_for >= route_health.LONGEST_HICCUP.total_seconds():
            with suppress(sqlite3.OperationalError):
                await route_health.report(self._gateway, Side.RECEIVING, diagnosis.polls_limited())
        await asyncio.sleep(seconds)

    async def _stand_back(self, error: TelegramError) -> None:
        rival = isinstance(error, Conflict) and "webhook" not in error.message.lower()
        pauses = PAUSES_FOR_A_RIVAL if rival else PAUSES_AFTER_FAILURE
        pause = pause_after(self._failed_polls + 1, pauses[0], pauses[-1])
        self._failed_polls += 1
        self._rival_until = time.monotonic() + pause + POLL_SECONDS - 1 if rival else 0
        with suppress(sqlite3.OperationalError):  # The next failure reports it again.
            await self._report(error)
        await asyncio.sleep(pause)

    async def _report(self, error: TelegramError) -> None:
        if isinstance(error, Conflict):
            await route_health.report(self._gateway, Side.RECEIVING, diagnosis.diagnose(error))
        elif Side.SENDING not in await route_health.troubles(self._gateway):
            # A dead network or token stops sends too, and is reported once, by that side.
            self._gateway.retry_now()
            if self._failed_polls >= FAILURES_UNTIL_DEAF:
                await route_health.report(self._gateway, Side.RECEIVING, diagnosis.deaf())
