"""Put the gateway together from its features."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from approval_bot.agent.accounts import make_folders
from approval_bot.config import Settings
from approval_bot.core.times.clock import Clock, system_clock
from approval_bot.features.git import wiring as operations
from approval_bot.features.learning import wiring as learning_wiring
from approval_bot.features.proofs import wiring as hosts_wiring
from approval_bot.features.training import wiring
from approval_bot.gateway import wiring as gateway_wiring
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Features
from approval_bot.gateway.install import gene_files, installer
from approval_bot.gateway.intake import letters, receipts
from approval_bot.store.database import Database

WIRING = (
    gateway_wiring.wire,
    hosts_wiring.wire,
    learning_wiring.wire,
    wiring.wire,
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
    await installer.step(gateway, retry_after=timedelta(0))
    await gene_files.step(gateway)
    while await receipts.step(gateway):
        pass
