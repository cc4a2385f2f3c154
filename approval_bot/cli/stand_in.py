"""The gateway, opened for the agents' client where no running bot does the work."""

import asyncio
import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any

from approval_bot.cli import command
from approval_bot.core.errors import Refused
from approval_bot.features.learning.lessons import capsules
from approval_bot.gateway.delivery import digest
from approval_bot.gateway.intake import checkins
from approval_bot.store.database import diagnose


class OwnGateway:
    def __init__(self, arguments: command.Arguments) -> None:
        self._settings = command.load_settings(arguments)

    def catch_up(self) -> dict[str, Any]:
        try:
            return asyncio.run(self._catch_up())
        except sqlite3.DatabaseError as error:
            raise Refused(str(error)) from None

    def capsules(self) -> Sequence[Mapping[str, Any]]:
        try:
            return asyncio.run(self._capsules())
        except sqlite3.DatabaseError as error:
            raise diagnose(error, self._settings.database) from None

    async def _catch_up(self) -> dict[str, Any]:
        async with command.opened(self._settings) as gateway:
            await digest.keep_file_current(gateway)
            return await checkins.route_state(gateway)

    async def _capsules(self) -> Sequence[Mapping[str, Any]]:
        async with command.opened(self._settings) as gateway:
            return await capsules.approved(gateway)
