"""Who the approvers are: those of the settings, as changed in the chat since."""

from dataclasses import dataclass

from approval_bot.core.message import Message
from approval_bot.gateway.context import Gateway
from approval_bot.store import outbox, team

ACTOR = "telegram:"
"""What an actor's id has before the user's."""


@dataclass(frozen=True)
class Roster:
    names: dict[int, str]
    """By user id. One who is named only in the settings has an empty name."""
    chat: int
    """Where cards go. When the owner of a private chat is removed, the next approver gets them."""

    def place_of(self, user: int) -> str:
        """Their private chat with the bot."""
        return "" if user == self.chat else f"{user}:"


async def read(gateway: Gateway) -> Roster:
    chat = gateway.settings.chat_id or 0
    configured = dict.fromkeys(gateway.settings.approvers or [chat], "")
    changes = await team.changes(gateway.db, chat)
    removed = {each.user for each in changes if not each.approves}
    everyone = configured | {each.user: each.name for each in changes}
    # An edit of the settings may have taken away the only one who was left.
    names = {user: name for user, name in everyone.items() if user not in removed} or configured
    return Roster(names, next(iter(names)) if chat in removed - names.keys() else chat)


async def tell(gateway: Gateway, user: int, message: Message, key: str | None = None) -> None:
    """Owe one person a message in private. Telegram drops it if they never started the bot."""
    place = (await read(gateway)).place_of(user)
    await outbox.post(gateway.db, message, gateway.now(), key, place=place)
