"""The model as features use it, and how its calls have gone, for the digest and `doctor`."""

from datetime import timedelta
from typing import TYPE_CHECKING

from approval_bot.core.message import Message, Theirs, say
from approval_bot.core.route import Check
from approval_bot.core.wording import count
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Edition
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_calls

if TYPE_CHECKING:
    from approval_bot.llm.client import Model

_USAGE_DAYS = 30


def open_model(gateway: Gateway) -> "Model":
    from approval_bot.llm.client import Model  # The bot itself calls none.

    return Model(gateway.settings.group(ModelSettings), gateway.db, gateway.clock)


async def last_failure(gateway: Gateway, edition: Edition) -> Message | None:
    error = await model_calls.last_error(gateway.db, edition.since)
    return say("⚠️ The last model call failed: ", Theirs(error)) if error else None


async def checks(gateway: Gateway) -> list[Check]:
    """From the record: `doctor` spends no call."""
    settings, now = gateway.settings.group(ModelSettings), gateway.now()
    if error := await model_calls.last_error(gateway.db, now - timedelta(days=1)):
        remedy = "Test it again with `approval-bot train --check model`."
        return [Check("model", False, f"The last call failed. {error}", remedy)]
    used = await model_calls.total_since(gateway.db, now - timedelta(days=_USAGE_DAYS))
    usage = (
        f"{settings.model} at {settings.host}. In {_USAGE_DAYS} days: {count(used.calls, 'call')}"
        f" ({used.failed:,} failed), {used.tokens_in:,} tokens in, {used.tokens_out:,} out."
    )
    return [Check("model", True, usage)]
