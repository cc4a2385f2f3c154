"""The python-telegram-bot client, as every part of ours uses it."""

import json
import os
import re
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import Any

import httpx
from telegram import LinkPreviewOptions
from telegram.constants import ParseMode
from telegram.error import RetryAfter, TelegramError
from telegram.ext import Defaults, ExtBot
from telegram.request import HTTPXRequest

from approval_bot.config import Settings
from approval_bot.routes.telegram import diagnosis

Client = ExtBot[Any]

# Without this, every "too many requests" prints a deprecation warning.
os.environ.setdefault("PTB_TIMEDELTA", "1")


class _Request(HTTPXRequest):
    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """A proxy's page is one more network fault, and stays out of the log."""
        with suppress(ValueError):
            found = json.loads(payload.decode(errors="replace"))
            if isinstance(found, dict) and found.keys() & {"result", "description"}:
                return found
        raise TelegramError("The answer is not Telegram's")


def check_shape(token: str) -> str:
    """A token goes into a URL, so a stray space or slash must not get that far."""
    if not re.fullmatch(r"[\w:-]+", token, re.ASCII):
        raise diagnosis.bad_token()
    return token


@asynccontextmanager
async def connect(token: str, settings: Settings) -> AsyncIterator[Client]:
    """Nothing is sent until the client is used."""
    warnings.filterwarnings("ignore", "Please use 'Bot\\.")  # See `call_plainly`.
    request = _pool(settings.proxy.get_secret_value() if settings.proxy else None)
    defaults = Defaults(
        parse_mode=ParseMode.HTML, link_preview_options=LinkPreviewOptions(is_disabled=True)
    )
    async with request:
        yield ExtBot(
            check_shape(token),
            base_url=f"{settings.telegram_api_url}/bot",
            request=request,
            get_updates_request=request,
            defaults=defaults,
        )


def _pool(proxy: str | None) -> _Request:
    """One serves polls and sends alike: each would load the certificates again."""
    try:
        return _Request(
            proxy=proxy,  # With none, the environment's is used.
            connect_timeout=10,
            read_timeout=15,
            write_timeout=15,
            media_write_timeout=120,
            httpx_kwargs={"limits": httpx.Limits(max_connections=16, keepalive_expiry=50)},
        )
    except (RuntimeError, ValueError, httpx.InvalidURL):
        raise diagnosis.bad_proxy() from None


async def call_plainly(client: Client, method: str, wait: float = 0, **given: Any) -> Any:
    """The answer as JSON. The library's types refuse a server that is older or newer than it."""
    return await client.do_api_request(method, given, read_timeout=wait + 15)


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
