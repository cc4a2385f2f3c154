"""A message as a command prints it, where a chat's commands would not work."""

from approval_bot.core.message import Link, Message
from approval_bot.gateway.views.text import Part, plain, shown

WHOLE_RULE = 1500
"""A terminal wraps, so its lists have room for all of a rule."""
_SPELT_OTHERWISE = {
    "rules": "genes",
    "rules ID": "genes --filter",
    "confirm ID": "approve",
    "resume ID": "train --resume",
    "cancel ID": "train --cancel",
    **{f"{verb} ID": f"drift --{verb}" for verb in ("keep", "revert", "trust", "distrust")},
}


def for_shell(message: Message) -> str:
    return plain(message, _shown)


def _shown(part: Part) -> str:
    if not isinstance(part, Link):
        return shown(part)
    name, *subject = part.command.split()
    command = _SPELT_OTHERWISE.get(f"{name} ID" if subject else name, name)
    return f"`{' '.join(['approval-bot', command, *subject])}`"
