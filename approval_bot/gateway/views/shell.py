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


def spelt(command: str) -> str:
    """A chat's command as the terminal knows it."""
    name, *subject = command.split()
    return " ".join([_SPELT_OTHERWISE.get(f"{name} ID" if subject else name, name), *subject])


def _shown(part: Part) -> str:
    return f"`approval-bot {spelt(part.command)}`" if isinstance(part, Link) else shown(part)
