"""Start the command as a real process, without paying for its imports each time.

A fork server holds the imports. Each child still has its own environment, folder, streams and
session, and can be signalled and killed. What a fresh interpreter imports is tested elsewhere.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from approval_bot import app

_SERVER = multiprocessing.get_context("forkserver")
_IMPORTS = [
    __name__,
    "pytest",  # Each child imports the script that started the tests.
    "approval_bot.cli.main",
    "approval_bot.service",
    "approval_bot.routes.chat.wiring",
    "approval_bot.routes.telegram.route",
    *app.feature_modules("wiring"),
    *app.feature_modules("cli"),
]
_SERVER.set_forkserver_preload(_IMPORTS)


def preload(*modules):
    """Have the server hold these too. Call it before the first command."""
    _SERVER.set_forkserver_preload([*_IMPORTS, *modules])


def _become_the_command(arguments, env, folder, streams, ready):
    from approval_bot.__main__ import main

    os.setsid()
    ready.close()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    time.tzset()
    for number, path in enumerate(streams):
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND if number else os.O_RDONLY
        os.dup2(os.open(path, flags), number)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.argv = ["approval-bot", *arguments]
    sys.exit(main())


class Forked:
    """The part of `Popen` that tests use. `streams` are the paths of input, output and errors."""

    def __init__(self, arguments, env, folder, streams):
        self.args = list(map(str, arguments))
        env = {name: str(value) for name, value in env.items()}
        started, ready = _SERVER.Pipe(duplex=False)
        given = (self.args, env, folder, streams, ready)
        self._child = _SERVER.Process(target=_become_the_command, args=given)
        self._child.start()
        self.pid = self._child.pid
        ready.close()
        started.poll(None)  # Until it has a session of its own, its group cannot be killed.

    def poll(self):
        return self._child.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        self._child.join(timeout)
        if self.returncode is None:
            self._child.kill()
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)


def run(arguments, env, folder, typed, timeout):
    with tempfile.TemporaryDirectory() as scratch:
        streams = [Path(scratch, name) for name in ("input", "output", "errors")]
        streams[0].write_text(typed)
        code = Forked(arguments, env, folder, streams).wait(timeout)
        return subprocess.CompletedProcess(arguments, code, *(p.read_text() for p in streams[1:]))
