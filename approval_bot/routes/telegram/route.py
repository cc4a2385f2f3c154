"""Telegram as the route to the approver."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, nullcontext
from itertools import takewhile
from typing import NamedTuple, Self, TypeVar

from telegram import InputFile, ReplyParameters
from telegram.constants import ChatAction, ChatMemberStatus, ChatType
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from approval_bot.core.errors import Refused
from approval_bot.core.message import Attachment, Message
from approval_bot.core.route import RouteDown, TooFast, Undeliverable
from approval_bot.gateway.context import Gateway
from approval_bot.routes.telegram import diagnosis, render
from approval_bot.routes.telegram.client import (
    Client,
    call_plainly,
    check_shape,
    connect,
    seconds_to_wait,
)
from approval_bot.routes.telegram.home_chat import HomeChat
from approval_bot.routes.telegram.listener import Listener
from approval_bot.routes.telegram.pace import PER_MINUTE_IN_GROUP, PER_MINUTE_IN_PRIVATE, Pace
from approval_bot.routes.telegram.place import Address, Place

T = TypeVar("T")


class Standing(NamedTuple):
    """What is known of a chat that seems reachable."""

    takes_files: bool = True
    has_topics: bool = True


class Telegram:
    """Raises `RouteDown` at once if the settings do not describe a route."""

    client: Client

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._token = _token(gateway)
        self.home = HomeChat(gateway)
        usual = PER_MINUTE_IN_PRIVATE if self.home.place.private else PER_MINUTE_IN_GROUP
        self._pace = Pace(gateway.settings.messages_per_minute or usual)
        self._last_sent: tuple[str, Place] | None = None
        self._stack = AsyncExitStack()

    async def __aenter__(self) -> Self:
        await self.home.load()
        client = connect(self._token, self._gateway.settings)
        self.client = await self._stack.enter_async_context(client)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @property
    def name(self) -> str:
        bot = "".join(takewhile(str.isdecimal, self._token))
        return f"telegram:{bot}:{self.home.configured}"

    async def listen(self) -> None:
        await Listener(self._gateway, self.client, self.home).run()

    async def check(self) -> None:
        await self.home.load()
        await self.standing()

    async def standing(self) -> Standing:
        try:
            return await self._at(self.home.place, self._probe)
        except Undeliverable:
            return Standing()  # A probe that cannot tell must not keep cards from being tried.

    async def ready(self) -> None:
        while wait := self._pace.wait():
            await asyncio.sleep(wait)

    async def send(self, message: Message, place: str) -> str:
        async def send(to: Place) -> str:
            sent = await self.client.send_message(
                to.chat,
                render.html(message),
                message_thread_id=to.topic,
                reply_markup=render.keyboard(message),
                disable_notification=message.silent,
            )
            self._last_sent = (str(Address.of(sent)), to)
            return self._last_sent[0]

        self._pace.spend()
        if not place:
            await self.home.load()  # Whoever got the cards may just have left the team.
        return await self._at(Place.parse(place) if place else self.home.place, send)

    async def edit(self, address: str, message: Message) -> None:
        target = Address.parse(address)

        async def edit(_: Place) -> None:
            try:
                await self.client.edit_message_text(
                    render.html(message), *target, reply_markup=render.keyboard(message)
                )
            except BadRequest as error:
                if "not modified" not in error.message.lower():
                    raise

        self._pace.spend()
        await self._at(self._place_of(address), edit)

    async def attach(self, address: str, attachment: Attachment) -> None:
        beside = Address.parse(address)
        reply = ReplyParameters(beside.message, allow_sending_without_reply=True)

        async def upload(to: Place, picture: bool = attachment.picture) -> None:
            try:
                # A file on disk is sent piece by piece, and is never in memory whole.
                with open(attachment.path, "rb") if attachment.path else nullcontext() as file:
                    await (self.client.send_photo if picture else self.client.send_document)(
                        to.chat,
                        InputFile(file or attachment.data, attachment.name, read_file_handle=False),
                        message_thread_id=to.topic,
                        reply_parameters=reply if to.chat == beside.chat else None,
                        disable_notification=True,
                    )
            except BadRequest as error:
                if picture:
                    await upload(to, picture=False)
                elif "rights to send documents" in error.message.lower():
                    # Cards still get through, so the route is not down.
                    raise Undeliverable(str(diagnosis.no_files())) from None
                else:
                    raise

        self._pace.spend()
        await self._at(self._place_of(address), upload)

    def _place_of(self, address: str) -> Place:
        if self._last_sent and self._last_sent[0] == address:
            return self._last_sent[1]
        chat = Address.parse(address).chat
        return self.home.place if chat == self.home.place.chat else Place(chat)

    async def _at(self, place: Place, call: Callable[[Place], Awaitable[T]]) -> T:
        """Make a call, and turn Telegram's errors into the route's. Theirs can hold the token."""
        at_home = place == self.home.place
        try:
            return await call(place)
        except RetryAfter as error:
            raise TooFast(seconds_to_wait(error)) from None
        except TelegramError as error:
            if at_home and isinstance(error, ChatMigrated) and error.new_chat_id != place.chat:
                await self.home.move(error.new_chat_id)
                return await self._at(self.home.place, call)
            trouble = diagnosis.diagnose(error)
            if trouble and (at_home or not isinstance(error, BadRequest | Forbidden)):
                raise trouble from None
            raise Undeliverable(error.message) from None

    async def _probe(self, place: Place) -> Standing:
        me = await self.client.get_me()
        if self.home.blocked:
            raise diagnosis.blocked()
        chat = await call_plainly(self.client, "getChat", chat_id=place.chat)
        if chat.get("type") == ChatType.CHANNEL:
            raise diagnosis.channel()
        # Reading a chat works even when writing to it does not. This is the one silent write.
        await call_plainly(
            self.client,
            "sendChatAction",
            chat_id=place.chat,
            action=ChatAction.TYPING,
            message_thread_id=place.topic,
        )
        if place.private:
            return Standing()
        own = await call_plainly(self.client, "getChatMember", chat_id=place.chat, user_id=me.id)
        rights = chat.get("permissions", {}) if own["status"] == ChatMemberStatus.MEMBER else own
        if rights.get("can_send_messages") is False:
            raise diagnosis.no_rights()
        return Standing(rights.get("can_send_documents", True), chat.get("is_forum", False))


def _token(gateway: Gateway) -> str:
    try:
        token = gateway.settings.token()
    except Refused as refusal:
        raise RouteDown(refusal.cause, refusal.remedy) from None
    if not token:
        raise diagnosis.not_set("TELEGRAM_TOKEN")
    return check_shape(token)
