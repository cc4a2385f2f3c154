"""Asking once whether typed messages and agents' prose may go to the model of the LLM_ settings."""

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.event import identity_of
from approval_bot.core.message import Bold, Button, Message, Theirs
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Request
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import consents


async def is_given(gateway: Gateway, settings: ModelSettings) -> bool:
    return await consents.words_may_go(gateway.db, _key(settings))


async def ask_once(gateway: Gateway, settings: ModelSettings) -> None:
    async with gateway.db.transaction():
        if await consents.mark_asked(gateway.db, _key(settings)):
            await gateway.post(question(settings.model, settings.host, _key(settings)))


async def share(request: Request) -> Message:
    """Its answer takes the question's place, and keeps a button for a change of mind."""
    key, _, word = request.text.partition(" ")
    given = word == "yes"
    if not await consents.answer(request.gateway.db, key, given):
        raise Refused("That question is not open.", "Use the buttons under it.")
    if given:
        said = "The model now also gets what you type and what agents say, redacted."
        return Message((said,), ((Button("Stop sending them", f"share {key} no"),),))
    said = "The model gets failed calls and your agents' instructions, but no messages."
    return Message((said,), ((Button("Send messages too", f"share {key} yes"),),))


def question(model: str, host: str, key: str) -> Message:
    where = Theirs(model, 60), " at ", Theirs(host, 80)
    return Message(
        (
            Bold("May the model read your messages too?"),
            ("Failed calls and your agents' instructions already go to ", *where, "."),
            "It would find more rules if it also got what you keep asking for, and what an agent"
            " says after a failure. Secrets are removed, and excluded projects stay out.",
        ),
        ((Button("Send them", f"share {key} yes"), Button("Only failures", f"share {key} no")),),
        silent=True,
    )


def _key(settings: ModelSettings) -> str:
    """Consent is for one address, so another is asked about anew."""
    return identity_of(settings.host)[:10]
