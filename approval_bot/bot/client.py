"""The python-telegram-bot client, as every part of ours uses it."""

import json
import os
import re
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

from approval_bot.bot import diagnosis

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
async def connect(token: str, api_url: str) -> AsyncIterator[Client]:
    """Nothing is sent until the client is used."""
    # One pool serves polls and sends alike: each pool would load the certificates again.
    request = _Request(
        connect_timeout=10,
        read_timeout=15,
        write_timeout=15,
        media_write_timeout=120,
        httpx_kwargs={"limits": httpx.Limits(max_connections=16, keepalive_expiry=50)},
    )
    defaults = Defaults(
        parse_mode=ParseMode.HTML, link_preview_options=LinkPreviewOptions(is_disabled=True)
    )
    async with request:
        yield ExtBot(
            check_shape(token),
            base_url=f"{api_url}/bot",
            request=request,
            get_updates_request=request,
            defaults=defaults,
        )


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
