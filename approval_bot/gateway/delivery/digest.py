"""The daily digest: gather it, write its file, and owe it once a day."""

import asyncio
import logging
from datetime import date, datetime

from approval_bot.config import PREFIX
from approval_bot.core.message import Message, say
from approval_bot.core.proposal import Status
from approval_bot.core.times.schedule import DAY, is_due
from approval_bot.disk.files import explain, write_whole
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.features import Edition, Section
from approval_bot.gateway.install import room
from approval_bot.gateway.intake import letters
from approval_bot.gateway.runtime import jobs
from approval_bot.gateway.views import digest as view
from approval_bot.store import history, home, installs, last_times, outbox, proposals
from approval_bot.store.database import is_passing
from approval_bot.store.last_times import Occasion

log = logging.getLogger(__name__)

FILE = "digest.md"
_KEY = "digest:"


async def gather(gateway: Gateway, *, sending: bool = False) -> view.Digest:
    db, edition = gateway.db, await _edition(gateway, sending)
    pending = await proposals.with_status(db, Status.PENDING)
    troubles = await route_health.troubles(gateway)
    return view.Digest(
        now=gateway.now(),
        patience=gateway.settings.patience,
        pending=pending,
        route_troubles=[
            t for side, t in troubles.items() if pending or side is not route_health.Side.PHONE
        ],
        warnings=await _sections(gateway, edition, trouble=True),
        decided=await proposals.decided_since(db, edition.since),
        last_decided=await proposals.latest_decided(db, edition.since, view.MOST_DECIDED),
        news=await _sections(gateway, edition, trouble=False),
        has_phone=route_health.Side.PHONE not in troubles,
    )


async def warnings(gateway: Gateway) -> list[Message]:
    """The trouble that the next digest would tell of."""
    return await _sections(gateway, await _edition(gateway, sending=False), trouble=True)


async def _edition(gateway: Gateway, sending: bool) -> Edition:
    last, now = await last_times.get(gateway.db, Occasion.DIGEST_SENT), gateway.now()
    return Edition(last if last and last <= now else now - DAY, sending)


async def _sections(gateway: Gateway, edition: Edition, *, trouble: bool) -> list[Message]:
    wanted = [section for section in gateway.features.sections if section.trouble == trouble]
    return [drawn for section in wanted if (drawn := await _draw(gateway, section, edition))]


async def _draw(gateway: Gateway, section: Section, edition: Edition) -> Message | None:
    try:
        return await section.draw(gateway, edition)
    except Exception as error:
        if is_passing(error):
            raise
        log.exception("A section of the digest failed")
        return say("A part of this digest could not be drawn. The bot's log says why.")


async def write_file(gateway: Gateway, digest: view.Digest) -> None:
    path, data = gateway.settings.home / FILE, view.as_file(digest).encode()
    try:
        if not path.exists() or path.read_bytes() != data:
            await asyncio.to_thread(write_whole, path, data)
    except OSError as error:
        log.warning("The digest file could not be written: %s", explain(error))


async def keep_file_current(gateway: Gateway) -> bool:
    """While the route is down, the file is where the approver can see what waits."""
    db = gateway.db
    is_down = bool(await route_health.troubles(gateway))
    says_down = await last_times.get(db, Occasion.OUTAGE_FILED)
    if is_down and not says_down:
        await last_times.mark(db, Occasion.OUTAGE_FILED, gateway.now())
    if is_down or says_down:
        await write_file(gateway, await gather(gateway))
    if says_down and not is_down:
        await last_times.forget(db, Occasion.OUTAGE_FILED)
    return False


async def send(gateway: Gateway, counts_for: date | None = None) -> view.Digest:
    """Owe the digest now. Without a date it is an extra one, and the daily one still comes."""
    db, now = gateway.db, gateway.now()
    digest = await gather(gateway, sending=True)
    await write_file(gateway, digest)
    async with db.transaction():
        await outbox.discard_unsent(db, _KEY)
        await gateway.post(view.digest(digest), f"{_KEY}{now}")
        if counts_for:
            await home.set_digest_date(db, counts_for)
            await last_times.mark(db, Occasion.DIGEST_SENT, now)
    jobs.write_work_log(
        gateway, "daily-digest", f"{digest.pending_count} pending, {digest.overdue_count} overdue"
    )
    return digest


async def send_if_due(gateway: Gateway) -> None:
    now, at = gateway.now(), gateway.settings.digest_time
    if is_due(now, at, None, await _last_date(gateway, now)):
        # A late one that goes out before today's hour is today's: one a day is enough.
        await send(gateway, now.date())


async def _last_date(gateway: Gateway, now: datetime) -> date | None:
    if sent := await home.digest_date(gateway.db):
        return sent
    oldest = await proposals.with_status(gateway.db, Status.PENDING, 1)
    return oldest[0].created_at.astimezone(now.tzinfo).date() - DAY if oldest else None


async def failures(gateway: Gateway, edition: Edition) -> Message | None:
    found = await gateway.troubles.apart_from_route()
    return view.failures(found) if found else None


async def switched_off(gateway: Gateway, edition: Edition) -> Message | None:
    """A name without our prefix may be set for another program, so only `doctor` tells of it."""
    faults = [str(fault) for fault in gateway.settings.faults() if PREFIX in fault.cause]
    return view.switched_off(faults) if faults else None


async def loose_ends(gateway: Gateway, edition: Edition) -> Message | None:
    db = gateway.db
    stuck = [(await gateway.proposal(i.proposal), i) for i in await installs.failing(db)]
    now = await room.of(gateway)
    return view.loose_ends(
        stuck,
        left_out=[gene for gene in now.left_out() if not now.guarded.get(gene.id)],
        set_aside=await history.count(db, letters.SET_ASIDE, edition.since),
        aside_folder=str(gateway.inbox.aside),
        strangers=await history.count(db, history.TURNED_AWAY, edition.since),
    )
