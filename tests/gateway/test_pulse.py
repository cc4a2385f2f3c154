import asyncio
import os
import signal
import socket
import tempfile

import psutil
import pytest

from approval_bot.gateway.runtime.pulse import Pulse
from tests.support.process import Product, wait_until


@pytest.fixture
def supervisor():
    """A socket such as systemd gives a service. Its path must be short."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link,
    ):
        link.bind(f"{folder}/notify")
        link.settimeout(30)
        yield link


def test_the_bot_feeds_the_watchdog_and_health_tells_running_from_hung(tmp_path, supervisor):
    env = {"NOTIFY_SOCKET": supervisor.getsockname(), "WATCHDOG_USEC": "1000000"}
    with Product(tmp_path, env) as product:
        assert "not running" in product.run("health", expect=1).stderr
        product.start()
        for _ in range(3):
            assert supervisor.recv(100).split() == [b"READY=1", b"WATCHDOG=1"]
        product.run("health")
        bot = psutil.Process(product.process.pid)
        assert not [c for c in bot.net_connections() if c.status == "LISTEN"], "the API is off"

        bot.send_signal(signal.SIGSTOP)
        wait_until(lambda: bot.status() == psutil.STATUS_STOPPED)
        os.utime(product.home / "pulse", (0, 0))
        assert "no life" in product.run("health", expect=1).stderr
        product.kill()
        assert "not running" in product.run("health", expect=1).stderr


async def test_a_transaction_that_hangs_starves_the_watchdog(desk, supervisor, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", supervisor.getsockname())
    supervisor.setblocking(False)
    async with desk.db.transaction():
        beat = asyncio.create_task(Pulse().step(desk.gateway))
        await asyncio.sleep(0.1)
        with pytest.raises(BlockingIOError):
            supervisor.recv(100)
    await beat
    assert b"WATCHDOG=1" in supervisor.recv(100)
