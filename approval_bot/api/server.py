"""Serve the API inside the bot. If it cannot listen, the bot goes on and the digest says so."""

import asyncio
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from approval_bot.api import endpoints
from approval_bot.api.settings import TROUBLE, Listening
from approval_bot.api.waiting import Waiters
from approval_bot.core.trouble import Area
from approval_bot.gateway.context import Gateway

log = logging.getLogger(__name__)

MAX_CONNECTIONS = 500


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # They are the bot's.


async def serve(gateway: Gateway) -> bool:
    """Runs until it is cancelled, unless the port cannot be had."""
    listening = gateway.settings.group(Listening)
    where = f"{listening.api_host} port {listening.api_port}"
    try:
        listener = _listen(listening)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        await gateway.troubles.record(
            Area.OTHER, TROUBLE, f"It cannot listen on {where}: {reason}."
        )
        return False
    with listener:
        await gateway.troubles.clear(Area.OTHER, TROUBLE)
        log.info("The API listens on %s.", where)
        await _answer(gateway, listener, listening)
    return False


def _listen(listening: Listening) -> socket.socket:
    family = socket.AF_INET6 if ":" in listening.api_host else socket.AF_INET
    listener = socket.create_server((listening.api_host, listening.api_port), family=family)
    # Else an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def _answer(gateway: Gateway, listener: socket.socket, listening: Listening) -> None:
    waiters = Waiters(gateway)
    config = uvicorn.Config(
        endpoints.build(gateway, waiters, listening.api_requests_per_minute),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        limit_concurrency=MAX_CONNECTIONS,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    watching = asyncio.create_task(waiters.watch())
    try:
        for ended in (await asyncio.wait([serving, watching], return_when="FIRST_COMPLETED"))[0]:
            ended.result()
    finally:
        watching.cancel()
        waiters.release()
        server.should_exit = True
        await asyncio.wait([serving])
