"""Empty the inbox. A bad letter is set aside with the reason, and the rest go on."""

import asyncio
import logging
import sqlite3
from pathlib import Path

from approval_bot.agent.letters import Proposing, refusal_receipt
from approval_bot.core.bundle import LARGE
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import BOT, Draft
from approval_bot.core.trouble import Area
from approval_bot.disk.files import explain
from approval_bot.disk.inbox import Letter
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import admission, receipts
from approval_bot.gateway.runtime import children
from approval_bot.store import history, proposals
from approval_bot.text.scrub import well_formed

log = logging.getLogger(__name__)

SET_ASIDE = "set aside"
MAX_CAUSE = 1000


def unseal(letter: Letter) -> Draft:
    fields = Proposing.read(letter)._asdict()
    return Draft(bundle=letter.bundle, route=letter.route, account=letter.account, **fields)


async def take_proposal(gateway: Gateway, letter: Letter) -> None:
    draft = unseal(letter)
    kind = gateway.features.kinds.get(draft.kind)
    if kind is None or not kind.from_agents:
        raise Refused(
            f"A {draft.kind[:40]!r} cannot be proposed.", "Propose a skill, a gene or a guard."
        )
    await admission.submit(gateway, draft, letter.id)


async def drain(gateway: Gateway) -> bool:
    problem = ""
    if gateway.inbox.waiting():
        async with gateway.lock("inbox"):
            for path in gateway.inbox.waiting():
                try:
                    await children.call_if(path.lstat().st_size > LARGE, gateway, _take, path)
                except (OSError, Refused) as error:  # A refusal here is a child's own trouble.
                    problem = f"A letter cannot be taken yet. {explain(error)}"
    await gateway.troubles.record(Area.OTHER, "the inbox", problem)
    return False


async def _take(gateway: Gateway, path: Path) -> None:
    letter = None
    try:
        letter = await _read(gateway, path)
        await handle(gateway, letter)
        await receipts.write_now(gateway, letter.id)
    except (sqlite3.Error, OSError):
        raise  # Our trouble, not the letter's.
    except Refused as refusal:
        await _set_aside(gateway, path, letter, refusal)
    except Exception as error:
        log.exception("A letter could not be handled")
        bug = Refused(f"It could not be handled: {error!r}.", "See the bot's log.")
        await _set_aside(gateway, path, letter, bug)
    else:
        path.unlink(missing_ok=True)


async def _read(gateway: Gateway, path: Path) -> Letter:
    try:
        return await asyncio.to_thread(gateway.inbox.read, path)
    except PermissionError:
        raise Refused("The bot's account may not read it.", "Check the inbox's group.") from None


async def handle(gateway: Gateway, letter: Letter) -> None:
    """Once, however often it comes. The caller holds the inbox's lock."""
    seen = await proposals.letter_digest(gateway.db, letter.id)
    if seen not in (None, "", letter.digest):
        raise Refused("Its id belongs to another letter.", "Send it again.")
    if seen is None:
        handler = gateway.features.letters.get(letter.type)
        if handler is None:
            raise Refused(f"Its type, {letter.type[:40]!r}, is unknown.", "Upgrade approval-bot.")
        await handler(gateway, letter)
        await proposals.note_letter(gateway.db, letter.id, gateway.now(), None, letter.digest)


async def _set_aside(gateway: Gateway, path: Path, letter: Letter | None, why: Refused) -> None:
    why = Refused(well_formed(why.cause[:MAX_CAUSE]), why.remedy)
    reason = str(why)
    log.warning("Set aside %r from the inbox: %s", path.name, reason)
    if letter and await proposals.letter_digest(gateway.db, letter.id) is None:
        gateway.inbox.write_receipt(letter.id, refusal_receipt(letter, why))
    gateway.inbox.set_aside(path, reason)
    await history.record(gateway.db, gateway.now(), None, SET_ASIDE, BOT, reason)
