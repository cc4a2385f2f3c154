"""What a request passes before its body is parsed: a token, a rate limit and a size limit."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from approval_bot.api import tokens
from approval_bot.core import bundle
from approval_bot.core.errors import Refused
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.runtime import children
from approval_bot.text.scrub import well_formed

log = logging.getLogger(__name__)

OPEN = ("/health", "/openapi.json")
MAX_BODY = 28 << 20
"""The largest proposal, in base64."""
LARGE = 2 << 20
MAX_PUNCTUATION = 200_000
SECONDS_FOR_BODY = 120
WITH_FILES = ("/v1/proposals", "/v1/sync/letters")
CANNOT_STORE = "The gateway cannot store anything now."
_PLAIN_SCOPE = ("type", "http_version", "method", "scheme", "path", "query_string", "headers")

Aside = Callable[[Gateway, Scope, Path], Awaitable[list[Message]]]
"""Answers, in a child process, a request whose body is in a file."""


class Denied(HTTPException):
    def __init__(
        self, status: int, cause: str, remedy: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, cause, headers)
        self.remedy = remedy

    def response(self) -> JSONResponse:
        texts = {"cause": self.detail, "remedy": self.remedy}
        problem = {name: well_formed(text) for name, text in texts.items()}
        return JSONResponse(problem, self.status_code, self.headers)


class RateLimit:
    """A minute's worth may come at once, and the allowance then fills up evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute, self._clock = per_minute, clock
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, agent: str) -> None:
        now, rate = self._clock(), self._per_minute / 60
        left, then = self._left.get(agent, (self._per_minute, now))
        left = min(self._per_minute, left + (now - then) * rate)
        if left < 1:
            seconds = math.ceil((1 - left) / rate)
            cause = f"This token may make {self._per_minute} requests a minute."
            raise Denied(429, cause, f"Try again in {seconds} s.", {"Retry-After": str(seconds)})
        self._left[agent] = (left - 1, now)


class Door:
    def __init__(self, app: ASGIApp, gateway: Gateway, limit: RateLimit, aside: Aside) -> None:
        self._app, self._gateway, self._limit, self._aside = app, gateway, limit, aside
        self._one_large, self._one_child = asyncio.Lock(), asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] in OPEN:
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            request.state.agent = await self._agent(request)
            self._limit.spend(request.state.agent)
            # One large body at a time bounds the memory that the API can take.
            async with self._one_large if _size(request) > LARGE else nullcontext():
                if scope["path"] in WITH_FILES and _size(request) > bundle.LARGE:
                    await self._pass_to_child(request, send)
                else:
                    body = BytesIO()
                    await _read(request, body)
                    await self._app(scope, replay(body.getvalue(), receive), send)
        except Denied as denied:
            await denied.response()(scope, receive, send)
        except ClientDisconnect:
            return

    async def _pass_to_child(self, request: Request, send: Send) -> None:
        """By way of a file, so that the bot neither holds nor parses a large proposal."""
        scope = {name: request.scope[name] for name in _PLAIN_SCOPE}
        scope["state"] = {"agent": request.state.agent}
        try:
            with NamedTemporaryFile(prefix="approval-bot-") as body:
                await _read(request, body.file)
                body.flush()
                if body.tell() <= bundle.LARGE:  # One sent in chunks may turn out small.
                    body.seek(0)
                    await self._app(request.scope, replay(body.read(), request.receive), send)
                    return
                async with self._one_child:
                    answer = await children.call_with_gateway(
                        self._gateway, self._aside, scope, Path(body.name)
                    )
        except (Refused, OSError) as error:
            log.warning("The API cannot store a request: %s", error)
            raise Denied(503, CANNOT_STORE, "Try again later.") from None
        for message in answer:
            await send(message)

    async def _agent(self, request: Request) -> str:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and (
            agent := await tokens.holder(self._gateway, token.strip())
        ):
            return agent
        raise Denied(
            401,
            "The API token is missing, wrong or revoked.",
            "Get one with `approval-bot token issue AGENT` on the gateway.",
            {"WWW-Authenticate": "Bearer"},
        )


def _size(request: Request) -> int:
    """The most that the body can be."""
    if "transfer-encoding" in request.headers:
        return MAX_BODY
    if (size := int(request.headers.get("content-length", 0))) > MAX_BODY:
        raise _too_large()
    return size


def _too_large() -> Denied:
    return Denied(413, f"The request is over {MAX_BODY >> 20} MiB.", "Leave out large files.")


async def _read(request: Request, body: IO[bytes]) -> None:
    punctuation = 0
    try:
        async with asyncio.timeout(SECONDS_FOR_BODY):
            async for chunk in request.stream():
                body.write(chunk)
                punctuation += sum(map(chunk.count, b",[{"))
                if body.tell() > MAX_BODY:
                    raise _too_large()
    except TimeoutError:
        cause = f"The request did not arrive within {SECONDS_FOR_BODY} s."
        raise Denied(408, cause, "Send it again.") from None
    # Millions of tiny values would take a gigabyte to parse, and hold up taps meanwhile.
    if body.tell() > LARGE and punctuation > MAX_PUNCTUATION:
        raise Denied(413, "The request has too many parts.", "Send large files as base64.")


def replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
