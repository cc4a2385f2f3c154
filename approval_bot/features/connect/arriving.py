"""Connecting a host: `plan` changes nothing, and `carry_out` works the edits out afresh, since
the host or its user may have written a file while a question waited.

Neither prints nor asks, so that `connect` and `setup` can each do that in their own way.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from approval_bot.agent import accounts
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.target import DEFAULT, Site
from approval_bot.core.wording import count
from approval_bot.disk.settings_file import write_settings
from approval_bot.features.connect import host_files, invocation, old_learning, plain_rules, targets
from approval_bot.features.learning.settings import Sources
from approval_bot.features.proofs import proofs, reports, visits
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.hosts.connection import Connection, FileEdit
from approval_bot.hosts.documents import Document, contents
from approval_bot.hosts.driver import Setting
from approval_bot.hosts.host import Host
from approval_bot.store import consents
from approval_bot.store.targets import named


@dataclass(frozen=True, kw_only=True)
class Arrival:
    host: Host
    sites: Sequence[Site]
    connection: Connection
    gets_hooks: bool
    changes: Sequence[FileEdit]
    switch: Sequence[Setting]
    """What would make it propose its own changes, where it now applies them."""
    offer: Sequence[Setting]
    """The same, with what is in place already."""
    gateway_only: bool
    old: old_learning.Found
    notes: Sequence[str]
    """What the user should know before they agree."""


def plan(settings: Settings, host: Host, *, gateway_only: bool = False) -> Arrival:
    driver, connection = host.driver, host_files.connection_to(host, settings)
    sites = driver.discover(os.environ)
    if gateway_only:
        sites = [replace(site, transcripts=()) for site in sites]
    offer, notes = [], list(old_learning.blocks_in(sites))
    try:
        offer = _switch_to_queue(host, sites)
    except Refused as refusal:
        notes.append(f"{refusal} So {host.title} is left to apply its own changes.")
    chosen = [one for one in offer if one in connection.settings]
    reads_old = accounts.is_approvers_side(settings) and not gateway_only
    old = old_learning.find(settings, driver, sites) if reads_old else old_learning.Found()
    return Arrival(
        host=host,
        sites=sites,
        connection=connection,
        gets_hooks=not gateway_only and any(driver.hooks(site, "") for site in sites),
        changes=_changes(settings, host, sites, connection, chosen, gateway_only=gateway_only),
        switch=[one for one in offer if one not in chosen and not Document.read(one.file).has(one)],
        offer=offer,
        gateway_only=gateway_only,
        old=old,
        notes=[*notes, *old.notes],
    )


def _changes(
    settings: Settings,
    host: Host,
    sites: Sequence[Site],
    connection: Connection,
    chosen: Sequence[Setting],
    *,
    gateway_only: bool,
) -> list[FileEdit]:
    """From the files as they are now. It runs no host, so it is cheap to repeat."""
    driver, excluded = host.driver, settings.group(Sources).exclude_projects
    command = invocation.our_command(settings.home, settings.inbox, excluded)
    hooked = [] if gateway_only else sites
    lines = _hook_lines(host, hooked, command)
    hooks = [
        hook for site, line in zip(hooked, lines, strict=True) for hook in driver.hooks(site, line)
    ]
    allowed = invocation.skill_commands(command)
    ours = hooks + [one for site in hooked for one in driver.permissions(site, allowed)]
    # Agents that share a directory get the first one's skill.
    skills = {
        f: text for site in sites[::-1] for f, text in invocation.our_skill(command, site).items()
    }
    skills |= driver.hook_files(hooked[0]) if hooked else {}
    strays = host_files.claim_strays(connection, host, sites)
    return connection.plan([*ours, *chosen], skills, strays)


def _hook_lines(host: Host, sites: Sequence[Site], command: str) -> list[str]:
    """Agents whose hooks land in one place, through a link, share one, or it would run twice."""
    by_places: dict[object, str] = {}
    lines = []
    for site in sites:
        line = invocation.hook_command(command, site)
        hooks = host.driver.hooks(site, line)
        places = [(h.file.resolve(), h.keys) for h in hooks if h.file == hooks[0].file]
        lines.append(by_places.setdefault(tuple(places), line))
    return lines


def _switch_to_queue(host: Host, sites: Sequence[Site]) -> list[Setting]:
    """It refuses where the host would be left holding its changes in a queue that no one reads."""
    for site in sites:
        host.driver.waiting(site)
    # Agents that share their settings are asked about once, which can take ten seconds.
    by_state = {site.state: site for site in sites}
    return [one for site in by_state.values() for one in host.driver.proposing(site)]


async def carry_out(
    arrival: Arrival,
    settings: Settings,
    gateway: Gateway | None,
    *,
    switch: bool = False,
    adopt: bool = False,
    with_model: bool = False,
) -> list[str]:
    """Gives lines for the user. Under an agent's account or on its machine, give no `gateway`.

    `switch` and `adopt` accept the offers, which are `arrival.switch` and `arrival.old.adoptable`.
    """
    host, sites = arrival.host, arrival.sites
    connection = host_files.connection_to(host, settings)
    chosen = [one for one in arrival.offer if switch or one in connection.settings]
    changes = _changes(settings, host, sites, connection, chosen, gateway_only=arrival.gateway_only)
    settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
    for site in sites:
        host.driver.prepare(site)
        connection.back_up(site.boot_file, contents(site.boot_file))
    boot_files = [site.boot_file for site in sites]
    connection.note_new_folders([*boot_files, *(c.file for c in changes if c.after)])
    await host_files.change(connection, changes, gateway)
    if gateway is None:
        return []
    said, learnings, shared = [], list(arrival.old.folders), arrival.old.adoptable
    if shared and adopt:
        write_settings(settings.home / ".env", {"FEEDBACK_LEARNING_DIR": str(shared)})
        said.append(f"Adopted {shared}. Restart the bot if it is running.")
        learnings.remove(shared)
    return said + await _register(gateway, sites, learnings, with_model)


async def announce(gateway: Gateway) -> None:
    """Call it after the last host, so that several share one reading of their history."""
    for hook in gateway.features.on_connected:
        await hook(gateway)


async def _register(
    gateway: Gateway, sites: Sequence[Site], learnings: Sequence[Path], with_model: bool
) -> list[str]:
    wanted = [targets.of_site(site, learnings if site is sites[0] else ()) for site in sites]
    for old in await named(gateway.db):
        gone = old.name not in {target.name for target in wanted}
        if gone and old.site and old.host == sites[0].host:
            await targets.remove(gateway, old.name, operator())
    said = []
    for target in wanted:
        await targets.add(gateway, target)
        await consents.set_lending(gateway.db, target.name, with_model)
        await plain_rules.take_back(gateway, target)
        await visits.visit(gateway, target, check=True)
        said += await reports.problems_of(gateway, target) or [f"Added the target {target.name}."]
        if approved := await targets.approved_for(gateway, target):
            said.append(f"It has the {approved} that you approved earlier.")
    spare = (await gateway.targets())[-1]
    if spare.name == DEFAULT and (earlier := await proofs.live_installs(gateway, spare)):
        where = f"{count(len(earlier), 'approved proposal')} went to the home before"
        said.append(f"{where}, which no agent reads. Propose them again for this host.")
    return said
