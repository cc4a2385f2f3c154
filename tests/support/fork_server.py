"""The process that holds the product's imports, and forks whenever `forking.py` asks."""

import gc
import multiprocessing
import os
import runpy
import signal
import socket
import sys
import time
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait

from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.disk import programs
from approval_bot.features.learning.catalogue import failure_class
from approval_bot.features.proofs import orders
from tests.support import forking, warming

# What the product imports only when it comes to need them.
_LIBRARIES = """anyio._backends._asyncio apprise dateutil.parser httpcore json5
    openai.resources.chat rapidfuzz.distance ruamel.yaml tzlocal uvicorn.protocols.http.h11_impl"""
# Each is run as a script, and so must not have been imported.
_SCRIPTS = ("__main__", "cli.child", "hosts.hermes.inside")
# Every fork pays for what the server holds, and `mcp` is only ever started afresh.
_UNUSED = ("mcp.",)
_Process = multiprocessing.get_context("fork").Process


def _import_everything():
    package = forking.CHECKOUT / "approval_bot"
    for file in sorted(package.rglob("*.py")):
        name = ".".join(file.relative_to(package).with_suffix("").parts)
        if not name.startswith((*_SCRIPTS, *_UNUSED)):
            import_module(f"approval_bot.{name}".removesuffix(".__init__"))
    for name in _LIBRARIES.split():
        import_module(name)


def _fill_caches():
    warming.share_certificates()
    failure_class.candidates("")
    for kind in (orders.Order, orders.Report):
        with suppress(Refused):
            orders.load(kind, {})
    Settings.of({"APPROVAL_BOT_HOME": os.environ["HOME"]}).faults()


def _carry_out(order, streams):
    os.setpgid(0, order.group)
    os.chdir(order.folder)
    os.environ.clear()
    os.environ.update(order.env)
    time.tzset()
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    if order.forks_children:
        programs.Popen = forking.popen
    gc.enable()
    how, what, *arguments = order.line
    sys.argv = [how, *arguments]
    if how == "-m":
        runpy.run_module(what, run_name="__main__", alter_sys=True)
    else:
        exec(what, {"__name__": "__main__"})


class Server:
    def __init__(self, listener):
        self._listener = listener
        self._signals, self._bell = socket.socketpair()
        self._askers = {}
        """The link to whoever asked for it, by each running child."""

    def serve(self):
        """Until our input closes, which it does however our owner ends."""
        self._bell.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno())
        signal.signal(signal.SIGCHLD, lambda *_: None)
        try:
            while sys.stdin not in (ready := wait([sys.stdin, self._listener, self._signals])):
                if self._signals in ready:
                    self._signals.recv(4096)
                if self._listener in ready:
                    with suppress(ConnectionError, EOFError):  # Who asked may have been killed.
                        self._start()
                self._report_endings()
        finally:
            for child in self._askers:
                child.kill()

    def _start(self):
        asker, _ = self._listener.accept()
        _, streams, *_ = socket.recv_fds(asker, 1, 3)
        link = Connection(asker.detach())
        try:
            order = link.recv()
            child = _Process(target=self._become, args=(order, streams))
            self._askers[child] = link
            child.start()
        finally:
            for stream in streams:
                os.close(stream)
        # Here too, as shells do, so that the group can be killed as soon as the id is known.
        with suppress(PermissionError, ProcessLookupError):
            os.setpgid(child.pid, order.group)
        try:
            link.send(child.pid)
        except ConnectionError:
            child.kill()

    def _become(self, order, streams):
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for ours in (self._listener, self._signals, self._bell, *self._askers.values()):
            ours.close()
        _carry_out(order, streams)

    def _report_endings(self):
        for child in [child for child in self._askers if not child.is_alive()]:
            with self._askers.pop(child) as link, suppress(ConnectionError):
                link.send(child.exitcode)


if __name__ == "__main__":
    gc.disable()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's `&` has it ignored.
    listener = socket.socket(fileno=int(sys.argv[1]))
    forking.address = listener.getsockname()
    _import_everything()
    _fill_caches()
    gc.freeze()
    with suppress(KeyboardInterrupt):
        Server(listener).serve()
