"""The one thing that someone who is not an approver may do: open an invitation's link."""

from typing import Any

from telegram import Update
from telegram.ext import BaseHandler, MessageHandler, filters

from approval_bot.core.message import say
from approval_bot.gateway.context import Gateway
from approval_bot.routes.telegram.pace import Pace
from approval_bot.routes.telegram.team import invitations, roster, views

_REFUSALS_PER_MINUTE = 12


class Door:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._refusals = Pace(_REFUSALS_PER_MINUTE)

    def handler(self) -> BaseHandler[Any, Any, None]:
        own_words = filters.UpdateType.MESSAGE & filters.ChatType.PRIVATE & ~filters.FORWARDED
        return MessageHandler(
            own_words & filters.Regex(f"^/start {invitations.PREFIX}"), self._open
        )

    async def _open(self, update: Update, _: object) -> None:
        gateway, message, user = self._gateway, update.message, update.effective_user
        assert message and message.text and user
        code, key = message.text.split()[1], f"refusal:link:{user.id}:{message.id}"
        if user.id in (await roster.read(gateway)).names:
            await roster.tell(gateway, user.id, say(views.OWN_LINK), key)
        elif await invitations.use_link(
            gateway, code, user.id, user.full_name, user.username or ""
        ):
            return
        elif not self._refusals.wait():
            self._refusals.spend()
            await roster.tell(gateway, user.id, say(views.STALE_LINK), key)
