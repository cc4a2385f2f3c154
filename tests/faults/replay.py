"""Play one story many times from the same start, with a different step broken each time."""

import asyncio
import copy
import os
import pickle
import shutil
import signal
import sqlite3
import traceback
from contextlib import suppress

from approval_bot.core.errors import Refused
from tests.faults import world
from tests.faults.steps import SteppedRoute, Steps
from tests.support.desk import open_desk


def _raise(error):
    raise error


class Replay:
    def __init__(self, folder, arrange):
        self.home, self._start = folder / "home", folder / "start"
        self._last_words = folder / "chat.pickle"
        self.act, self._first_chat = asyncio.run(self._arrange(arrange))
        shutil.copytree(self.home, self._start)
        self.before = world.outcome(self.home, self._first_chat)
        self.play(steps := Steps())
        self.steps, self.after = steps.taken, self.outcome()
        self.messages = len(self.chat)

    async def _arrange(self, arrange):
        async with open_desk(self.home) as desk:
            return await arrange(desk), desk.chat

    def outcome(self):
        return world.outcome(self.home, self.chat)

    def play(self, steps, *acts):
        """From the start. With no `acts`, the story's own."""
        shutil.rmtree(self.home)
        shutil.copytree(self._start, self.home)
        self._route = SteppedRoute(steps, copy.deepcopy(self._first_chat))
        self.chat = self._route.chat
        with steps.watching():
            asyncio.run(self._run(steps, acts or [self.act]))

    async def _run(self, steps, acts):
        async with open_desk(self.home, route=self._route) as desk:
            steps.armed = True
            for act in acts:
                await act(desk)
            await desk.work()
            steps.armed = False

    def fail_at(self, number, then):
        """The step raises an error. The process lives on, and `then` runs in it."""

        async def attempt(desk):
            with suppress(OSError, sqlite3.Error, Refused):
                await self.act(desk)
                await desk.work()
            assert len(steps.taken) > number, "The story took another course."
            steps.armed = False

        self.play(steps := Steps(number, _raise), attempt, *then)

    def die_at(self, number, then):
        """A child process gets SIGKILL at the step. `then` runs after a restart."""

        def die(_):
            self._last_words.write_bytes(pickle.dumps(self.chat))
            os.kill(os.getpid(), signal.SIGKILL)

        if (child := os.fork()) == 0:
            try:
                self.play(Steps(number, die))
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        self._route = SteppedRoute(steps := Steps(), pickle.loads(self._last_words.read_bytes()))
        self.chat = self._route.chat
        asyncio.run(self._run(steps, then))
