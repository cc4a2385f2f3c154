"""The one list of the bot's background work: workers, among them those that run jobs and tasks."""

import asyncio
from datetime import datetime

from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import alerts, digest, route_health
from approval_bot.gateway.delivery.courier import Courier
from approval_bot.gateway.features import Worker
from approval_bot.gateway.runtime import jobs, queues

LOOK_FOR_DUE_JOBS = 20
HEARTBEAT = 300
ROUTE_CHECK = 3600
TAP_LIFETIME = 150


def of(gateway: Gateway, courier: Courier) -> list[Worker]:
    return [
        *gateway.features.workers,
        *queues.workers(gateway),
        Worker("courier", courier.step, every=30, sooner=courier.rounds.seconds_left),
        Worker("uploads", courier.uploads.step, sooner=courier.uploads.rounds.seconds_left),
        Worker("schedule", _run_what_is_due, LOOK_FOR_DUE_JOBS, timer_from=0.5),
        Worker("clock", _Clock(gateway.now()).step, LOOK_FOR_DUE_JOBS, timer_from=0),
        Worker("heartbeat", _ping, HEARTBEAT, timer_from=5),
        Worker("route check", _check_route, ROUTE_CHECK, timer_from=ROUTE_CHECK),
    ]


async def _run_what_is_due(gateway: Gateway) -> bool:
    """Stored local dates decide that, so no change of the clock skips or doubles a job."""
    async with jobs.head_start(gateway) as running:
        await digest.send_if_due(gateway)
        while not running.done():
            await asyncio.wait([running], timeout=LOOK_FOR_DUE_JOBS)
            await digest.send_if_due(gateway)
    return False


async def _ping(gateway: Gateway) -> bool:
    await alerts.heartbeat(gateway)
    return False


async def _check_route(gateway: Gateway) -> bool:
    gateway.retry_now()
    return False


class _Clock:
    """Notices that the machine has slept for longer than Telegram keeps a tap."""

    def __init__(self, now: datetime) -> None:
        self._last = now.timestamp()

    async def step(self, gateway: Gateway) -> bool:
        before, self._last = self._last, gateway.now().timestamp()
        if self._last - before > TAP_LIFETIME:
            await route_health.woke(gateway)
        return False
