"""How a host calls us: the command line, in its hooks and in our skill."""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from approval_bot.capture import projects
from approval_bot.capture.places import read_env
from approval_bot.core.target import Site
from approval_bot.hosts.connection import SKILL


def our_program() -> list[str]:
    script = Path(sys.executable).with_name("approval-bot")
    return [str(script)] if script.exists() else [sys.executable, "-P", "-m", "approval_bot"]


def our_command(home: Path, inbox: Path, exclude: Sequence[str] = ()) -> str:
    """This program as a shell runs it with no PATH and none of our settings."""
    places: dict[str, object] = {"APPROVAL_BOT_HOME": home, "APPROVAL_BOT_INBOX": inbox}
    # The home's own .env is read at every call, and a copy of its value would go stale.
    kept = read_env(str(home / ".env")) if (home / ".env").is_file() else {}
    if exclude and projects.SETTING not in kept:
        places[projects.SETTING] = ",".join(exclude)
    given = " ".join(f"{name}={shlex.quote(str(place))}" for name, place in places.items())
    return f"{given} {shlex.join(our_program())}"


def hook_command(command: str, site: Site) -> str:
    """It exits 0 even once we are uninstalled, since a failed hook can block the user's prompt."""
    whose = f"--agent {shlex.quote(site.agent)} --host {site.host}"
    hook = f"{command} hook {whose} 2>/dev/null || true"
    return shlex.join(["/bin/sh", "-c", hook])


def skill_file(site: Site) -> Path:
    return site.skills_dir / SKILL / "SKILL.md"


def our_skill(command: str, site: Site) -> dict[Path, bytes]:
    filled = _template().format(command=command, agent=shlex.quote(site.agent))
    return {skill_file(site): filled.encode()}


def skill_commands(command: str) -> list[str]:
    """How each command in our skill begins. None of them decides anything."""
    names = re.findall(r"^{command} ([a-z]+)", _template(), re.MULTILINE)
    return [f"{command} {name}" for name in dict.fromkeys(names)]


def agent_taught_by(text: str) -> str:
    """If this is our skill, unedited but with any machine's paths, the agent that it is for."""
    pattern = re.escape(_template().format(command="COMMAND_", agent="AGENT_"))
    pattern = pattern.replace("COMMAND_", ".+").replace("AGENT_", "(.+?)")
    found = re.fullmatch(pattern, text.replace("\r\n", "\n"))
    return found[1].strip("'") if found else ""


def _template() -> str:
    return Path(__file__).with_name("skill.md").read_text("utf-8")
