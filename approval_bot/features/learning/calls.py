"""Read a tool call: its family, its arguments, the command and the file that it is about."""

import json
import re
from collections.abc import Mapping
from itertools import dropwhile

from approval_bot.capture.shell import is_assignment, simple_commands
from approval_bot.core.evidence.event import Event
from approval_bot.core.review.vocabulary import word_set

SHELL = "shell"
FILES = "files"
_SHELLS = word_set(
    """bash sh shell shell_command local_shell exec exec_command write_stdin terminal process
    powershell"""
)
_FILE_TOOLS = word_set(
    "read write edit multiedit grep glob read_file write_file search_files patch"
)
PATH_KEYS = ("file_path", "path", "file", "filename", "notebook_path")
# Arguments are clipped before we see them, which can leave their JSON unfinished.
_PAIR = re.compile(r'"(\w+)":\s*"((?:[^"\\]|\\.)*)')
_PROGRAM = re.compile(r"[\w.~-]+")
_SUBCOMMAND = re.compile(r"[a-z][\w:-]*")
_ONLY_A_PATH = re.compile(r"(?:\w+ )?(\S*[./]\S+)")
_MCP_TOOL = re.compile(r"`?\bmcp__(?:plugin_[^_\s]+_(?!_))?(\S+?)__([\w.-]*\w)`?")
SCENERY = word_set("cd export set echo pwd source")


def family(tool: str) -> str:
    """Hosts name their shell and file tools differently; an unnamed tool is taken for a shell."""
    if not tool or tool.casefold() in _SHELLS:
        return SHELL
    return FILES if tool.casefold() in _FILE_TOOLS else tool


def with_short_tool_names(text: str) -> str:
    """A host's name for an MCP tool can fill two lines of a phone."""
    return _MCP_TOOL.sub(r"\1's `\2`", text)


def arguments_of(event: Event) -> str:
    """An events file has no field for arguments, so its context may hold them, or a path."""
    if event.arguments or "{" in event.context:
        return event.arguments or event.context[event.context.index("{") :]
    found = _ONLY_A_PATH.fullmatch(event.context) if family(event.tool) == FILES else None
    return json.dumps({"path": found[1]}) if found else ""


def arguments(text: str) -> Mapping[str, object]:
    if not text:
        return {}
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError):
        return dict(_PAIR.findall(text))
    return parsed if isinstance(parsed, dict) else {}


def command(text: str) -> str:
    given = arguments(text)
    found = given.get("command") or given.get("cmd")
    return found if isinstance(found, str) else ""


def path(text: str) -> str:
    given = arguments(text)
    return next((value for key in PATH_KEYS if isinstance(value := given.get(key), str)), "")


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1]


def programs(command: str) -> list[str]:
    """What a command line runs, each as typed and with its subcommand: `git push`, `npx tsc`.

    Stored patterns are known by these. A change needs a new `patterns.replay.RULES`.
    """
    found = []
    for each in simple_commands(command):
        name, following, *_ = (*dropwhile(_only_prepares, each.words), "", "")
        if name not in SCENERY and _PROGRAM.fullmatch(name := file_name(name)):
            found.append(f"{name} {following}" if _SUBCOMMAND.fullmatch(following) else name)
    return found


def _only_prepares(word: str) -> bool:
    return word in ("env", "time") or is_assignment(word)
