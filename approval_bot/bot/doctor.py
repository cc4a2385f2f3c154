"""The route's lines in `doctor`. Nothing here polls: that would disturb the running bot."""

from contextlib import suppress

from telegram.error import RetryAfter, TelegramError

from approval_bot.bot import diagnosis
from approval_bot.bot.place import Address
from approval_bot.bot.service import Telegram
from approval_bot.core.message import say
from approval_bot.core.route import Check, RouteDown, TooFast, Undeliverable
from approval_bot.gateway import health
from approval_bot.gateway.context import Gateway
from approval_bot.views.wording import when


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
        updates = Check.failed("taps", diagnosis.webhook()) if hooked else await _rival(gateway)
        return [Check("telegram", True), await _chat(telegram), updates]


async def _chat(telegram: Telegram) -> Check:
    try:
        allowed = await telegram.permissions()
        if allowed and allowed.can_send_documents is False:
            raise diagnosis.no_files()
        if telegram.home.place.topic:
            await _prove_topic(telegram)
    except RouteDown as trouble:
        return Check.failed("chat", trouble)
    except TooFast:
        return Check.failed("chat", diagnosis.too_fast())
    return Check("chat", True)


async def _prove_topic(telegram: Telegram) -> None:
    """Only a real message shows that a topic exists and is open."""
    with suppress(Undeliverable, TelegramError):
        place = telegram.home.place
        if not (place.private or (await telegram.client.get_chat(place.chat)).is_forum):
            raise diagnosis.no_topics()
        address = await telegram.send(say("Checking that this topic works.", silent=True), "")
        await telegram.client.delete_message(*Address.parse(address))


async def _rival(gateway: Gateway) -> Check:
    """Only the running bot can notice another poller, so this is what it last saw."""
    last = await health.last_conflict(gateway)
    if last is None:
        return Check("taps", True)
    seen = when(last.since, gateway.now())
    lasts = health.Side.RECEIVING in await health.troubles(gateway)
    if lasts and last.cause != diagnosis.webhook().cause:
        return Check("taps", False, f"{last.cause} Seen since {seen}.", last.remedy)
    return Check("taps", True, f"Last seen {seen}, and over now. {last.cause}")
