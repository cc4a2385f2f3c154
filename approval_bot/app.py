"""The list of features, and the gateway that is put together from them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from approval_bot.agent.accounts import make_folders
from approval_bot.config import Settings
from approval_bot.core.times.clock import Clock, system_clock
from approval_bot.disk import doorbell
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Features
from approval_bot.store.database import Database

FEATURES = ("connect", "proofs", "drift", "learning", "guards", "trials", "training", "git", "sync")
"""The folders in `features/`. Each may have a `wiring.py` for the bot and a `cli.py`."""


def feature_modules(name: str) -> list[str]:
    """The dotted names of the features' modules of this name, which are not imported yet."""
    folder = Path(__file__).with_name("features")
    having = [feature for feature in FEATURES if (folder / feature / f"{name}.py").exists()]
    return [f"approval_bot.features.{feature}.{name}" for feature in having]


def wirings() -> list[str]:
    own = ("gateway", "routes.chat", "routes.telegram", "api")
    return [*(f"approval_bot.{part}.wiring" for part in own), *feature_modules("wiring")]


def _wire(settings: Settings) -> Features:
    features = Features()
    for module in wirings():
        import_module(module).wire(features, settings)
    return features


@asynccontextmanager
async def open_gateway(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Gateway]:
    make_folders(settings)
    async with Database.open(settings.database) as db:
        db.on_change = partial(doorbell.ring, settings.home)  # The bot puts its own in its place.
        yield Gateway(db, settings, cache(partial(_wire, settings)), clock)
