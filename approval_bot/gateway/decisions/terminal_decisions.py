"""An agent with a shell can reach the terminal too, so what is decided there is never quiet."""

import os

from approval_bot.capture.places import LAST_RUN, read_env
from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import TERMINAL, Actor, Proposal
from approval_bot.disk.inbox import account_name
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.views import notices
from approval_bot.store import home, outbox

SETTING = "APPROVAL_BOT_TERMINAL_DECISIONS"
_KEY = "terminal:"
_MOST_AT_ONCE = 10


def operator() -> Actor:
    """Whoever is at this terminal."""
    return Actor(account_name(os.getuid()), TERMINAL, f"{TERMINAL}:{os.getuid()}")


def refuse_if_off(gateway: Gateway, actor: Actor) -> None:
    if actor.route != TERMINAL:
        return
    # What the bot was started with wins, or setting one variable would get around it.
    last_run = gateway.settings.home / LAST_RUN
    off_for_bot = last_run.exists() and read_env(str(last_run)).get(SETTING) == "false"
    if off_for_bot or not gateway.settings.terminal_decisions:
        raise Refused(f"Decisions in the terminal are turned off ({SETTING}).", "Use Telegram.")


async def announce(gateway: Gateway, actor: Actor, what: Proposal | Message) -> None:
    if actor.route != TERMINAL or await home.route_name(gateway.db) == TERMINAL:
        return
    unsent = await outbox.count_unsent(gateway.db, _KEY)
    if unsent < _MOST_AT_ONCE:
        if isinstance(what, Proposal):
            retires = gateway.features.kinds[what.kind].retires
            what = notices.decided_in_terminal(what, is_retirement=bool(retires))
        await gateway.post(what, _KEY + new_id())
    elif unsent == _MOST_AT_ONCE:
        await gateway.post(notices.MORE_IN_TERMINAL, _KEY + new_id())
