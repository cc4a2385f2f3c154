"""What arrives from Telegram: whose it is, whether it counts, and what it asks for."""

import logging
import re
from contextlib import suppress
from typing import Any

from telegram import Message, Update, User
from telegram.constants import CallbackQueryLimit, ChatMemberStatus
from telegram.error import TelegramError
from telegram.ext import (
    BaseHandler,
    CallbackQueryHandler,
    ChatMemberHandler,
    MessageHandler,
    filters,
)

from approval_bot.core.message import say
from approval_bot.core.proposal import Actor
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.views.text import clip
from approval_bot.routes.chat.answer import Incoming, answer, turn_away
from approval_bot.routes.telegram import typed, views
from approval_bot.routes.telegram.client import Client
from approval_bot.routes.telegram.home_chat import HomeChat
from approval_bot.routes.telegram.pace import Pace
from approval_bot.routes.telegram.place import Address, Place
from approval_bot.store import outbox

log = logging.getLogger(__name__)

UPDATE_KINDS = ["message", "edited_message", "callback_query", "my_chat_member"]
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?([\s,.;:!].*)?", re.DOTALL | re.ASCII)
_STRANGERS_PER_MINUTE = 12


class Handlers:
    def __init__(self, gateway: Gateway, client: Client, home: HomeChat) -> None:
        self._gateway = gateway
        self._client = client
        self._home = home
        self._strangers = Pace(_STRANGERS_PER_MINUTE)

    def all(self) -> list[BaseHandler[Any, Any, None]]:
        return [
            CallbackQueryHandler(self._tap),
            ChatMemberHandler(self._standing_changed),
            MessageHandler(filters.StatusUpdate.MIGRATE, self._migrated),
            MessageHandler(filters.TEXT | filters.ATTACHMENT | filters.CAPTION, self._text),
        ]

    async def apologise(self, update: Update) -> None:
        """Say that nothing was done. The database may be the cause, so it is not asked."""
        user, message = update.effective_user, update.effective_message
        if user and user.id in self._home.approvers and not update.my_chat_member:
            place = Place.of(message) if message else self._home.place
            await self._toast(update, "")
            with suppress(TelegramError):
                await self._client.send_message(
                    place.chat, views.NOT_HANDLED, message_thread_id=place.topic
                )

    async def _tap(self, update: Update, _: object) -> None:
        query = update.callback_query
        assert query
        actor, command, message = _actor(query.from_user), query.data or "", query.message
        if query.from_user.id not in self._home.approvers:
            await turn_away(self._gateway, actor, command)
            await self._toast(update, views.NOT_AN_APPROVER, alert=True)
            return
        if not message or not self._home.may_answer_in(message.chat.id):
            await self._toast(update, views.WRONG_CHAT, alert=True)
            return
        incoming = Incoming(
            id=f"{update.update_id}:{query.id}",
            actor=actor,
            command=command,
            place=self._home.name_of(Place.of(message)) if message.is_accessible else "",
            address=str(Address.of(message)),
            tapped=True,
        )
        await answer(self._gateway, incoming, lambda text: self._toast(update, text))

    async def _text(self, update: Update, _: object) -> None:
        message = update.effective_message
        if not (message and message.from_user and self._is_for_us(message)):
            return
        words = typed.words_of(message)
        command = _command(words)
        if command == "start" and self._home.holds(message.chat.id):
            self._home.blocked = False
            self._gateway.retry_now()
        if objection := self._objection(message):
            if command or not message.edit_date:
                await self._object(message, objection)
        elif message.from_user.id not in self._home.approvers:
            await self._turn_away(message, message.from_user, command)
        elif not words.strip():
            album = message.media_group_id or str(Address.of(message))
            await self._reply(message, views.ONLY_TEXT, once_for=album)
        else:
            replied_to = self._replied_to(message)
            incoming = Incoming(
                id=f"{update.update_id}:{Address.of(message)}",
                actor=_actor(message.from_user),
                command=command,
                text="" if command else words,
                place=self._home.name_of(Place.of(message)),
                address=str(Address.of(replied_to)) if replied_to else "",
                in_group=not Place.of(message).private,
            )
            await answer(self._gateway, incoming)

    async def _standing_changed(self, update: Update, _: object) -> None:
        change = update.my_chat_member
        if change and self._home.holds(change.chat.id):
            banned = change.new_chat_member.status == ChatMemberStatus.BANNED
            self._home.blocked = banned and self._home.place.private
            self._gateway.retry_now()

    async def _migrated(self, update: Update, _: object) -> None:
        message = update.effective_message
        assert message
        if self._home.holds(message.migrate_from_chat_id or message.chat.id):
            await self._home.move(message.migrate_to_chat_id or message.chat.id)

    def _is_for_us(self, message: Message) -> bool:
        if Place.of(message).private:
            return True
        if not self._home.holds(message.chat.id):
            return False
        if command := _COMMAND.fullmatch(message.text or message.caption or ""):
            return not command[2] or command[2].lower() == self._client.username.lower()
        return self._replied_to(message) is not None

    def _replied_to(self, message: Message) -> Message | None:
        """In a topic, every message seems to answer the one that opened the topic."""
        earlier = message.reply_to_message
        ours = earlier and earlier.from_user and earlier.from_user.id == self._client.id
        return earlier if earlier and ours and not earlier.forum_topic_created else None

    def _objection(self, message: Message) -> str:
        """Why words that may be an approver's still decide nothing."""
        if message.sender_chat:
            return views.ANONYMOUS
        if not message.from_user or message.from_user.id not in self._home.approvers:
            return ""
        if message.forward_origin or message.via_bot:
            return views.FORWARDED
        return views.EDITED if message.edit_date else ""

    async def _object(self, message: Message, objection: str) -> None:
        await self._reply(message, objection, once_for=str(Address.of(message)))

    async def _turn_away(self, message: Message, user: User, command: str) -> None:
        """Anyone can write to a bot, so strangers get little of its time and of its record."""
        if self._strangers.wait() or not (command or message.chat.id == user.id):
            return
        self._strangers.spend()
        if command:
            await turn_away(self._gateway, _actor(user), command)
        today = f"{user.id}:{message.chat.id}:{self._gateway.now():%F}"
        await self._reply(message, views.stranger(user.id), once_for=today)

    async def _reply(self, message: Message, text: str, once_for: str) -> None:
        place, now = self._home.name_of(Place.of(message)), self._gateway.now()
        await outbox.post(self._gateway.db, say(text), now, f"refusal:{once_for}", place=place)

    async def _toast(self, update: Update, text: str, alert: bool = False) -> None:
        if update.callback_query:
            try:
                await update.callback_query.answer(
                    clip(text, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH),
                    show_alert=alert,
                    read_timeout=3,
                )
            except TelegramError as error:
                # The tap has taken effect, and the card will say so.
                log.debug("A tap was not answered: %s", type(error).__name__)


def _actor(user: User) -> Actor:
    return Actor(user.full_name, "telegram", f"telegram:{user.id}")


def _command(text: str) -> str:
    found = _COMMAND.fullmatch(text.strip())
    return found[1] + (found[3] or "") if found else ""
