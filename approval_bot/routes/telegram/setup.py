"""The first part of `setup`: from a BotFather token to a paired phone."""

import asyncio
import getpass
import os
import secrets
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import TypeVar
from zoneinfo import ZoneInfo

from telegram import CallbackQuery, InlineKeyboardButton, InlineKeyboardMarkup, Message, Update
from telegram.error import TelegramError

from approval_bot.config import PREFIX, Settings, zone_named
from approval_bot.core.errors import Refused
from approval_bot.core.review.visible import visible
from approval_bot.core.route import RouteDown
from approval_bot.disk import proxies
from approval_bot.disk.settings_file import write_settings
from approval_bot.routes.telegram import diagnosis
from approval_bot.routes.telegram.client import Client, connect
from approval_bot.routes.telegram.handlers import UPDATE_KINDS
from approval_bot.routes.telegram.place import Place
from approval_bot.store import team
from approval_bot.store.database import Database

T = TypeVar("T")
MINUTES_TO_PAIR = 10
_TRIES = 3


async def setup(settings: Settings) -> bool:
    """False if the user chose to go on without a phone."""
    if not (token := await _working_token(settings)):
        return False
    async with connect(token, settings) as client:
        try:
            place, approver = await _Pairing(client).run()
        except TelegramError as error:
            raise _explained(error) from None
    await _lift_removal(settings, approver)
    same_chat = place.chat == settings.chat_id
    approvers = dict.fromkeys([*(settings.approvers if same_chat else ()), approver])
    chosen = {
        "TELEGRAM_TOKEN": token,
        "CHAT_ID": str(place.chat),
        "TOPIC_ID": str(place.topic or ""),
        "APPROVERS": ",".join(map(str, approvers)),
        "TIMEZONE": _time_zone(settings),
    }
    if settings.telegram_token_file and token == _known_token(settings):
        del chosen["TELEGRAM_TOKEN"]
    if "telegram_api_url" in settings.model_fields_set:
        chosen["TELEGRAM_API_URL"] = settings.telegram_api_url
    if settings.proxy:
        chosen["PROXY"] = settings.proxy.get_secret_value()
    # A service does not get this shell's variables.
    _save(settings, {PREFIX + name: value for name, value in chosen.items()} | proxies.in_use())
    return True


async def _lift_removal(settings: Settings, user: int) -> None:
    """Whoever can pair from this machine approves, even if a colleague has removed them."""
    if settings.database.exists():
        async with Database.open(settings.database) as db:
            await team.lift_removal(db, user)


async def _working_token(settings: Settings) -> str:
    known = _known_token(settings)
    _tell(
        "To pair your phone, you need a Telegram bot that no agent uses.",
        "In Telegram, send /newbot to @BotFather (https://t.me/BotFather) and follow its steps.",
    )
    instead = "keep yours" if known else "go on without a phone"
    question = f"Paste the token (it stays hidden), or Enter to {instead}: "
    for tries_left in reversed(range(_TRIES)):
        token = _ask(question, secret=True) or known
        if not token:
            break
        try:
            await _try_token(token, settings)
            break
        except RouteDown as trouble:
            if trouble.passing or not tries_left:
                raise
            _tell(trouble.cause)
    return token


async def _try_token(token: str, settings: Settings) -> None:
    async with connect(token, settings) as client:
        try:
            await client.get_me()
            if (await client.get_webhook_info()).url:
                raise diagnosis.webhook()
        except TelegramError as error:
            raise _explained(error) from None


class _Pairing:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._code = secrets.token_urlsafe(12)
        self._offset = 0

    async def run(self) -> tuple[Place, int]:
        """The chat that opened the link, and the user who did so and then tapped the button."""
        name = (await self._client.get_me()).username
        _tell(
            "\nOpen this link on your phone and press Start. It works once.",
            f"  https://t.me/{name}?start={self._code}",
            "For a group or a topic instead, add the bot and send this there:",
            f"  /start@{name} {self._code}",
        )
        start = await self._wait_for(self._start, "The link was not opened")
        assert start.from_user
        place, user = Place.of(start), start.from_user
        button = InlineKeyboardButton(
            "Approve this test", callback_data=self._code, style="success"
        )
        test = await self._client.send_message(
            place.chat,
            "Your agents' proposals will arrive here. Tap the button to see that taps get back.",
            message_thread_id=place.topic,
            reply_markup=InlineKeyboardMarkup([[button]]),
        )
        _tell(f"\nHello, {visible(user.full_name)}. Tap the button that the bot has sent you.")
        tap = await self._wait_for(lambda u: self._tap(u, user.id), "The button was not tapped")
        with suppress(TelegramError):
            await tap.answer("It works.")
        with suppress(TelegramError):
            await test.edit_text("✅ Paired. The rest is in the terminal.")
            # Telegram forgets the tap only when asked for what follows it.
            await self._client.get_updates(self._offset, limit=1)
        return place, user.id

    def _start(self, update: Update) -> Message | None:
        message = update.message
        if not message or (message.text or "").split()[1:] != [self._code]:
            return None
        if message.sender_chat or message.forward_origin:
            _tell("That came forwarded or from an anonymous admin. Send it under your own name.")
            return None
        return message

    def _tap(self, update: Update, user: int) -> CallbackQuery | None:
        query = update.callback_query
        return query if query and (query.data, query.from_user.id) == (self._code, user) else None

    async def _wait_for(self, match: Callable[[Update], T | None], missed: str) -> T:
        try:
            async with asyncio.timeout(MINUTES_TO_PAIR * 60):
                while True:
                    for update in await self._poll():
                        self._offset = update.update_id + 1
                        if found := match(update):
                            return found
        except TimeoutError:
            raise Refused(
                f"{missed} within {MINUTES_TO_PAIR} minutes, so nothing was saved.",
                "Run `approval-bot setup` again.",
            ) from None

    async def _poll(self) -> tuple[Update, ...]:
        try:
            return await self._client.get_updates(
                self._offset, timeout=30, allowed_updates=UPDATE_KINDS
            )
        except TelegramError as error:
            if not _explained(error).passing:
                raise
            await asyncio.sleep(1)
            return ()


def _time_zone(settings: Settings) -> str:
    try:
        guess = zone_named(str(settings.zone))
    except (Refused, ValueError):
        guess = "UTC"
    _tell(
        f"\nThe daily digest comes at {settings.digest_time:%H:%M}, your time. "
        f"In {guess} it is now {datetime.now(ZoneInfo(guess)):%H:%M}."
    )
    while True:
        reply = _ask("Press Enter if that is your time zone, or type yours: ", at_end="")
        try:
            return guess if reply.lower() in ("", "y", "yes") else zone_named(reply)
        except ValueError as error:
            _tell(f"Please {error}.")


def _save(settings: Settings, values: dict[str, str]) -> None:
    path = settings.home / ".env"
    write_settings(path, values)
    _tell(f"\nSaved in {path}.")
    for name, value in values.items():
        if os.environ.get(name) not in (None, "", value):
            _tell(f"{name} is also set in your environment, which wins. Unset it first.")


def _known_token(settings: Settings) -> str:
    try:
        return settings.token() or ""
    except Refused:
        return ""


def _explained(error: TelegramError) -> RouteDown:
    return diagnosis.diagnose(error) or diagnosis.unreachable(error)


def _tell(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


def _ask(question: str, secret: bool = False, at_end: str | None = None) -> str:
    # The event loop's own handler would swallow Ctrl-C while we wait here.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return (getpass.getpass if secret and sys.stdin.isatty() else input)(question).strip()
    except EOFError:
        if at_end is None:
            raise Refused(
                "setup needs answers, and its input ended.", "Run it in a terminal."
            ) from None
        return at_end
    finally:
        signal.signal(signal.SIGINT, handler)
