"""Our plugin, which is OpenClaw's only way to stop a call.

It is copied into OpenClaw's own folder, so that OpenClaw still starts once we are removed.
"""

from pathlib import Path

from approval_bot.core.target import Site
from approval_bot.hosts.documents import dig
from approval_bot.hosts.driver import PRE_CALL, Setting
from approval_bot.hosts.openclaw import HOST, config
from approval_bot.hosts.our_entries import PLUGIN, PLUGIN_ID

_FILES = ("index.js", "package.json", "openclaw.plugin.json")


def files(site: Site) -> dict[Path, bytes]:
    source = Path(__file__).with_name("plugin")
    return {_folder(site) / name: (source / name).read_bytes() for name in _FILES}


def settings(site: Site, command: str) -> list[Setting]:
    file, entry = config.file_of(site.env), ("plugins", "entries", PLUGIN_ID)
    own = {"command": command, "workspace": str(site.boot_file.parent)}
    wanted = [
        Setting(file, ("plugins", "load", "paths"), str(_folder(site)), "load our plugin", True),
        Setting(file, (*entry, "enabled"), True, "load our plugin"),
        Setting(file, (*entry, "config", HOST.pre_call_event, site.agent), own, PRE_CALL),
    ]
    # Starting such a list would switch off every other plugin.
    if dig(config.read(site.env), "plugins", "allow"):
        wanted.append(Setting(file, ("plugins", "allow"), PLUGIN_ID, "load our plugin", True))
    return wanted


def why_off(site: Site) -> str:
    plugins = dig(config.read(site.env), "plugins") or {}
    if not all(map(Path.is_file, files(site))):
        return f"Our plugin is gone from {_folder(site)}. Run `approval-bot connect openclaw`."
    is_on = (
        plugins.get("enabled", True)
        and dig(plugins, "entries", PLUGIN_ID, "enabled")
        and str(_folder(site)) in (dig(plugins, "load", "paths") or ())
        and PLUGIN_ID in (plugins.get("allow") or [PLUGIN_ID])
        and PLUGIN_ID not in (plugins.get("deny") or ())
    )
    return "" if is_on else f"OpenClaw's settings switch the plugin {PLUGIN_ID} off. Switch it on."


def _folder(site: Site) -> Path:
    return site.state / PLUGIN
