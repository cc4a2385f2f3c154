"""A week of made-up agent sessions, for the demo to learn from."""

import json
from datetime import timedelta

from approval_bot.core.evidence.event import Call, Event, ToolUse
from approval_bot.gateway.context import Gateway
from approval_bot.store import events

AGENT, TOOL = "assistant", "send_report"
_DATES = {"14/03/2026": "2026-03-14", "March 17": "2026-03-17", "20.3.26": "2026-03-20"}


async def record_failures(gateway: Gateway) -> list[Event]:
    """Three sessions make one mistake and mend it; an outage in each teaches nothing."""
    made = []
    for days, (wrong, right) in zip((6, 3, 1), _DATES.items(), strict=True):
        at, session = gateway.now() - timedelta(days=days), f"session-{days}"
        mended = Call(TOOL, json.dumps({"date": right}))
        mistake = (TOOL, {"date": wrong}, f"Invalid date '{wrong}'", mended)
        outage = ("fetch_prices", {"day": right}, "HTTP 503 Service Unavailable", None)
        for tool, arguments, error, fix in (mistake, outage):
            made.append(
                Event(
                    identity=f"{session} {error}",
                    at=at,
                    agent=AGENT,
                    type="error",
                    source="exec_fail",
                    signal=error,
                    session=session,
                    tool=tool,
                    arguments=json.dumps(arguments),
                    fix=fix,
                )
            )
        use = ToolUse(session=session, tool=TOOL, agent=AGENT, project="", first=at, last=at)
        await events.add_uses(gateway.db, [use])
    await events.add(gateway.db, made, gateway.now())
    return made
