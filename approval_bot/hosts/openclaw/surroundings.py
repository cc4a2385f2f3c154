"""Where OpenClaw keeps its memories, plugins and instructions."""

from pathlib import Path

from approval_bot.capture.calls import json_object
from approval_bot.core.bundle import Bundle
from approval_bot.core.surroundings.places import Place, Sort
from approval_bot.core.target import Target
from approval_bot.hosts.surroundings import Package, Surroundings

_ORIGIN = ".clawhub/origin.json"
_READ_AT_START = ("SOUL", "IDENTITY", "BOOTSTRAP", "BOOT", "HEARTBEAT", "TOOLS")


class OpenClawSurroundings(Surroundings):
    in_state = (Place(Sort.PLUGIN, "extensions", "*/"), Place(Sort.PLUGIN, "hooks", "*/"))
    in_workspace = (
        *(Place(Sort.INSTRUCTIONS, f"{name}.md") for name in _READ_AT_START),
        Place(Sort.MEMORY, "MEMORY.md"),
        Place(Sort.MEMORY, "USER.md"),
        Place(Sort.DIARY, "memory", "*.md"),
        Place(Sort.PLUGIN, ".openclaw/extensions", "*/"),
        Place(Sort.PLUGIN, "hooks", "*/"),
    )
    memory_placeholder = "- Prefer ..."

    def state(self, target: Target) -> Path:
        return target.site.state if target.site else target.skills_dir.parent.parent

    def package(self, folder: Path, before: Bundle, after: Bundle) -> Package | None:
        """ClawHub rewrites its note at each install, and an edit leaves it as it was."""
        note = after.get(_ORIGIN)
        if note is None or note == before.get(_ORIGIN):
            return None
        origin = json_object(note.text or "")
        return Package(
            str(origin.get("slug", folder.name)), str(origin.get("installedVersion", ""))
        )


SURROUNDINGS = OpenClawSurroundings()
