"""Parse the command line, run one command, and turn failures into a cause and a remedy."""

import argparse
import asyncio
import io
import logging
import os
import sqlite3
import sys
from importlib import import_module

from approval_bot import __version__, app
from approval_bot.cli import logs
from approval_bot.cli.command import Commands
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.review.visible import visible
from approval_bot.disk.files import refusal_for
from approval_bot.store.database import diagnose

log = logging.getLogger(__name__)

GROUPS = ("reading", "deciding", "proposing", "running", "operating")
FIRST = ("demo", "setup", "connect", "run", "doctor", "propose", "pending", "approve", "reject")
# `__main__` sends these to `capture` before this module is loaded.
IN_TURN = {
    "log": "record a failure or a user's feedback",
    "detect": "tell whether a text is feedback",
    "hook": "take a host's hook event on standard input",
    "boot": "print the approved rules for a new agent session",
}


def build_parser(wanted: str = "") -> argparse.ArgumentParser:
    """It stops at the module that declares the `wanted` command, and so imports no more."""
    parser = argparse.ArgumentParser(
        prog="approval-bot",
        allow_abbrev=False,
        usage="%(prog)s [--env-file FILE] COMMAND ...",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--env-file", metavar="FILE", help="read settings from it")
    subparsers = parser.add_subparsers(
        dest="command", metavar="COMMAND", prog=parser.prog, help=argparse.SUPPRESS
    )
    commands = Commands(subparsers)
    for module in (*(f"{__package__}.{group}" for group in GROUPS), *app.feature_modules("cli")):
        import_module(module).declare(commands)
        if wanted in commands.listed:
            break
    parser.description = _overview(commands.listed | IN_TURN)
    return parser


def _overview(listed: dict[str, str]) -> str:
    def rows(names: list[str]) -> str:
        return "\n".join(f"  {name:<12}{listed[name]}" for name in names)

    return (
        "Approve your AI agents' new skills and rules from your phone.\n\n"
        f"most people need:\n{rows([name for name in FIRST if name in listed])}\n\n"
        f"more commands:\n{rows([name for name in listed if name not in FIRST])}"
    )


def main(argv: list[str]) -> int:
    words = argv[2:] if argv[:1] == ["--env-file"] else argv
    parser = build_parser(words[0] if words else "")
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logs.start()
    try:
        return _run(arguments)
    except Refused as refusal:
        print(f"approval-bot: {visible(str(refusal))}", file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"approval-bot: {visible(str(refusal_for(error)))}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except Exception:
        log.exception("approval-bot failed, which is a bug. Nothing that it had accepted is lost.")
    return 1


def _run(arguments: argparse.Namespace) -> int:
    serving = arguments.command == "run"
    settings = Settings.load(arguments.env_file, last_run=not serving)
    logs.start(settings.secret_values(), as_service=serving)
    try:
        return asyncio.run(arguments.run(arguments, settings)) or 0
    except sqlite3.DatabaseError as error:
        raise diagnose(error, settings.database) from None
