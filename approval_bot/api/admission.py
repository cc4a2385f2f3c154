"""What a request passes before its body is parsed: a token, a rate limit and a size limit."""

import asyncio
import math
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from approval_bot.api import tokens
from approval_bot.gateway.context import Gateway
from approval_bot.text.scrub import well_formed

OPEN = ("/health", "/openapi.json")
MAX_BODY = 28 << 20
"""The largest proposal, in base64."""
LARGE = 2 << 20
MAX_PUNCTUATION = 200_000
SECONDS_FOR_BODY = 120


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
    def __init__(self, app: ASGIApp, gateway: Gateway, limit: RateLimit) -> None:
        self._app, self._gateway, self._limit = app, gateway, limit
        self._one_large = asyncio.Lock()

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
                await self._app(scope, _replay(await _body(request), receive), send)
        except Denied as denied:
            await denied.response()(scope, receive, send)
        except ClientDisconnect:
            return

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


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(SECONDS_FOR_BODY):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY:
                    raise _too_large()
    except TimeoutError:
        cause = f"The request did not arrive within {SECONDS_FOR_BODY} s."
        raise Denied(408, cause, "Send it again.") from None
    # Millions of tiny values would take a gigabyte to parse, and hold up taps meanwhile.
    if len(body) > LARGE and sum(map(body.count, b",[{")) > MAX_PUNCTUATION:
        raise Denied(413, "The request has too many parts.", "Send large files as base64.")
    return bytes(body)


def _replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return unread.pop() if unread else await receive()

    return again
