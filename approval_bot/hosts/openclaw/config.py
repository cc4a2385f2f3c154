"""Where OpenClaw keeps its state, and what its settings say."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.hosts import process
from approval_bot.hosts.documents import Document, dig
from approval_bot.hosts.driver import Setting

_MOST_INCLUDES = 10


def state_of(env: Mapping[str, str]) -> Path:
    profile = env.get("OPENCLAW_PROFILE", "default")
    usual = ".openclaw" if profile == "default" else f".openclaw-{profile}"
    home = str(process.folder(env, "OPENCLAW_HOME", ""))
    return process.folder({**env, "HOME": home}, "OPENCLAW_STATE_DIR", usual)


def database_of(state: Path) -> Path:
    return state / "state" / "openclaw.sqlite"


def file_of(env: Mapping[str, str]) -> Path:
    if "OPENCLAW_CONFIG_PATH" in env:
        return process.expanded_for(env, env["OPENCLAW_CONFIG_PATH"])
    return state_of(env) / "openclaw.json"


def read(env: Mapping[str, str]) -> dict[str, Any]:
    """The settings, with every `$include` filled in."""
    file = file_of(env)
    return dict(_included(Document.read(file).values, file, 0))


def try_out(site: Site, settings: Sequence[Setting]) -> None:
    """OpenClaw will not start with a key that it does not know, so it is asked beforehand."""
    with tempfile.TemporaryDirectory(prefix="approval-bot-") as scratch:
        file = Path(scratch, "openclaw.json")
        document = Document(file, None)
        for setting in settings:
            document.add(setting)
        file.write_bytes(document.dump())
        env = {**site.env, "OPENCLAW_STATE_DIR": scratch, "OPENCLAW_CONFIG_PATH": str(file)}
        if process.run(site, "config", "validate", env=env).code:
            raise Refused(
                "This OpenClaw does not know the settings that would make it propose its changes.",
                "Upgrade OpenClaw if it is older than 2026.9.5, and otherwise approval-bot.",
            )


def agents_in(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Each agent's own settings, from either spelling of the roster."""
    listed = {entry["id"]: entry for entry in dig(settings, "agents", "list") or ()}
    return listed | dict(dig(settings, "agents", "entries") or {})


def for_agent(settings: Mapping[str, Any], site: Site) -> dict[str, Any]:
    return {
        **(dig(settings, "agents", "defaults") or {}),
        **agents_in(settings).get(site.agent, {}),
    }


def _included(value: Any, file: Path, depth: int) -> Any:
    if isinstance(value, list):
        return [_included(item, file, depth) for item in value]
    if not isinstance(value, dict):
        return value
    if depth > _MOST_INCLUDES:
        raise Refused(f"{file}: $include goes round in a circle.", "Mend it and try again.")
    names = value.get("$include", [])
    whole: Any = {}
    for name in [names] if isinstance(names, str) else names:
        other = file.parent / name
        whole = _merged(whole, _included(Document.read(other).values, other, depth + 1))
    own = {key: _included(item, file, depth) for key, item in value.items() if key != "$include"}
    return _merged(whole, own)


def _merged(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _merged(under.get(key), value) for key, value in over.items()}
    return over
