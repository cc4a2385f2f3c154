"""Training from the chat."""

import re

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.naming import new_id
from approval_bot.features.training import flow, views
from approval_bot.gateway.features import Request
from approval_bot.llm.settings import ModelSettings

# A phone turns two hyphens into a dash.
_AGENT = re.compile(r"(?:^|\s)(?:--|[–—])agent(?:[=\s]+|$)(\S*)", re.IGNORECASE)
_FLAG = re.compile(r"(?:--|[–—])[a-z]+")


async def train(request: Request) -> Message:
    request.gateway.settings.group(ModelSettings).require()
    named, words = _AGENT.search(request.text), _AGENT.sub("", request.text).strip()
    if flag := _FLAG.match(words):
        raise Refused(
            f"{flag[0][:40]} works only in the terminal.", "Here, use /cancel or /resume."
        )
    asked = flow.read_intent(words.strip('"“”')), named[1] if named else ""
    await flow.DESIGN.start(request.gateway, new_id(), "\n".join(asked).strip())
    return views.DESIGNING
