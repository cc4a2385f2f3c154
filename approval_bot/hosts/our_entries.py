"""Our entries in a host's settings, known by what they run and not by how they are written.

People and tools add fields to them, regroup them and sync them from other machines.
"""

import os
import re
from collections.abc import Iterator
from typing import Any

PLUGIN = "approval-bot-plugin"
PLUGIN_ID = "approval-bot"

_HOOK = re.compile(r"""approval[-_]bot["']*(?:\s+--env-file[ =]\S+)?\s+hook\b""")
_PERMISSION = re.compile(r"Bash\(.*APPROVAL_BOT_HOME=.*approval[-_]bot'? [a-z]+(?: \*|:\*)\)")
_PROGRAM = re.compile(r"""(?<= )/[^\s"']*/approval-bot(?= hook\b)""")

Entry = tuple[str, str]
"""What it runs or allows, and the event if the entry itself names one."""


def is_from_elsewhere(entry: Entry) -> bool:
    """It runs a copy of us that this machine does not have."""
    program = _PROGRAM.search(f" {entry[0]}")
    return program is not None and not os.path.exists(program[0])


def _as_ours(item: Any) -> Entry | None:
    if isinstance(item, str):
        return (item, "") if _PERMISSION.fullmatch(item) or item.endswith(f"/{PLUGIN}") else None
    if isinstance(item, dict) and _HOOK.search(str(item.get("command"))):
        return str(item["command"]), str(item.get("event", ""))
    return None


def within(value: Any) -> Iterator[Entry]:
    if entry := _as_ours(value):
        yield entry
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from within(inner)


def remove(settings: dict[str, Any]) -> None:
    """Take them all out, with each list and group that held nothing else."""
    plugins = settings.get("plugins")
    if isinstance(plugins, dict) and PLUGIN_ID in (plugins.get("entries") or ()):
        _remove_plugin(plugins)
        if not plugins:
            del settings["plugins"]
    _remove_from(settings)


def _remove_plugin(plugins: dict[str, Any]) -> None:
    """OpenClaw's settings also name our plugin by its id."""
    del plugins["entries"][PLUGIN_ID]
    if not plugins["entries"]:
        del plugins["entries"]
    # An empty list would allow every plugin.
    if others := [name for name in plugins.get("allow") or () if name != PLUGIN_ID]:
        plugins["allow"] = others


def _remove_from(value: Any) -> None:
    places = list(value) if isinstance(value, dict) else range(len(value))
    for place in reversed(places):
        inner = value[place]
        if not any(within(inner)):
            continue
        if _as_ours(inner):
            del value[place]
            continue
        is_group = isinstance(value, list) and "hooks" in inner
        _remove_from(inner)
        # What is left of a group with no hooks, such as its matcher, means nothing.
        if not inner or (is_group and "hooks" not in inner):
            del value[place]
