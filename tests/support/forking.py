"""Start the command, or a child of its own, as a real process without paying for its imports.

One fork server holds the imports for the whole run. Each process still has its own environment,
folder and streams, and can be signalled and killed. A command has a process group, which its
children join. Tests marked `fresh`, and those outside `make test`, start children afresh.
"""

import atexit
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from approval_bot.disk import programs

CHECKOUT = Path(__file__).parents[2]
ADDRESS = "APPROVAL_BOT_TEST_FORK_SERVER"
address = os.environ.get(ADDRESS)
_PYTHON = sys.executable
_starting = threading.Lock()


def start_server():
    """Unless this process or one above it has done so. It does not wait for the imports."""
    global address
    with _starting:
        if address:
            return
        atexit.register((stack := ExitStack()).close)
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        with socket.create_server(f"{folder}/forks", family=socket.AF_UNIX) as listener:
            server = subprocess.Popen(
                [_PYTHON, "-Pm", "tests.support.fork_server", str(listener.fileno())],
                env={"PYTHONPATH": str(CHECKOUT), "LANG": "C.UTF-8", "HOME": folder},
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[listener.fileno()],
            )
            stack.enter_context(server)
            os.environ[ADDRESS] = address = listener.getsockname()


@dataclass
class Order:
    line: list[str]
    """Python's arguments, from `-m` or `-c` on."""
    env: dict[str, str]
    folder: str
    group: int
    """The process group to join, or 0 for one of its own."""
    forks_children: bool


class Forked:
    """The part of `Popen` that is used. `streams` are the files for input, output and errors."""

    def __init__(self, line, env, folder, streams, group=0):
        unheard = {name for name in env if name.startswith("PYTHON")} - {"PYTHONPATH"}
        assert not unheard, f"Only a new interpreter reads {unheard}."
        start_server()
        self.args = list(map(str, line))
        self._code = None
        self._reading = threading.Lock()
        with socket.socket(socket.AF_UNIX) as asker:
            asker.connect(address)
            socket.send_fds(asker, [b"."], streams)
            self._link = Connection(asker.detach())
        env = {name: str(value) for name, value in env.items()}
        self._link.send(Order(self.args, env, str(folder), group, programs.Popen is popen))
        self.pid = self._link.recv()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait()

    def poll(self):
        with self._reading:
            if self._code is None and self._link.poll():
                self._code = self._link.recv()
            return self._code

    returncode = property(poll)

    def wait(self, timeout=None):
        self._link.poll(timeout)  # The server closes it after the code, so it stays ready.
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        os.kill(self.pid, number)


def popen(line, **how):
    """For `programs.Popen`. Our child and the host worker are forked, and all else is run."""
    is_child = list(line[1:]) == ["-P", "-m", "approval_bot.cli.child"]
    is_worker = list(line[1:3]) == ["-I", "-c"] and "worker.once(" in line[3]
    if line[0] != _PYTHON or how["start_new_session"] or not (is_child or is_worker):
        return subprocess.Popen(line, **how)
    errors = how["stderr"].fileno() if how["stderr"] else 2
    streams = [how["stdin"].fileno(), how["stdout"].fileno(), errors]
    return Forked(line[2:], how["env"], how["cwd"] or os.getcwd(), streams, os.getpgrp())


def command(arguments, env, folder, paths):
    """`paths` are those of its input, output and errors."""
    with ExitStack() as stack:
        files = map(stack.enter_context, map(open, paths, ("rb", "ab", "ab")))
        streams = [file.fileno() for file in files]
        return Forked(["-m", "approval_bot", *arguments], env, folder, streams)


def run(arguments, env, folder, typed, timeout):
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, name) for name in ("input", "output", "errors")]
        paths[0].write_text(typed)
        process = command(arguments, env, folder, paths)
        try:
            code = process.wait(timeout)
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
        return subprocess.CompletedProcess(arguments, code, *(p.read_text() for p in paths[1:]))
