"""Send the files of messages that have gone. It works beside the courier, and holds up no card."""

import asyncio
import logging
import sqlite3
from collections import Counter
from functools import partial
from pathlib import Path

from approval_bot.core.message import Attachment
from approval_bot.core.proposal import Status
from approval_bot.core.route import Route, RouteDown, TooFast, Undeliverable
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import attempts, cards, missing_files
from approval_bot.gateway.delivery.rounds import Rounds
from approval_bot.gateway.views import notices
from approval_bot.store import bundles, outbox, setbacks
from approval_bot.store.outbox import Owed
from approval_bot.store.setbacks import Part

log = logging.getLogger(__name__)

MOST_TRIES = 6
LONGEST_UPLOAD = 900.0


class Uploads:
    def __init__(self, route: Route) -> None:
        self.route = route
        self.rounds = Rounds()
        self._recorder = attempts.Recorder()
        self._tries: Counter[int] = Counter()
        self._at_hand: dict[int, tuple[Attachment, ...]] = {}

    def expect(self, message: int, files: tuple[Attachment, ...]) -> None:
        """Spares drawing them again. Only the latest are kept, since they can be large."""
        self._at_hand = {message: files}

    async def step(self, gateway: Gateway) -> bool:
        await self._recorder.catch_up()
        self.rounds.begin_if_due()
        if owed := await self._next(gateway):
            began = gateway.now()
            try:
                await self.upload(gateway, owed)
                return True
            except (RouteDown, TooFast) as failure:
                fault = attempts.as_fault(failure)
                await setbacks.record(gateway.db, owed.id, Part.FILES, fault, began, strike=True)
                if await self._is_hopeless(gateway, owed, failure):
                    await self._recorder.write(partial(self._give_up, gateway, owed, fault.cause))
                    return True
        if owed and await self._next(gateway):
            return True
        self.rounds.finish()
        if self._tries and not await setbacks.exist(gateway.db):
            self._tries.clear()  # Their messages were withdrawn.
        return False

    async def _next(self, gateway: Gateway) -> Owed | None:
        return await outbox.next_with_files(gateway.db, self.rounds.sitting_out(gateway.now()))

    async def upload(self, gateway: Gateway, owed: Owed) -> None:
        assert owed.address
        every: tuple[Attachment, ...] = ()
        try:
            every = await self._files(gateway, owed)
            files = every[owed.attached :]
            for count, file in enumerate(files, owed.attached + 1):
                await self.route.ready()
                async with attempts.within(LONGEST_UPLOAD):
                    await self.route.attach(owed.address, file)
                await self._recorder.write(partial(outbox.attached, gateway.db, owed.id, count))
        except (RouteDown, TooFast, sqlite3.Error, OSError):
            raise
        except Exception as error:
            is_bug = not isinstance(error, Undeliverable)
            log.warning("A file could not be delivered: %s", error, exc_info=is_bug)
            await self._recorder.write(partial(self._give_up, gateway, owed, str(error)))
        else:
            async with gateway.db.transaction():
                await self._close(gateway, owed)
                if files and owed.card:
                    await missing_files.arrived(gateway, owed.card)
        finally:
            for path in [file.path for file in every if file.path]:
                Path(path).unlink(missing_ok=True)

    async def _files(self, gateway: Gateway, owed: Owed) -> tuple[Attachment, ...]:
        at_hand = self._at_hand.pop(owed.id, None)
        proposal = await gateway.proposal(owed.proposal) if owed.proposal else None
        if proposal and proposal.status is not Status.PENDING and not owed.asked_for:
            return ()
        if proposal and not owed.message and await bundles.any_large(gateway.db, proposal.id):
            return await cards.files(gateway, proposal)
        files = at_hand or (await attempts.draw(gateway, owed, proposal, new=True)).attachments
        return tuple([await cards.packed(gateway, file) for file in files])

    async def _is_hopeless(
        self, gateway: Gateway, owed: Owed, failure: RouteDown | TooFast
    ) -> bool:
        self._tries[owed.id] += 1
        self.rounds.fail(owed.id)
        if isinstance(failure, TooFast):
            if failure.seconds > attempts.SHORT_WAIT:
                return True
            await asyncio.sleep(failure.seconds)
        if self._tries[owed.id] < MOST_TRIES:
            return False
        try:
            await self.route.check()
        except (RouteDown, TooFast):
            return False  # Nothing gets through, so the file waits like everything else.
        return True

    async def _give_up(self, gateway: Gateway, owed: Owed, cause: str) -> None:
        async with gateway.db.transaction():
            await self._close(gateway, owed)
            if owed.card and await missing_files.warn(gateway, owed.card):
                return
            names = (file.name for file in owed.message.attachments) if owed.message else ()
            notice = notices.file_refused(", ".join(names) or f"of {owed.proposal}", cause)
            await outbox.post(gateway.db, notice, gateway.now(), place=owed.place)

    async def _close(self, gateway: Gateway, owed: Owed) -> None:
        del self._tries[owed.id]
        await outbox.files_settled(gateway.db, owed.id)
        await setbacks.clear(gateway.db, owed.id, Part.FILES)
