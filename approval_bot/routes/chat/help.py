"""The short menu, and /help, which leads to every other command."""

from collections.abc import Mapping

from approval_bot.core.message import Bold, Fold, Line, Message
from approval_bot.gateway.features import Command, Request

MENU = ("pending", "approve", "rule", "rules", "digest", "status", "undo", "help")


def menu(commands: Mapping[str, Command]) -> list[tuple[str, str]]:
    return [(name, commands[name].help) for name in MENU if name in commands]


async def show_help(request: Request) -> Message:
    commands = request.gateway.features.commands
    typed = {name: each for name, each in commands.items() if not each.is_internal}
    rest = {name: command.help for name, command in typed.items() if name not in MENU}
    more = (
        *(f"/{name}: {text}" for name, text in rest.items() if text),
        "Most take an id, or work as a reply to a card.",
        "Rarely typed: " + " ".join(f"/{name}" for name, text in rest.items() if not text),
    )
    lines: tuple[Line, ...] = (
        Bold("I turn your agents' mistakes into rules."),
        "Each comes here as a card, and nothing is installed until you approve it.",
        "",
        *(f"/{name}: {text}" for name, text in menu(commands) if name != "help"),
        Fold("Every other command", more),
    )
    return Message(lines, silent=True)
