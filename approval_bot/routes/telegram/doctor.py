"""The route's lines in `doctor`. Nothing here polls: that would disturb the running bot."""

from contextlib import suppress

from telegram.error import RetryAfter, TelegramError

from approval_bot.core.message import say
from approval_bot.core.route import Check, RouteDown, TooFast, Undeliverable
from approval_bot.core.wording import when
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.routes.telegram import diagnosis
from approval_bot.routes.telegram.place import Address
from approval_bot.routes.telegram.route import Telegram
from approval_bot.store import home


async def checks(gateway: Gateway) -> list[Check]:
    try:
        telegram = Telegram(gateway)
    except RouteDown as trouble:
        return [Check.failed("route", trouble)]
    async with telegram:
        try:
            await telegram.client.get_me()
            hooked = (await telegram.client.get_webhook_info()).url
        except RetryAfter:
            return [Check.failed("telegram", diagnosis.too_fast())]
        except TelegramError as error:
            return [Check.failed("telegram", diagnosis.diagnose(error) or diagnosis.bad_token())]
        taps = (
            Check.failed("taps", diagnosis.webhook()) if hooked else await _rival(gateway, telegram)
        )
        return [Check("telegram", True), await _chat(gateway, telegram), taps]


async def _chat(gateway: Gateway, telegram: Telegram) -> Check:
    topic = telegram.home.place.topic
    try:
        standing = await telegram.standing()
        if topic and not standing.has_topics:
            raise diagnosis.no_topics()
        if topic or route_health.Side.SENDING in await route_health.troubles(gateway):
            await _prove_by_sending(telegram)
        if not standing.takes_files:
            raise diagnosis.no_files()
    except RouteDown as trouble:
        return Check.failed("chat", trouble)
    except TooFast:
        return Check.failed("chat", diagnosis.too_fast())
    return Check("chat", True)


async def _prove_by_sending(telegram: Telegram) -> None:
    """Only a real message shows that a topic is open, or that what stopped the bot is over."""
    with suppress(Undeliverable, TelegramError):
        address = await telegram.send(say("Checking that this chat works.", silent=True), "")
        await telegram.client.delete_message(*Address.parse(address))


async def _rival(gateway: Gateway, telegram: Telegram) -> Check:
    """Only the running bot can notice another poller, so this is what it last saw."""
    last = await home.last_receiving_trouble(gateway.db)
    if last is None or await home.route_name(gateway.db) != telegram.name:
        return Check("taps", True)
    seen = when(last.since, gateway.now())
    lasts = route_health.Side.RECEIVING in await route_health.troubles(gateway)
    if lasts and last.cause != diagnosis.webhook().cause:
        return Check("taps", False, f"{last.cause} Seen since {seen}.", last.remedy)
    return Check("taps", True, f"They arrive now. The last fault began {seen}. {last.cause}")
