"""Requests that wait for an outcome. One query serves them all, however many there are."""

import asyncio
from contextlib import suppress

from approval_bot.core.proposal import Proposal, Status
from approval_bot.gateway.context import Gateway
from approval_bot.store import proposals

LOOK_EVERY = 0.2
_OPEN = (Status.PENDING, Status.APPROVED)


class Waiters:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._waiting: dict[asyncio.Event, str] = {}

    async def wait(self, proposal: Proposal, seconds: float) -> None:
        if proposal.status not in _OPEN or not seconds:
            return
        bell = asyncio.Event()
        self._waiting[bell] = proposal.id
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(bell.wait(), seconds)
        finally:
            del self._waiting[bell]

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            if self._waiting:
                found = await proposals.several(self._gateway.db, [*set(self._waiting.values())])
                settled = {each.id for each in found if each.status not in _OPEN}
                for bell, proposal_id in self._waiting.items():
                    if proposal_id in settled:
                        bell.set()

    def release(self) -> None:
        """Have every request answer now, with things as they stand."""
        for bell in self._waiting:
            bell.set()
