"""Count the steps that the gateway takes on disk and on the route, and break one of them.

The product has no hooks for this. Its real calls into `sqlite3` and `os` are wrapped here.
"""

import errno
import os
import sqlite3
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest.mock import patch

from approval_bot.core.route import RouteDown
from approval_bot.disk import swap
from tests.support.desk import RecordingRoute

_FILE_CALLS = ("open", "mkdir", "rename", "replace", "unlink", "rmdir", "fsync", "fchmod")


def disk_error():
    return OSError(errno.EIO, os.strerror(errno.EIO))


def database_error():
    error = sqlite3.OperationalError("disk I/O error")
    error.sqlite_errorname = "SQLITE_IOERR"
    return error


def network_error():
    return RouteDown("The network is gone.", "Wait.", passing=True)


class Steps:
    """While `armed`, step number `at` calls `strike(error)` in place of what it would do."""

    def __init__(self, at=None, strike=None):
        self.at, self.strike = at, strike
        self.armed = False
        self.taken = []
        self._lock = threading.Lock()

    def take(self, name, error):
        if self.armed:
            with self._lock:
                self.taken.append(name)
                struck = len(self.taken) - 1 == self.at
            if struck:
                self.strike(error())

    @contextmanager
    def watching(self):
        steps = self

        class Connection(sqlite3.Connection):
            changes_at_begin = 0

            def execute(self, sql, *values):
                name = " ".join(sql.split())[:70]
                if sql.startswith("BEGIN"):
                    self.changes_at_begin = self.total_changes
                elif sql == "COMMIT" and self.total_changes == self.changes_at_begin:
                    name = "END with no change"
                steps.take(name, database_error)
                return super().execute(sql, *values)

            def executemany(self, sql, rows):
                steps.take(" ".join(sql.split())[:70], database_error)
                return super().executemany(sql, rows)

        def wrapped(name, real):
            def call(*arguments, **options):
                reads = name == "open" and not arguments[1] & os.O_CREAT
                self.take(f"read {arguments[0]}" if reads else f"file {name}", disk_error)
                return real(*arguments, **options)

            return call

        with ExitStack() as patches:
            connect = partial(sqlite3.connect, factory=Connection)
            patches.enter_context(patch.object(sqlite3, "connect", connect))
            for owner, name in [*((os, name) for name in _FILE_CALLS), (swap, "_exchange")]:
                real = getattr(owner, name)
                patches.enter_context(patch.object(owner, name, wrapped(name, real)))
            yield self


def leaves_a_trace(step):
    """Whether dying just before this step differs from dying just after it."""
    invisible = ("file fsync", "file fchmod")
    return step == "COMMIT" or (step.startswith(("file ", "route ")) and step not in invisible)


class SteppedRoute(RecordingRoute):
    """Each call is two steps: the request, and the reply to one that has taken effect."""

    def __init__(self, steps, chat=()):
        super().__init__()
        self.steps, self.chat = steps, list(chat)

    async def send(self, message, place):
        return await self._stepped("send", super().send, message, place)

    async def edit(self, address, message):
        await self._stepped("edit", super().edit, address, message)

    async def attach(self, address, attachment):
        await self._stepped("attach", super().attach, address, attachment)

    async def _stepped(self, name, call, *arguments):
        self.steps.take(f"route {name}", network_error)
        result = await call(*arguments)
        self.steps.take(f"route reply to {name}", network_error)
        return result
