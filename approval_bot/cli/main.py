"""Parse the command line, run one command, and turn failures into a cause and a remedy."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from inspect import iscoroutinefunction

from approval_bot import __version__
from approval_bot.cli.console import Commands, refuse
from approval_bot.core.errors import Refused
from approval_bot.disk.files import refusal_for

GROUPS = ("reading", "deciding", "proposing", "running", "operating")
LIGHT = ("propose", "checkin", "mcp")
"""Those of `proposing`, which must not wait for any other group to load."""
FIRST = ("demo", "setup", "connect", "run", "doctor", "propose", "pending", "approve", "reject")
_LISTED_BY = {"rule": "rules", "rules": "rules", "guards": "installed", "skills": "installed"}
"""The chat's command for each."""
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
    for module in _modules(wanted):
        import_module(module).declare(commands)
        if wanted in commands.listed:
            break
    listed = commands.listed | IN_TURN
    if wanted and wanted not in listed and not wanted.startswith("-"):
        parser.error(_unknown(wanted, list(listed)))
    parser.description = _overview(listed)
    return parser


def _unknown(wanted: str, names: list[str]) -> str:
    from difflib import get_close_matches

    from approval_bot.gateway.views.shell import spelt

    meant = _LISTED_BY.get(wanted) or next(iter(get_close_matches(wanted, names, 1)), "--help")
    return f"there is no command {wanted[:40]!r}. Try `approval-bot {spelt(meant)}`."


def _modules(wanted: str) -> Iterator[str]:
    """`app` is heavy, so it is imported only if no group declares the command."""
    yield from (
        f"{__package__}.{group}" for group in (["proposing"] if wanted in LIGHT else GROUPS)
    )
    from approval_bot import app

    yield from app.feature_modules("cli")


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
    if not gc.isenabled():  # `__main__` paused it. What was imported stays, so need not be visited.
        gc.freeze()
        gc.enable()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(arguments) or 0
    except Refused as refusal:
        refuse(refusal)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        refuse(refusal_for(error))
    except KeyboardInterrupt:
        return 130
    except Exception:
        from approval_bot.cli.command import report_bug

        report_bug(arguments)
    return 1


def _run(arguments: argparse.Namespace) -> int | None:
    if iscoroutinefunction(arguments.run):
        from approval_bot.cli.command import run

        return run(arguments)
    status: int | None = arguments.run(arguments)
    return status
