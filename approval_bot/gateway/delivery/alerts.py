"""Say it elsewhere when the chat cannot be relied on."""

import asyncio
import hashlib
import logging
from datetime import timedelta

from approval_bot.config import Settings
from approval_bot.core.proposal import Status
from approval_bot.core.route import Check
from approval_bot.core.times.schedule import DAY
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.views import notices
from approval_bot.store import history, last_times, proposals
from approval_bot.store.last_times import Occasion

log = logging.getLogger(__name__)

SILENCE = timedelta(days=7)
_RETRY = timedelta(minutes=5)
_UNKNOWN_ADDRESS = "Address %d in APPROVAL_BOT_APPRISE_URLS is not one that Apprise knows."


async def current(gateway: Gateway) -> dict[str, str]:
    """What is wrong now, by subject."""
    db, now = gateway.db, gateway.now()
    pending = await proposals.count(db, Status.PENDING)
    found = {
        trouble.cause: notices.route_alert(trouble, pending)
        for trouble in (await route_health.troubles(gateway)).values()
    }
    overdue = await proposals.count(db, Status.PENDING, now - gateway.settings.patience)
    if overdue and not found and await _approver_is_silent(gateway):
        found["silence"] = notices.silence_alert(overdue)
    # What stops a sender has been said above, and a full disk stops other workers too.
    stalls = gateway.troubles.stalls()
    said = {stall.cause for stall in stalls if stall.subject in route_health.SENDERS}
    if unsaid := [stall for stall in stalls if stall.cause not in said]:
        found["stalled"] = notices.stalled_alert(unsaid[0])
    return found


async def _approver_is_silent(gateway: Gateway) -> bool:
    db, since = gateway.db, gateway.now() - SILENCE
    heard = await last_times.get(db, Occasion.HEARD)
    decisions = [await history.count(db, action, since) for action in ("approved", "rejected")]
    return not any(decisions) and (heard is None or heard < since)


async def step(gateway: Gateway) -> bool:
    """Raise each alert once a day while it lasts."""
    urls = [url.get_secret_value() for url in gateway.settings.apprise_urls]
    for subject, text in (await current(gateway)).items():
        # Workers stop and recover one by one, so one cause comes up under several subjects.
        causes = [stall.cause for stall in gateway.troubles.stalls() if stall.cause in text]
        if all([await _is_due(gateway, each) for each in (subject, *causes)]):
            log.warning("%s", text)
            tries = (_tell(gateway, subject, text, *address) for address in enumerate(urls, 1))
            if delivered := all(await asyncio.gather(*tries)):
                gateway.alerted.update(dict.fromkeys(causes, gateway.now()))
            await _note(gateway, subject, delivered)
    await gateway.troubles.share_stalls()
    return False


async def _tell(gateway: Gateway, subject: str, text: str, number: int, url: str) -> bool:
    """Each address has its own record, so that a dead one repeats nothing at the others."""
    subject = f"{subject} at {hashlib.sha256(url.encode(errors='replace')).hexdigest()[:12]}"
    if not await _is_due(gateway, subject):
        return True
    if delivered := await asyncio.to_thread(_notify, number, url, text):
        await _note(gateway, subject, delivered)
    return delivered


async def _note(gateway: Gateway, subject: str, delivered: bool) -> None:
    if delivered:
        for old in [one for one, at in gateway.alerted.items() if abs(gateway.now() - at) >= DAY]:
            del gateway.alerted[old]
        gateway.alerted[subject] = gateway.now()
    outcome = Occasion.ALERT_SENT if delivered else Occasion.ALERT_FAILED
    await last_times.mark(gateway.db, outcome, gateway.now(), subject)


async def _is_due(gateway: Gateway, subject: str) -> bool:
    db, now = gateway.db, gateway.now()
    pauses = (
        (gateway.alerted.get(subject), DAY),
        (await last_times.get(db, Occasion.ALERT_SENT, subject), DAY),
        (await last_times.get(db, Occasion.ALERT_FAILED, subject), _RETRY),
    )
    return all(last is None or abs(now - last) >= pause for last, pause in pauses)


def _notify(number: int, url: str, text: str) -> bool:
    import apprise  # Large, and most days never needed.

    service = apprise.Apprise()
    if not service.add(url):
        log.error(_UNKNOWN_ADDRESS, number)
        return False
    if not (delivered := bool(service.notify(title="approval-bot needs you", body=text))):
        log.error("The alert did not reach address %d in APPROVAL_BOT_APPRISE_URLS.", number)
    return delivered


def checks(settings: Settings) -> list[Check]:
    """For `doctor`: otherwise a mistyped address shows only on the day that it is needed."""
    found = []
    for number, url in enumerate(settings.apprise_urls, 1):
        import apprise

        if not apprise.Apprise().add(url.get_secret_value()):
            cause = _UNKNOWN_ADDRESS % number
            found.append(Check("alerts", False, cause, "Write it as Apprise's list of URLs shows."))
    beat = settings.heartbeat_url
    if beat and not beat.get_secret_value().lower().startswith(("http://", "https://")):
        cause = "The heartbeat is off. APPROVAL_BOT_HEARTBEAT_URL is not a web address."
        found.append(Check("heartbeat", False, cause, "Start it with http:// or https://."))
    return found


async def heartbeat(gateway: Gateway) -> None:
    """Ping only while all is well, so that the service behind the URL raises the alarm."""
    url = gateway.settings.heartbeat_url
    if url is None or await current(gateway):
        return
    import httpx  # It would add a fifth to the time that every command takes to start.

    try:
        async with httpx.AsyncClient(timeout=10) as client:
            (await client.get(url.get_secret_value())).raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        log.warning("The heartbeat URL could not be reached: %s", type(error).__name__)
