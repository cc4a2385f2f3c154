"""What OpenClaw sends to a model. `skills list` is no proof: it ignores the prompt's caps."""

import html
import json
import re
import shutil
import tempfile
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.core.visit import Wanted
from approval_bot.hosts import process
from approval_bot.hosts.documents import dig
from approval_bot.hosts.driver import Proof, bare, rule_proof, shadowed
from approval_bot.hosts.openclaw import config
from approval_bot.hosts.openclaw.stand_in import listening

_ENTRY = re.compile(
    r"<name>([^<]*)</name>\s*(?:<description>([^<]*)</description>\s*)?<location>([^<]*)</location>"
)
_SHAPE_THE_PROMPT = (
    *("skills", "skillsLimits", "tools", "contextInjection", "contextLimits"),
    *("bootstrapMaxChars", "bootstrapTotalMaxChars"),
)
_GATES = {
    "disabled": "it is switched off in openclaw.json",
    "blockedByAllowlist": "it is not in skills.allowBundled",
    "blockedByAgentFilter": "it is not on this agent's list of skills",
}
_NEEDS = {
    "bins": "the program",
    "anyBins": "one of the programs",
    "env": "the variable",
    "config": "the setting",
    "os": "the system",
}


@dataclass(frozen=True)
class _Turn:
    prompt: str
    complaints: str
    files: Sequence[Mapping[str, Any]]


def probe(site: Site, wanted: Sequence[Wanted]) -> list[Proof]:
    with tempfile.TemporaryDirectory(prefix="approval-bot-") as folder:
        scratch = Path(folder).resolve()
        turn = _turn(site, scratch)
    listed = {}
    for name, description, location in (map(html.unescape, e) for e in _ENTRY.findall(turn.prompt)):
        line = f"{name}: {description}" if description else ""
        listed[name] = (_real_place(site, scratch, location), line)
    return [
        rule_proof(one.rule, turn.prompt, _why_no_rule(site, turn))
        if one.rule
        else _skill_proof(site, one, listed, turn)
        for one in wanted
    ]


def _turn(site: Site, scratch: Path) -> _Turn:
    """A real turn in the real workspace, with a scratch state, so it leaves no session behind."""
    for copy, real in _copies(site, scratch).items():
        if real.is_dir():
            shutil.copytree(real, copy, symlinks=True)
    if (site.state / ".env").exists():
        (scratch / ".env").symlink_to(site.state / ".env")
    env = {
        **site.env,
        "OPENCLAW_STATE_DIR": str(scratch),
        "OPENCLAW_CONFIG_PATH": str(scratch / "openclaw.json"),
        "OPENCLAW_NO_AUTO_UPDATE": "1",
        "OPENCLAW_DISABLE_BONJOUR": "1",
        "NO_PROXY": "127.0.0.1",
        "no_proxy": "127.0.0.1",
    }
    session = ("--agent", site.agent, "--session-id", str(uuid.uuid4()))
    with listening() as (url, heard):
        (scratch / "openclaw.json").write_text(json.dumps(_settings(site, scratch, url)))
        output = process.run(site, "agent", "--local", *session, "-m", "Hello", "--json", env=env)
    answer = output.json("openclaw agent --local")
    if not heard:
        raise Refused("OpenClaw's test turn never reached the stand-in model.")
    files = dig(answer, "meta", "systemPromptReport", "injectedWorkspaceFiles")
    return _Turn(heard[0], output.err, files or ())


def _copies(site: Site, scratch: Path) -> dict[Path, Path]:
    workshop = scratch / "agents" / site.agent / "agent" / "workshop-skills"
    return {scratch / "skills": site.state / "skills", workshop: site.own_skills[0]}


def _settings(site: Site, scratch: Path, url: str) -> dict[str, Any]:
    """The user's settings that shape a prompt, and none that could reach a model or a channel."""
    real = config.read(site.env)
    shaping = {k: v for k, v in config.for_agent(real, site).items() if k in _SHAPE_THE_PROMPT}
    defaults = {"model": {"primary": "probe/m"}, "skipBootstrap": True}
    if "contextLimits" in shaping:
        defaults["contextLimits"] = shaping.pop("contextLimits")
    model = {"id": "m", "name": "m", "contextWindow": 200_000, "maxTokens": 4096}
    provider = {"baseUrl": url, "apiKey": "none", "api": "openai-completions", "models": [model]}
    tools = {k: v for k, v in real.get("tools", {}).items() if k in ("profile", "allow", "deny")}
    return {
        **{key: real[key] for key in ("skills", "env", "secrets") if key in real},
        "tools": tools,
        "models": {"catalogRefresh": {"enabled": False}, "providers": {"probe": provider}},
        "agents": {
            "defaults": defaults,
            "entries": {site.agent: shaping | {"workspace": str(site.boot_file.parent)}},
        },
        "logging": {"file": str(scratch / "log")},
        "update": {"checkOnStart": False},
    }


def _real_place(site: Site, scratch: Path, location: str) -> Path:
    place = process.expanded_for(site.env, location)
    for copy, real in _copies(site, scratch).items():
        if place.is_relative_to(copy):
            place = real / place.relative_to(copy)
    return place.resolve()


def _skill_proof(
    site: Site, skill: Wanted, listed: Mapping[str, tuple[Path, str]], turn: _Turn
) -> Proof:
    for place, line in listed.values():
        if place == skill.file.resolve():
            return Proof(True, line) if line else bare("OpenClaw", "raise skills.limits")
    if skill.skill in listed:
        return shadowed(listed[skill.skill][0])
    for complaint in turn.complaints.splitlines():
        if re.search(rf"/{re.escape(skill.folder.name)}(?![\w.-])", complaint):
            return Proof(False, f"OpenClaw drops it: {complaint.strip()}")
    asked = process.run(site, "skills", "info", "--agent", site.agent, "--json", "--", skill.skill)
    info = {} if asked.code else asked.json("openclaw skills info")
    return _explained(info, skill, turn)


def _explained(info: Mapping[str, Any], skill: Wanted, turn: _Turn) -> Proof:
    if "filePath" not in info:
        return Proof(False, "OpenClaw does not find it. It reads at most 200 skills in a folder.")
    if Path(info["filePath"]).resolve() != skill.file.resolve():
        return shadowed(info["filePath"])
    gates = [gate for flag, gate in _GATES.items() if info.get(flag)]
    gates += [
        f"it needs {need} {', '.join(missing)}"
        for kind, need in _NEEDS.items()
        if (missing := dig(info, "missing", kind))
    ]
    if gates or not info.get("modelVisible"):
        return Proof(False, f"Gated: {'; '.join(gates) or 'only a person may call it'}.")
    if dig(info, "requirements", "config"):
        return Proof(None, "It depends on an OpenClaw setting that the test turn runs without.")
    if cut := re.search(r"Skills truncated: included \d+ of \d+", turn.prompt):
        return Proof(
            False, f"Over the prompt's cap ({cut[0]}). Retire some, or raise skills.limits."
        )
    return Proof(False, "OpenClaw knows it but leaves it out. The agent may lack the read tool.")


def _why_no_rule(site: Site, turn: _Turn) -> str:
    for file in turn.files:
        if file["name"] == site.boot_file.name and file["injectedChars"] < file["rawChars"]:
            return (
                f"Over the prompt's cap: OpenClaw takes {file['injectedChars']:,} of the"
                f" {file['rawChars']:,} characters in {site.boot_file}. Move the block to the top."
            )
    return f"OpenClaw's prompt does not hold this line of {site.boot_file}."
