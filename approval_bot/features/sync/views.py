"""What a person reads about other machines."""

from collections.abc import Mapping
from datetime import timedelta

from approval_bot import hosts
from approval_bot.core.message import Line, Message, Theirs, and_more, say
from approval_bot.core.target import Target
from approval_bot.core.wording import duration

MOST_LISTED = 5
START_SYNC = "Start `approval-bot sync --watch` there."


def joined(target: Target) -> Message:
    assert target.afar
    host = f" ({hosts.named(target.host).title})" if target.host else ""
    return say(
        *(Theirs(target.agents[0], 64), f"{host} has joined from "),
        *(Theirs(target.afar.machine, 64), ". What you approve for it will be installed there."),
        silent=True,
    )


def silence(span: timedelta) -> str:
    return f"has not synced for {duration(span)}, so nothing that you approve reaches it."


def stopped(silences: Mapping[str, timedelta]) -> Message:
    lines: list[Line] = [
        ("⚠️ The machine of ", Theirs(agent, 64), f" {silence(span)} {START_SYNC}")
        for agent, span in silences.items()
    ]
    return Message((*lines[:MOST_LISTED], *and_more(len(lines) - MOST_LISTED)))
