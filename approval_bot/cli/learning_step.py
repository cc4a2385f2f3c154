"""The child process of `learning.runner`: a request on standard input, an answer on its output."""

import asyncio
import json
import sqlite3
import sys
from datetime import datetime
from typing import Any

from approval_bot import app
from approval_bot.cli import logs
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.times.clock import system_clock
from approval_bot.disk.files import refusal_for
from approval_bot.features.learning import steps
from approval_bot.store.database import diagnose


async def answer(request: dict[str, Any]) -> dict[str, Any]:
    settings = Settings.of(request["settings"])
    logs.start(settings.secret_values())
    ahead = datetime.fromisoformat(request["now"]) - system_clock()
    try:
        async with app.open_gateway(settings, lambda: system_clock() + ahead) as gateway:
            return {"result": await steps.perform(gateway, request["step"], *request["arguments"])}
    except Refused as error:
        refusal = error
    except OSError as error:
        refusal = refusal_for(error)
    except sqlite3.DatabaseError as error:
        refusal = diagnose(error, settings.database)
    return {"refused": (refusal.cause, refusal.remedy)}


if __name__ == "__main__":
    print(json.dumps(asyncio.run(answer(json.load(sys.stdin)))))
