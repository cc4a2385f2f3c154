"""The gateway with Telegram as its route, on a thread of its own, so that tests can block."""

import asyncio
import threading
from contextlib import AsyncExitStack
from datetime import timedelta

from approval_bot.app import open_gateway
from approval_bot.config import Settings
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft
from approval_bot.core.times.clock import system_clock
from approval_bot.gateway.delivery import card_queue, route_health
from approval_bot.gateway.delivery.courier import Courier
from approval_bot.gateway.intake import admission
from approval_bot.gateway.runtime import crew, supervisor
from approval_bot.routes.telegram.doctor import checks
from approval_bot.routes.telegram.route import Telegram
from approval_bot.store import outbox
from tests.support.bundles import bundle_of, skill_text
from tests.support.process import AFTER_MIDNIGHT, wait_until
from tests.support.warming import with_database


class RunningBot:
    """It has no timers: a test calls what they would, through `do`."""

    def __init__(self, api, home):
        self.api = api
        self.skills = home / "skills"
        self.ahead = timedelta(0)
        self._env = {
            "APPROVAL_BOT_HOME": str(home),
            "APPROVAL_BOT_TIMEZONE": AFTER_MIDNIGHT,
            "APPROVAL_BOT_MESSAGES_PER_MINUTE": "60000",
        }
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._stack = AsyncExitStack()
        self._tasks = []

    def __enter__(self):
        self._thread.start()
        return self.configure(self.api.phone)

    def __exit__(self, *_):
        self._await(self._close())
        self._await(self._loop.shutdown_default_executor())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def configure(self, phone, **settings):
        """Stops, and opens the same home with this chat as the route. `start` runs it again."""
        self._await(self._close())
        named = {f"APPROVAL_BOT_{name.upper()}": str(value) for name, value in settings.items()}
        given = {name: value for name, value in (self._env | phone.env | named).items() if value}
        read = with_database(Settings.of(given))
        opened = open_gateway(read, lambda: system_clock() + self.ahead)
        self.gateway = self._await(self._stack.enter_async_context(opened))
        return self

    def start(self, wait=True):
        self._await(self._serve())
        if wait:
            self.api.wait_for_poll()
            self.settle()
        return self

    def do(self, use_case, *arguments):
        return self._await(use_case(self.gateway, *arguments))

    def settle(self):
        """Waits until every update is handled and nothing is owed."""
        self.api.wait_for_poll()
        owed = (outbox.next_owed, outbox.next_with_files)
        wait_until(
            lambda: not any(self._await(first(self.gateway.db)) for first in owed),
            "an empty outbox",
        )

    def propose(self, name, body=None, description=None, files=None, wait=True, **details):
        content = {"SKILL.md": skill_text(name, body, description), **(files or {})}
        return self._submit(Draft("skill", bundle_of(content), **details), wait)

    def propose_gene(self, when, do, **details):
        return self._submit(Draft("gene", Rule.of(when, do, "").bundle(None), **details))

    def status(self, proposal):
        return self._await(self.gateway.proposal(proposal)).status

    def wait_for_status(self, proposal, status):
        wait_until(lambda: self.status(proposal) == status, f"{proposal} to be {status}")

    def troubles(self):
        return " ".join(trouble.cause for trouble in self.do(route_health.troubles).values())

    def doctor(self):
        """The causes of the checks that fail."""
        failed = [check for check in self.do(checks) if not check.ok]
        assert all(check.remedy for check in failed)
        return " ".join(check.cause for check in failed)

    def _submit(self, draft, wait=True):
        """A card that was still on its way would be taken for the answer to the next question."""
        proposal = self.do(admission.submit, draft).proposal.id
        if wait and self._tasks:
            self.do(card_queue.release)  # Until then the outbox is empty, and looks settled.
            self.settle()
        return proposal

    def _await(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)

    async def _serve(self):
        gateway = self.gateway
        route = await self._stack.enter_async_context(Telegram(gateway))
        await route_health.use_route(gateway, route.name)
        await route_health.greet(gateway)
        woken = [w for w in crew.of(gateway, Courier(route)) if w.timer_from is None]
        self._tasks = [
            *map(asyncio.create_task, (route.listen(), supervisor.run_all(gateway, woken)))
        ]

    async def _close(self):
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        await self._stack.aclose()
        with self.api.changed:
            self.api.updates.parked = None
        assert all(isinstance(end, asyncio.CancelledError) for end in ends), ends
