"""The chat that cards go to, and who may be heard where."""

import logging

from approval_bot.gateway.context import Gateway
from approval_bot.routes.telegram import diagnosis
from approval_bot.routes.telegram.place import GENERAL_TOPIC, Place
from approval_bot.routes.telegram.team import roster
from approval_bot.store import moved_chats

log = logging.getLogger(__name__)


class HomeChat:
    def __init__(self, gateway: Gateway) -> None:
        settings = gateway.settings
        if not settings.chat_id:
            raise diagnosis.not_set("CHAT_ID")
        # Telegram knows the General topic only as the absence of a topic.
        topic = None if settings.topic_id in (0, GENERAL_TOPIC) else settings.topic_id
        self.place = self.configured = self._origin = Place(settings.chat_id, topic)
        if not (settings.approvers or self.place.private):
            raise diagnosis.no_approvers()
        self.approvers = frozenset(settings.approvers or [settings.chat_id])
        self.blocked = False
        """Telegram announces a block, but does not promise that a silent probe will meet it."""
        self._gateway = gateway

    async def load(self) -> None:
        """Catch up with changes of the team, and with a group that has moved."""
        team = await roster.read(self._gateway)
        moved = await moved_chats.new_id(self._gateway.db, team.chat)
        self.approvers = frozenset(team.names)
        self.blocked &= team.chat == self._origin.chat
        self._origin = self.configured if team.chat == self.configured.chat else Place(team.chat)
        self.place = self._origin._replace(chat=moved or team.chat)

    async def move(self, chat: int) -> None:
        """Follow a group that Telegram has turned into a supergroup, under a new id."""
        if chat != self.place.chat:
            await moved_chats.add(self._gateway.db, self.configured.chat, chat)
            self.place = self.place._replace(chat=chat)
            log.info("The group became a supergroup. Cards now go to its new id, %d.", chat)

    def holds(self, chat: int) -> bool:
        return chat in (self.place.chat, self._origin.chat)

    def may_answer_in(self, chat: int) -> bool:
        """Anyone can add a bot to a group, and all of its members would read the answer."""
        return self.holds(chat) or chat in self.approvers

    def name_of(self, place: Place) -> str:
        """How the gateway knows a place: the usual one has no name."""
        moved_away = place.chat == self._origin.chat != self.place.chat
        return "" if place == self.place or moved_away else str(place)
