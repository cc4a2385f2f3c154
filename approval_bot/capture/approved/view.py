"""The one file from which hooks learn what was approved. The gateway compiles it."""

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def path_in(inbox: str) -> str:
    return os.path.join(inbox, "boot", "hooks.json")


def entries(inbox: str, part: str, agent: str) -> "list[dict[str, Any]]":
    """Those of one part that this agent gets. An entry that names no `agents` is for all."""
    try:
        with open(path_in(inbox), "rb") as file:
            listed = json.loads(file.read()).get(part, [])
    except FileNotFoundError:
        return []
    return [entry for entry in listed if agent in (entry.get("agents") or [agent])]


def holds_in(entry: "dict[str, Any]", folder: str) -> bool:
    """Whether the entry is for every project, or for the one that this folder is in."""
    if not (project := entry.get("project")):
        return True
    from approval_bot.capture.projects import is_in_project, repository_of

    # A host gives its folder with links resolved, and a person may name it through one.
    if any(is_in_project(folder, name) for name in {project, os.path.realpath(project)}):
        return True
    return bool(folder) and entry.get("repository") == repository_of(folder)
