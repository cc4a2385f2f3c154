"""Read a tool call: its family, its arguments, the command and the file that it is about."""

import json
import re
import shlex
from collections.abc import Mapping

from approval_bot.learning.words import word_set

SHELL = "shell"
FILES = "files"
_SHELLS = word_set("bash sh shell exec exec_command write_stdin terminal process powershell")
_FILE_TOOLS = word_set(
    "read write edit multiedit grep glob read_file write_file search_files patch"
)
PATH_KEYS = ("file_path", "path", "file", "filename", "notebook_path")
# Arguments are clipped before we see them, which can leave their JSON unfinished.
_PAIR = re.compile(r'"(\w+)":\s*"((?:[^"\\]|\\.)*)')
_PROGRAM = re.compile(
    r"(?:^|&&|[;|\n])[ \t]*(?:(?:env|time|\w+=\S*)\s+)*([\w./~-]+)(?: ([a-z][\w:-]*)(?!\S))?"
)
_SCENERY = frozenset(("cd", "export", "set", "echo", "pwd", "source"))


def family(tool: str) -> str:
    """Hosts name their shell and file tools differently; an unnamed tool is taken for a shell."""
    if not tool or tool.casefold() in _SHELLS:
        return SHELL
    return FILES if tool.casefold() in _FILE_TOOLS else tool


def arguments(text: str) -> Mapping[str, object]:
    if not text:
        return {}
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        return dict(_PAIR.findall(text))
    return parsed if isinstance(parsed, dict) else {}


def command(text: str) -> str:
    found = arguments(text).get("command", "")
    return found if isinstance(found, str) else ""


def path(text: str) -> str:
    given = arguments(text)
    return next((value for key in PATH_KEYS if isinstance(value := given.get(key), str)), "")


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1]


def split(command: str) -> list[str]:
    """The words of a command, with their quotes."""
    try:
        return shlex.split(command, posix=False)
    except ValueError:
        return command.split()


def programs(command: str) -> list[str]:
    """What a command line runs, each with its subcommand: `git push`."""
    return [
        f"{file_name(name)} {subcommand}".strip()
        for name, subcommand in _PROGRAM.findall(command)
        if name not in _SCENERY
    ]
