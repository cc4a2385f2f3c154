"""Recording a failure or a piece of feedback, for the bot here or for a gateway elsewhere."""

import os

from approval_bot.capture import calls, journal, projects
from approval_bot.capture.places import Places
from approval_bot.text.scrub import scrub

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def checked(entry: dict[str, str]) -> dict[str, str]:
    """Raises `ValueError` unless it has a known type and a signal."""
    if (event_type := entry["type"].strip().lower()) not in journal.TYPES:
        types = ", ".join(journal.TYPES)
        raise ValueError(f"TYPE is {entry['type']!r}, but must be one of {types}.")
    if not entry["signal"].strip():
        raise ValueError("SIGNAL is empty. Give the error, or the user's words.")
    return entry | {"type": event_type}


def log(places: Places, entries: list[dict[str, str]], project: str = "") -> None:
    """Record checked entries without their secrets, unless the project is excluded."""
    project = project and os.path.abspath(os.path.expanduser(project))
    if is_excluded(places, project or _working_directory()):
        return
    for entry in entries:
        event = {name: scrub(text, calls.SIGNAL_LIMIT) for name, text in entry.items()}
        if event["type"] == "error":
            error, code = calls.unwrap(event["signal"])
            event["set_aside"] = calls.reason_to_set_aside(error, event.get("context", ""), code)
        keep(places, {"uid": os.urandom(12).hex(), "project": project, **event})


def keep(places: Places, record: "dict[str, Any]") -> None:
    if not places.get("APPROVAL_BOT_API_URL"):
        journal.append(places.inbox, record)
        return
    from approval_bot.capture import outgoing  # Its lock needs a library that most never load.

    folder = outgoing.folder_for(places.inbox, places.get(outgoing.TOKEN))
    journal.append(folder, record)
    outgoing.start_sender(folder, places.env_file)


def is_excluded(places: Places, folder: str) -> bool:
    return projects.is_excluded(folder, places.get(projects.SETTING).split(","))


def _working_directory() -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:  # Having removed it may be the very failure that is logged.
        return os.environ.get("PWD", "")
