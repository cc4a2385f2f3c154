"""Which proposals a command is about. With no id and no card to go by, ask. Never guess."""

import re
from collections.abc import Awaitable, Callable
from functools import wraps

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.naming import leading_id
from approval_bot.core.proposal import Status
from approval_bot.gateway.features import Request
from approval_bot.gateway.views import lists, notices
from approval_bot.store import proposals

Handler = Callable[[Request], Awaitable[Message | None]]
AboutOne = Callable[[Request, str, str], Awaitable[Message | None]]
"""It is given the request, a proposal's id and the words that follow."""


def about_one(handler: AboutOne) -> Handler:
    @wraps(handler)
    async def run(request: Request) -> Message | None:
        proposal_id, rest = request.meant()
        if proposal_id:
            return await handler(request, proposal_id, rest)
        db = request.gateway.db
        oldest = await proposals.with_status(db, Status.PENDING, lists.PAGE)
        return lists.which(handler.__name__, oldest, await proposals.count(db, Status.PENDING))

    return run


def about_each(handler: AboutOne) -> Handler:
    """Several ids may be typed. One that is refused does not stop the others."""

    @about_one
    @wraps(handler)
    async def run(request: Request, first: str, rest: str) -> Message | None:
        ids, rest = await _with_further_ids(request, handler.__name__, first, rest)
        if len(ids) == 1:
            return await handler(request, first, rest)
        answers = []
        for proposal_id in ids:
            try:
                answers.append(await handler(request, proposal_id, rest))
            except Refused as refusal:
                answers.append(notices.refusal(refusal))
        lines = tuple(line for answer in answers if answer for line in answer.lines)
        return Message(lines, silent=True) if lines else None

    return run


async def _with_further_ids(
    request: Request, command: str, first: str, rest: str
) -> tuple[list[str], str]:
    ids, joiner = [first], re.compile(rf"^(?:(?:and|&|\+)\s+)?(?:/{command}[_ ])?", re.IGNORECASE)
    while not request.tapped and (found := leading_id(joiner.sub("", rest))):
        # A reason may start with a word such as "s3bucket".
        if command == "reject" and not await proposals.get(request.gateway.db, found[0]):
            break
        ids.append(found[0])
        rest = found[1]
    return list(dict.fromkeys(ids)), rest
