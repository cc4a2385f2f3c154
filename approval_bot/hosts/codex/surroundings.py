"""Where Codex keeps its memories, plugins and instructions."""

import tomllib
from functools import lru_cache
from pathlib import Path

from approval_bot.core.surroundings.places import Place, Sort
from approval_bot.core.target import Target
from approval_bot.hosts.surroundings import Surroundings, text_at

_INSTRUCTIONS = tuple(Place(Sort.INSTRUCTIONS, f) for f in ("AGENTS.md", "AGENTS.override.md"))


class CodexSurroundings(Surroundings):
    in_state = (
        *_INSTRUCTIONS,
        Place(Sort.INSTRUCTIONS, "prompts", "*.md"),
        Place(Sort.INSTRUCTIONS, "rules", "*.rules"),
        Place(Sort.MEMORY, "memories/memory_summary.md"),
        Place(Sort.DIARY, "memories/MEMORY.md"),
        Place(Sort.SKILL, "memories/skills"),
        Place(Sort.PLUGIN, "plugins/cache", "*/*/"),
    )
    in_project = (
        *_INSTRUCTIONS,
        Place(Sort.SKILL, ".agents/skills"),
        Place(Sort.SKILL, ".codex/skills"),
    )
    keeps_plugin_versions = True

    def state(self, target: Target) -> Path:
        return target.site.state if target.site else target.boot_file.parent

    def projects(self, target: Target) -> list[str]:
        return list(_projects_in(text_at(self.state(target) / "config.toml")))


@lru_cache(maxsize=2)
def _projects_in(settings: str) -> tuple[str, ...]:
    """Codex lists each folder that its user was asked to trust."""
    try:
        projects = tomllib.loads(settings).get("projects")
    except tomllib.TOMLDecodeError:
        return ()
    return tuple(projects) if isinstance(projects, dict) else ()


SURROUNDINGS = CodexSurroundings()
