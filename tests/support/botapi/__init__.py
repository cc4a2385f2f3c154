"""A strict Telegram Bot API server on loopback, and the phones of the people who use it.

    with BotApi() as api:
        ...  # point a bot at api.url with api.token, or a process at api.env
        card = api.phone.wait_for("tidy-logs")
        api.phone.tap(card, "Approve").answer()
        api.phone.wait_for("tidy-logs", "Installed")

It runs in threads. A test that shares its event loop with the bot must not block that loop, so it
waits through `aio`: `card = await api.phone.aio.wait_for("tidy-logs")`.
"""

from tests.support.botapi.chats import APPROVER, COLLEAGUE, STRANGER, Chat, ChatMessage, User
from tests.support.botapi.errors import ApiError
from tests.support.botapi.phone import Phone
from tests.support.botapi.server import BotApi
from tests.support.botapi.text import render

__all__ = [
    "APPROVER",
    "COLLEAGUE",
    "STRANGER",
    "ApiError",
    "BotApi",
    "Chat",
    "ChatMessage",
    "Phone",
    "User",
    "render",
]
