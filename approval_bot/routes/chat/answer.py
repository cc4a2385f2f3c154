"""Run what the approver typed or tapped, and owe them the answer."""

import json
import logging
import re
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import asdict, dataclass

from approval_bot.core.errors import Refused
from approval_bot.core.message import Message, say
from approval_bot.core.proposal import Actor
from approval_bot.core.times.schedule import DAY
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Command, Request
from approval_bot.gateway.runtime.large import NeedsChild
from approval_bot.gateway.runtime.work import Save, Work
from approval_bot.gateway.views import notices
from approval_bot.gateway.views.text import plain, units
from approval_bot.routes.chat import waiting
from approval_bot.store import history, last_times, outbox
from approval_bot.store.last_times import Occasion
from approval_bot.store.tasks import State, Task

log = logging.getLogger(__name__)

MAX_TOAST = 200
MOST_STRANGERS_A_DAY = 100
_COMMAND = re.compile(r"([a-z]*)(?:_|[,.;:!]+(?=\s|$))?\s*(.*)", re.IGNORECASE | re.DOTALL)
_UNKNOWN = say("I did not understand that. /help lists what I can do.", silent=True)
_BROKEN = say("That went wrong on my side. The bot's log says why.", silent=True)
_WAITS = "This takes a moment. The answer will follow."


@dataclass(frozen=True)
class Incoming:
    id: str
    """Unique to this update, so that one delivered twice is answered once."""
    actor: Actor
    command: str = ""
    text: str = ""
    """What was typed, if it was not a command."""
    place: str = ""
    address: str = ""
    """The message that was tapped or replied to."""
    tapped: bool = False
    in_group: bool = False
    """There, words that answer none of our questions may be meant for anyone."""


async def answer(
    gateway: Gateway,
    incoming: Incoming,
    acknowledge: Callable[[str], Awaitable[None]] | None = None,
) -> None:
    """The decision, or its task, is committed before `acknowledge` is given the toast for a tap."""
    toast = ""
    if not await last_times.get(gateway.db, Occasion.ANSWERED, incoming.id):
        command, request = await _parse(gateway, incoming)
        try:
            async with gateway.db.transaction() if command and command.decides else nullcontext():
                toast = await _respond(command, request, incoming, await _run(command, request))
        except NeedsChild as about:
            async with gateway.db.transaction():
                await waiting.add(gateway, asdict(incoming), about.args)
                await _respond(command, request, incoming, None)
            toast = _WAITS
    if acknowledge and incoming.tapped:
        await acknowledge(toast)


class _Answering(Work):
    """A command that left the bot. Its task's progress is emptied in the commit that answers it."""

    kind = waiting.TASK

    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        if task.progress:
            command, request = await _parse(gateway, incoming := _stored(task))
            db, decides = gateway.db, command and command.decides
            async with db.transaction_from_first_write() if decides else nullcontext():
                reply = await _run(command, request)
                async with db.transaction():
                    await save("")
                    if await _respond(command, request, incoming, reply) and reply:
                        # The tap has had its toast.
                        await outbox.post(db, reply, gateway.now(), place=incoming.place)

    async def announce(self, gateway: Gateway, task: Task) -> None:
        if task.state is State.PAUSED and task.progress:
            failure = notices.refusal(Refused(f"Nothing was changed. {task.error}"))
            await outbox.post(gateway.db, failure, gateway.now(), place=_stored(task).place)


ANSWERING = _Answering()


def _stored(task: Task) -> Incoming:
    fields = json.loads(task.progress)["incoming"]
    return Incoming(**fields | {"actor": Actor(**fields["actor"])})


async def _respond(
    command: Command | None, request: Request, incoming: Incoming, reply: Message | None
) -> str:
    db, now = request.gateway.db, request.gateway.now()
    toast = _toast(reply) if incoming.tapped else ""
    async with db.transaction():
        await last_times.mark(db, Occasion.ANSWERED, now, incoming.id)
        await last_times.mark(db, Occasion.HEARD, now)
        if incoming.tapped and incoming.command.startswith(("approve ", "reject ")):
            await outbox.adopt_card(db, request.meant()[0], incoming.address, now)
        if reply and not toast:
            turns = command and command.turns_page and incoming.tapped and request.text
            if not (turns and await outbox.rewrite(db, incoming.address, reply)):
                await outbox.post(db, reply, now, place=incoming.place)
    return toast


async def _parse(gateway: Gateway, incoming: Incoming) -> tuple[Command | None, Request]:
    subject, on_reply = "", ""
    if incoming.address and not incoming.tapped:
        subject, on_reply = await outbox.at_address(gateway.db, incoming.address)
    unprompted = "overheard" if incoming.in_group else "said"
    line = incoming.command or f"{on_reply or unprompted} {incoming.text}"
    name, text = _COMMAND.findall(line.strip())[0]
    request = Request(
        gateway, incoming.actor, text, subject, incoming.place, incoming.tapped, incoming.address
    )
    return gateway.features.commands.get(name.lower()), request


async def _run(command: Command | None, request: Request) -> Message | None:
    try:
        if command and command.decides and not request.gateway.is_in_child:
            await waiting.refuse_to_overtake(request)
        return await command.run(request) if command else _UNKNOWN
    except Refused as refusal:
        return notices.refusal(refusal)
    except OSError as error:
        return notices.refusal(Refused(explain(error), "Nothing was changed. Try again."))
    except (sqlite3.Error, NeedsChild):
        raise
    except Exception:
        log.exception("A command failed")
        return _BROKEN


def _toast(reply: Message | None) -> str:
    if (
        reply is None
        or len(reply.lines) > 1
        or reply.buttons
        or reply.attachments
        or reply.on_reply
    ):
        return ""
    text = plain(reply)
    return text if units(text) <= MAX_TOAST else ""


async def turn_away(gateway: Gateway, actor: Actor, command: str) -> None:
    """Record that someone who is not an approver tried something."""
    db, now = gateway.db, gateway.now()
    log.warning("Turned away %r (%s), who is not an approver.", actor.name, actor.id)
    if await history.count(db, history.TURNED_AWAY, now - DAY) < MOST_STRANGERS_A_DAY:
        await history.record(db, now, None, history.TURNED_AWAY, actor, command[:100])
