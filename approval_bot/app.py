"""Put the gateway together from its features."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from approval_bot.config import Settings
from approval_bot.core.clock import Clock, system_clock
from approval_bot.gateway import gene_files, install, letters, receipts
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Features
from approval_bot.sides import make_folders
from approval_bot.store.database import Database
from approval_bot.wiring import gateway as gateway_wiring
from approval_bot.wiring import hosts as hosts_wiring
from approval_bot.wiring import learning as learning_wiring
from approval_bot.wiring import models, operations

WIRING = (
    gateway_wiring.wire,
    hosts_wiring.wire,
    learning_wiring.wire,
    models.wire,
    operations.wire,
)


@asynccontextmanager
async def open_gateway(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Gateway]:
    features = Features()
    for wire in WIRING:
        wire(features, settings)
    make_folders(settings)
    async with Database.open(settings.database) as db:
        yield Gateway(db, settings, features, clock)


async def settle(gateway: Gateway) -> None:
    """Do what the running bot would, so that a command works without it."""
    await letters.drain(gateway)
    await install.step(gateway, retry_after=timedelta(0))
    await gene_files.step(gateway)
    while await receipts.step(gateway):
        pass
