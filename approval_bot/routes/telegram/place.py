"""Where in Telegram a message goes or stands, and the text that the gateway keeps for it."""

from typing import NamedTuple

from telegram import MaybeInaccessibleMessage, Message

GENERAL_TOPIC = 1


class Place(NamedTuple):
    chat: int
    topic: int | None = None

    @classmethod
    def of(cls, message: MaybeInaccessibleMessage) -> "Place":
        # Outside forums a thread id names a chain of replies, which is no place to send to.
        if isinstance(message, Message) and message.is_topic_message:
            return cls(message.chat.id, message.message_thread_id)
        return cls(message.chat.id)

    @classmethod
    def parse(cls, text: str) -> "Place":
        chat, _, topic = text.partition(":")
        return cls(int(chat), int(topic) if topic else None)

    @property
    def private(self) -> bool:
        return self.chat > 0

    def __str__(self) -> str:
        return f"{self.chat}:{self.topic or ''}"


class Address(NamedTuple):
    chat: int
    message: int

    @classmethod
    def of(cls, message: MaybeInaccessibleMessage) -> "Address":
        return cls(message.chat.id, message.message_id)

    @classmethod
    def parse(cls, text: str) -> "Address":
        return cls(*map(int, text.split("/")))

    def __str__(self) -> str:
        return f"{self.chat}/{self.message}"
