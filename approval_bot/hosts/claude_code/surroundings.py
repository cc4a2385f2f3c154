"""Where Claude Code keeps its memories, plugins and instructions."""

import glob
import os
import re
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from approval_bot.capture.calls import json_object
from approval_bot.core.surroundings.places import Place, Sort
from approval_bot.core.target import Target
from approval_bot.disk import stamps
from approval_bot.disk.files import edit_text
from approval_bot.hosts.surroundings import Surroundings, text_at
from approval_bot.text.decoding import decode

_FOLDERS = ("rules", "commands", "agents", "output-styles")
_INSTALLED = "installed_plugins.json"
_LINES_READ = 20
_LONGEST_LINE = 1 << 18


class ClaudeCodeSurroundings(Surroundings):
    in_state = (
        Place(Sort.INSTRUCTIONS, "CLAUDE.md"),
        *(Place(Sort.INSTRUCTIONS, folder, "**/*.md") for folder in _FOLDERS),
        Place(Sort.MEMORY, "projects", "*/memory/*.md"),
        Place(Sort.MEMORY, "agent-memory", "*/*.md"),
        Place(Sort.PLUGIN, "plugins/cache", "*/*/"),
    )
    in_project = (
        Place(Sort.SKILL, ".claude/skills"),
        *(Place(Sort.INSTRUCTIONS, file) for file in ("CLAUDE.md", "CLAUDE.local.md", "AGENTS.md")),
        *(Place(Sort.INSTRUCTIONS, f".claude/{file}") for file in ("CLAUDE.md", "settings.json")),
        *(Place(Sort.INSTRUCTIONS, f".claude/{folder}", "**/*.md") for folder in _FOLDERS),
        Place(Sort.INSTRUCTIONS, ".mcp.json"),
    )
    keeps_plugin_versions = True

    def __init__(self) -> None:
        self._known: dict[str, tuple[str, str]] = {}

    def projects(self, target: Target) -> list[str]:
        records = glob.glob(f"{glob.escape(str(self.state(target)))}/projects/*")
        return [project for record in records if (project := self._project(record))]

    def project_of_memory(self, file: str) -> str:
        record = Path(file).parents[1]
        if record.parent.name != "projects":
            return ""
        return self._project(str(record)) or record.name

    def _project(self, record: str) -> str:
        """The folder that one of `projects/` stands for."""
        found, asked_at = self._known.get(record, ("", None))
        if not found and asked_at != (stamp := stamps.of_file(record)):
            found = _named_by_transcript(record) or _spelt_as(os.path.basename(record), "/")
            self._known[record] = found, stamp
        return found

    def plugin_version(self, folder: str) -> str | None:
        """The one that its list of plugins names, or else the newest."""
        plugins, _, market, name = folder.rsplit("/", 3)
        if market.startswith("temp_"):  # A download that is under way.
            return None
        listing = f"{plugins}/{_INSTALLED}"
        installs = _installs(listing, stamps.of_file(listing)).get(f"{name}@{market}", ())
        listed = (os.path.basename(str(one.get("installPath"))) for one in installs)
        there = (one for one in listed if one and os.path.isdir(f"{folder}/{one}"))
        return next(there, None) or super().plugin_version(folder)

    def switch_plugin(self, target: Target, folder: Path, *, on: bool) -> bool:
        from approval_bot.hosts.documents import Document, dig

        state, name = self.state(target), f"{folder.name}@{folder.parent.name}"
        listing = f"{state}/plugins/{_INSTALLED}"

        def switched(file: Path, data: bytes) -> bytes:
            settings = Document(file, data)
            others = dig(settings.values, "enabledPlugins") or {}
            settings.values["enabledPlugins"] = {**others, name: on}
            return settings.dump()

        installs = _installs(listing, stamps.of_file(listing)).get(name) or [{}]
        for project in {one.get("projectPath") for one in installs}:
            # A project's local settings beat those that it shares, which beat the user's.
            local = project and Path(project, ".claude", "settings.local.json")
            file = local or state / "settings.json"
            edit_text(file, partial(switched, file))
        return True


@lru_cache(maxsize=4)
def _installs(listing: str, stamp: str) -> dict[str, list[dict[str, Any]]]:
    """Each plugin's, the latest first. One may be for the user and others for single projects."""
    plugins = json_object(text_at(listing)).get("plugins")
    return {
        name: sorted(
            (one for one in (some if isinstance(some, list) else [some]) if isinstance(one, dict)),
            key=lambda one: str(one.get("lastUpdated")),
            reverse=True,
        )
        for name, some in (plugins.items() if isinstance(plugins, dict) else ())
    }


def _named_by_transcript(record: str) -> str:
    for name in islice(glob.iglob("*.jsonl", root_dir=record), 3):
        if os.path.isfile(path := f"{record}/{name}"):
            with suppress(OSError), open(path, "rb") as file:
                for _ in range(_LINES_READ):
                    folder = json_object(decode(file.readline(_LONGEST_LINE))).get("cwd")
                    if isinstance(folder, str) and os.path.isabs(folder):
                        return folder
    return ""


def _spelt_as(dashed: str, parent: str) -> str:
    """Transcripts expire. The record's name is the project's path, with a dash for each sign."""
    if not dashed:
        return parent
    with suppress(OSError):
        for name in os.listdir(parent):
            start = "-" + re.sub(r"[^A-Za-z0-9]", "-", name)
            fits = f"{dashed}-".startswith(f"{start}-")
            if fits and (found := _spelt_as(dashed[len(start) :], os.path.join(parent, name))):
                return found
    return ""


SURROUNDINGS = ClaudeCodeSurroundings()
