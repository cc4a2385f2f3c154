"""Running another program: what it may know of our environment, and how it is ended."""

import asyncio
import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from subprocess import Popen, TimeoutExpired
from tempfile import TemporaryFile
from typing import IO

_BASIC = ("HOME", "PATH", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TMPDIR")
NETWORK = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE")

Stream = IO[bytes] | int | None


def environment(source: Mapping[str, str], *needed: str) -> dict[str, str]:
    """What any program needs, and these names in either case. No secret passes unasked."""
    kept = {*_BASIC, *needed}
    return {name: value for name, value in source.items() if name.upper() in kept and value}


@dataclass(frozen=True)
class Finished:
    code: int
    out: bytes
    err: bytes


@dataclass(frozen=True)
class Program:
    """Starting it may raise `OSError`. Running it for longer than allowed raises `TimeoutError`."""

    line: Sequence[str]
    env: Mapping[str, str]
    folder: str | None = None
    ours: bool = False
    """Ours shares our terminal. Another has none to ask at, and is ended with all it started."""
    logs: bool = False
    """Its errors go straight to our log."""
    grace: float = 3
    """Seconds between the request to stop and the kill."""
    most_output: int | None = None

    async def run(self, timeout: float | None, given: bytes = b"") -> Finished:
        with self._captured(given) as (process, out, err):
            # A thread of its own: a long wait must not take one of the few that everyone shares.
            waiter = ThreadPoolExecutor(1)
            try:
                async with asyncio.timeout(timeout):
                    await asyncio.wrap_future(waiter.submit(process.wait))
            finally:
                waiter.shutdown(wait=False)
                if process.returncode is None:
                    await asyncio.to_thread(self._stop, process)
            return Finished(process.returncode, self._read(out), self._read(err))

    def run_blocking(self, timeout: float, given: bytes = b"") -> Finished:
        with self._captured(given) as (process, out, err):
            try:
                return Finished(process.wait(timeout), self._read(out), self._read(err))
            except TimeoutExpired:
                raise TimeoutError from None

    @contextmanager
    def started(self, given: Stream, out: Stream, err: Stream) -> Iterator["Popen[bytes]"]:
        """A process that ends with the block."""
        with Popen(
            self.line,
            env=self.env,
            cwd=self.folder,
            stdin=given,
            stdout=out,
            stderr=None if self.logs else err,
            start_new_session=not self.ours,
        ) as process:
            try:
                yield process
            finally:
                self._stop(process)

    @contextmanager
    def _captured(self, given: bytes) -> Iterator[tuple["Popen[bytes]", IO[bytes], IO[bytes]]]:
        # Files, not pipes: a process that the program leaves running would hold a pipe open.
        with ExitStack() as stack:
            source, out, err = (stack.enter_context(TemporaryFile()) for _ in range(3))
            source.write(given)
            source.seek(0)
            yield stack.enter_context(self.started(source, out, err)), out, err

    def _read(self, file: IO[bytes]) -> bytes:
        file.seek(0)
        return file.read(self.most_output or -1)

    def _stop(self, process: "Popen[bytes]") -> None:
        """SIGTERM comes first, so that it can end what it has begun elsewhere."""
        send = os.kill if self.ours else os.killpg
        for number in (signal.SIGTERM, signal.SIGKILL):
            if process.poll() is None:
                with suppress(ProcessLookupError, PermissionError, TimeoutExpired):
                    send(process.pid, number)
                    process.wait(self.grace)
