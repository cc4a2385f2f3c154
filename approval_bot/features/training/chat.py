"""Training from the chat."""

from approval_bot.core.message import Message
from approval_bot.core.naming import new_id
from approval_bot.features.training import flow, views
from approval_bot.gateway.features import Request
from approval_bot.llm.settings import ModelSettings


async def train(request: Request) -> Message:
    request.gateway.settings.group(ModelSettings).require()
    await flow.DESIGN.start(request.gateway, new_id(), flow.read_intent(request.text))
    return views.DESIGNING
