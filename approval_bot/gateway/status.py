"""The state of the gateway at a glance."""

from approval_bot.core.message import Message
from approval_bot.core.proposal import Status
from approval_bot.core.wording import without_settings
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import digest, route_health
from approval_bot.gateway.install import inventory
from approval_bot.gateway.views import status as view
from approval_bot.gateway.views.text import reworded
from approval_bot.store import cards, proposals


async def gather(gateway: Gateway) -> view.Overview:
    db, now, settings = gateway.db, gateway.now(), gateway.settings
    items = await inventory.everything(gateway)
    return view.Overview(
        running=route_health.bot_is_running(gateway),
        warnings=await digest.warnings(gateway),
        route_troubles=list((await route_health.troubles(gateway)).values()),
        pending=await proposals.count(db, Status.PENDING),
        overdue=await proposals.count(db, Status.PENDING, now - settings.patience),
        held=len(await cards.owed(db, now)),
        not_installed=await proposals.count(db, Status.APPROVED),
        installed=sum(bool(item.targets) for item in items),
        not_in_use=sum(not item.targets for item in items),
        targets=await gateway.targets() if await gateway.serves_anyone() else [],
        digest_at=f"{settings.digest_time:%H:%M} {settings.zone}",
    )


async def describe(gateway: Gateway) -> Message:
    """For the chat."""
    return reworded(view.status(await gather(gateway)), without_settings)
