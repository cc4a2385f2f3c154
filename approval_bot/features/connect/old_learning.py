"""What Feedback Learning left in a host: its folders, its nightly job and its instructions."""

import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from approval_bot.config import Settings
from approval_bot.core.target import Site
from approval_bot.hosts import process
from approval_bot.hosts.documents import text_of
from approval_bot.hosts.driver import Driver

_ANALYSER = "analyze-patterns"
_INSTRUCTIONS = ("AGENTS.md", "CLAUDE.md", "SOUL.md", "TOOLS.md", "MEMORY.md", "BOOT.md")
_UNREVIEWED = re.compile(r"\bgenes\.json\b|learning\w*}?/patterns\.json\b", re.IGNORECASE)


@dataclass(frozen=True)
class Found:
    folders: Sequence[Path] = ()
    """Of earlier learning, which the nightly run reads."""
    adoptable: Path | None = None
    """One of them, in which we could keep our own views from now on."""
    notes: Sequence[str] = ()


def find(settings: Settings, driver: Driver, sites: Sequence[Site]) -> Found:
    own = list(filter(Path.is_dir, (site.boot_file.with_name(".learnings") for site in sites)))
    shared = sites[0].state / "shared" / "learning"
    if not shared.is_dir() or shared == settings.learning_dir:
        return Found(own)
    if not _is_still_analysed(driver, sites[0]):
        return Found([*own, shared], shared)
    notes = (
        f"{shared} is only read, since {_ANALYSER}.py is still scheduled and writes there.",
        "To adopt it, switch that job off and connect again.",
    )
    return Found([*own, shared], notes=notes)


def _is_still_analysed(driver: Driver, site: Site) -> bool:
    crontab = shutil.which("crontab")
    jobs = process.run_line([crontab, "-l"], site.env).out if crontab else ""
    lines = [*jobs.splitlines(), driver.scheduled(site)]
    return any(_ANALYSER in line and not line.lstrip().startswith("#") for line in lines)


def blocks_in(sites: Sequence[Site]) -> Iterator[str]:
    """A warning for each file that still sends agents to rules that no one approved."""
    folders = [folder for site in sites for folder in (site.boot_file.parent, site.state)]
    files = [folder / name for folder in folders for name in _INSTRUCTIONS]
    for file in dict.fromkeys(file.resolve() for file in [*(s.boot_file for s in sites), *files]):
        lines = text_of(file).splitlines() if file.is_file() else []
        numbers = [str(n) for n, line in enumerate(lines, 1) if _UNREVIEWED.search(line)]
        if numbers:
            yield (
                f"Warning: {file}, line {', '.join(numbers)}: the old Feedback Learning block tells"
                " agents to load genes that no one reviewed. Remove it: approved rules reach them"
                " without it, and our skill teaches them to log."
            )
