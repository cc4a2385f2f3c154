"""Finding and changing what is ours in a host's files, on arriving and on leaving."""

import os
from collections.abc import Sequence
from pathlib import Path

from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.disk.snapshots import read_skill
from approval_bot.features.connect import invocation
from approval_bot.gateway.context import Gateway
from approval_bot.hosts.connection import SKILL, Connection, FileEdit
from approval_bot.hosts.documents import contents, text_of
from approval_bot.hosts.host import Host
from approval_bot.hosts.process import NotFound
from approval_bot.store import watched


def connection_to(host: Host, settings: Settings) -> Connection:
    if settings.home.exists() and settings.home.stat().st_uid != os.geteuid():
        raise Refused(
            f"{settings.home} belongs to another account.",
            "Under an agent's account, set APPROVAL_BOT_INBOX and not APPROVAL_BOT_HOME.",
        )
    return Connection.of(settings.home, host.name)


def sites_by_files(host: Host) -> list[Site] | None:
    """None if it has never run here, and empty if its files cannot be read.

    Its program is not run, since leaving must work even where the host is broken or gone.
    """
    try:
        return host.driver.discover({**os.environ, "PATH": os.devnull})
    except NotFound:
        return None
    except Refused:
        return []


def claim_strays(connection: Connection, host: Host, sites: Sequence[Site]) -> list[Path]:
    """Adopt our files if another machine wrote them, and list where our entries may have got to."""
    files = []
    for site in sites:
        skill = invocation.skill_file(site)
        agent = invocation.agent_taught_by(text_of(skill))
        # Another host may read this folder too, and its copy is not this one's to take.
        if agent in {one.agent for one in sites}:
            connection.adopt(skill)
        for file, data in host.driver.hook_files(site).items():
            if contents(file) == data:
                connection.adopt(file)
        files += [hook.file for hook in host.driver.hooks(site, "")]
        files += host.driver.other_settings(site)
    return files


async def change(
    connection: Connection, changes: Sequence[FileEdit], gateway: Gateway | None
) -> None:
    if gateway is None:
        connection.apply(changes)
        return
    async with gateway.lock("drift"):
        connection.apply(changes)
        # The user has just agreed to our skill, so it is no drift.
        for folder in [c.file.parent for c in changes if c.file.parent.name == SKILL]:
            await watched.accept_bundle(gateway.db, folder, read_skill(folder))
