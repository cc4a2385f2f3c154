"""A command about a large skill waits as a task, so that the next update need not wait for it."""

import json
import re
from collections.abc import Iterable
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.naming import ID_PATTERN, new_id, plain_name
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Request
from approval_bot.store import batches, proposals, tasks

TASK = tasks.COMMAND
_ID = re.compile(rf"(?<![a-z0-9]){ID_PATTERN}(?![a-z0-9])")


async def add(gateway: Gateway, incoming: dict[str, Any], about: Iterable[str]) -> None:
    progress = json.dumps({"incoming": incoming, "about": [plain_name(name) for name in about]})
    await tasks.add(gateway.db, TASK, new_id(), progress, gateway.now())


async def refuse_to_overtake(request: Request) -> None:
    """Or an approval could install the very words that a waiting /edit is to change."""
    earlier = await tasks.waiting_commands(request.gateway.db)
    busy = {name for task in earlier for name in json.loads(task.progress)["about"]}
    if busy and busy & await _names_in(request):
        raise Refused("I am still on your last request about that.", "Try again after my answer.")


async def _names_in(request: Request) -> set[str]:
    """Names, since a skill's revisions and its retirement each have an id of their own."""
    db = request.gateway.db
    ids = {request.subject, *_ID.findall(request.text.lower())}
    ids.update(await batches.get(db, request.text) or ())
    named = await proposals.several(db, sorted(ids))
    words = {request.text, request.meant()[0], *(each.name for each in named)}
    return set(map(plain_name, words)) - {""}
