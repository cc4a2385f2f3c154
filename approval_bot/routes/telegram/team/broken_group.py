"""While the group takes no messages, each approver hears of it privately and can work there."""

from approval_bot.core.trouble import Area
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery.route_health import Side
from approval_bot.routes.telegram import diagnosis
from approval_bot.routes.telegram.team import roster, views
from approval_bot.store import last_times
from approval_bot.store.last_times import Occasion


async def step(gateway: Gateway) -> bool:
    db = gateway.db
    trouble = await gateway.troubles.of(Area.ROUTE, Side.SENDING)
    told = await last_times.get(db, Occasion.GROUP_BROKE)
    # When Telegram itself cannot be reached, no private chat can be either.
    if trouble and not told and diagnosis.is_about_the_chat(trouble.cause):
        message = views.group_is_broken(trouble)
    elif told and not trouble:
        message = views.GROUP_WORKS
    else:
        return False
    async with db.transaction():
        await last_times.forget(db, Occasion.GROUP_BROKE)
        if trouble:
            await last_times.mark(db, Occasion.GROUP_BROKE, gateway.now())
        for user in (await roster.read(gateway)).names:
            await roster.tell(gateway, user, message)
    return False
