"""Disconnecting a host: `plan` changes nothing, and `carry_out` works the edits out afresh, since
the host, its user or another host's departure may have written a file meanwhile.

Neither prints nor asks, so that `disconnect` and `uninstall` can each do that in their own way.
Under an agent's account or on its machine, give them no `gateway`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from approval_bot.agent import accounts
from approval_bot.config import Settings
from approval_bot.core.target import Target
from approval_bot.features.connect import host_files, plain_rules, targets
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.hosts.connection import Connection, FileEdit
from approval_bot.hosts.host import Host
from approval_bot.store.targets import named


@dataclass(frozen=True)
class Departure:
    connection: Connection
    changes: Sequence[FileEdit]
    targets: Sequence[Target]
    rules: Mapping[Path, Sequence[str]]
    """The approved rules that would leave each boot file."""
    synced: Sequence[Path] = ()
    """On an agent's machine, the boot files in which `sync` wrote the block."""
    guards: int = 0

    def __bool__(self) -> bool:
        return bool(self.changes or self.targets)


async def plan(settings: Settings, host: Host, gateway: Gateway | None) -> Departure:
    connection = host_files.connection_to(host, settings)
    every = await named(gateway.db) if gateway else []
    going = [target for target in every if target.host == host.name and not target.afar]
    sites = [*(host_files.sites_by_files(host) or ()), *(one.site for one in going if one.site)]
    changes = connection.plan([], {}, host_files.claim_strays(connection, host, sites))
    notes = {f: left for site in sites for f, left in host.driver.without_trust(site).items()}
    # First, since they are known by our hooks, and a second try must still find those.
    changes = [*(FileEdit(file, left, left) for file, left in notes.items()), *changes]
    still_read = {target.boot_file for target in every if target not in going}
    rules = {
        target.boot_file: lines
        for target in going
        if gateway and target.boot_file not in still_read
        if (lines := await plain_rules.lines_for(gateway, target))
    }
    if accounts.is_remote(settings):
        synced = {site.boot_file: plain_rules.lines_synced(site, settings.inbox) for site in sites}
        rules = {boot_file: lines for boot_file, lines in synced.items() if lines}
        return Departure(connection, changes, going, rules, synced=list(rules))
    guards = await targets.guards_on(gateway, going) if gateway else 0
    return Departure(connection, changes, going, rules, guards=guards)


async def carry_out(
    settings: Settings, host: Host, gateway: Gateway | None, *, keep_rules: bool = False
) -> Departure:
    departure = await plan(settings, host, gateway)
    await host_files.change(departure.connection, departure.changes, gateway)
    if gateway:
        for target in departure.targets:
            await targets.remove(gateway, target.name, operator())
    for boot_file in departure.synced:
        targets.take_block_out(boot_file)
    if keep_rules:
        for boot_file, lines in departure.rules.items():
            plain_rules.leave(boot_file, lines)
    departure.connection.remove_new_folders()
    return departure
