"""A place that agents read: a skills directory and a boot file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused

DEFAULT = "default"
ALL = "all"


@dataclass(frozen=True)
class Target:
    name: str
    skills_dir: Path
    boot_file: Path
    agents: tuple[str, ...] = ()
    host: str = ""
    project: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def roots(self) -> list[Path]:
        """The skills directory, and the others into which its host lets agents write."""
        return [self.skills_dir, *map(Path, self.options.get("own_skills", ()))]


def choose(
    targets: Sequence[Target], names: Sequence[str], agents: Sequence[str], project: str
) -> list[Target]:
    """The targets named, else the project's, else the agents', else the first."""
    known = [target.name for target in targets]
    if unknown := [name for name in names if name not in (*known, ALL)]:
        raise Refused(
            f"There is no target named {unknown[0]!r}.", f"Use {', '.join(known)} or {ALL}."
        )
    if names:
        return [target for target in targets if target.name in names or ALL in names]
    general = [target for target in targets if not target.project]
    return (
        [target for target in targets if project and target.project == project]
        or [target for target in general if set(agents) & set(target.agents)]
        or [target for target in targets if set(agents) & set(target.agents) and not project]
        or general[:1]
    )
