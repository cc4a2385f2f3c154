"""`uninstall`: show the plan, leave every host, remove the service, and keep the data."""

import os
import shutil
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path

from approval_bot import hosts
from approval_bot.agent import accounts
from approval_bot.cli.command import Arguments, ask, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.disk import home
from approval_bot.disk.locks import runs_in
from approval_bot.disk.user_service import managers
from approval_bot.features.connect import host_files, leaving
from approval_bot.features.connect.cli import (
    keeps_rules,
    listed_departure,
    say,
    tell_gateway,
    tell_of_the_rules,
)
from approval_bot.features.connect.leaving import Departure
from approval_bot.gateway.context import Gateway
from approval_bot.hosts.host import Host

_STILL_RUNNING = (
    "The bot is still running, outside any service of this account."
    " Stop it where you started it, with Ctrl-C."
)


async def uninstall(arguments: Arguments, settings: Settings) -> int:
    if arguments.delete_data:
        _refuse_a_shared_home(settings.home)
    services = [manager for manager in managers.ALL if manager.serves(settings.home)]
    async with _gateway_if_any(settings) as gateway:
        departures, stuck = await _plan(settings, gateway)
        doomed = home.our_entries(settings.home) if arguments.delete_data else []
        if not (services or departures or doomed):
            say(*stuck or ["No host is connected, and no service is installed."], *_left(settings))
            return int(bool(stuck))
        keep = keeps_rules(arguments, *departures.values())
        _show(settings, services, departures, doomed, stuck, keep_rules=keep)
        ask(arguments, "Uninstall, and delete the data for good?" if doomed else "Uninstall?")
        stuck += _remove(services)
        stuck += await _leave(settings, gateway, list(departures), keep_rules=keep)
    if departures and accounts.is_remote(settings):
        tell_gateway(settings)
    if settings.database.exists() and runs_in(settings.home):
        if doomed:
            stuck.append(_STILL_RUNNING)
        else:
            say(_STILL_RUNNING)
    if stuck:  # The home holds the backups that a second try needs.
        say(*stuck, "No data was deleted. Mend that, and run `approval-bot uninstall` again.")
        return 1
    if doomed:
        _delete(settings.home)
    say(*_left(settings))
    return 0


def _refuse_a_shared_home(folder: Path) -> None:
    """Our entries are known by name, and a host's folder has a `skills` and a `.env` of its own."""
    sites = [site for host in hosts.ALL for site in host_files.sites_by_files(host) or ()]
    theirs = (path for site in sites for path in (site.state, site.skills_dir, site.boot_file))
    if any(path.resolve().is_relative_to(folder.resolve()) for path in (Path.home(), *theirs)):
        raise Refused(
            f"The data is in {folder}, among folders of your own that may have its names.",
            "Leave out --delete-data, and delete it by hand.",
        )


def _gateway_if_any(settings: Settings) -> AbstractAsyncContextManager[Gateway | None]:
    """Leaving must not make a home where there was none."""
    is_here = os.path.exists(settings.database) and accounts.is_approvers_side(settings)
    return opened(settings) if is_here else nullcontext()


async def _plan(
    settings: Settings, gateway: Gateway | None
) -> tuple[dict[Host, Departure], list[str]]:
    departures, stuck = {}, []
    for host in hosts.ALL:
        try:
            if departure := await leaving.plan(settings, host, gateway):
                departures[host] = departure
        except Refused as refusal:
            stuck.append(f"{host.title} cannot be restored. {refusal}")
    return departures, stuck


def _show(
    settings: Settings,
    services: Sequence[managers.Manager],
    departures: dict[Host, Departure],
    doomed: Sequence[Path],
    stuck: Sequence[str],
    *,
    keep_rules: bool,
) -> None:
    for manager in services:
        say(f"Stop the {manager.title} service:", f"  remove  {manager.file}")
    for host, departure in departures.items():
        changes = listed_departure(departure, keep_rules)
        say(f"Disconnect {host.title}, keeping your own later edits:", *changes)
    if doomed:
        say(f"Delete the data in {settings.home}:", f"  {', '.join(p.name for p in doomed)}")
    else:
        say(f"Keep the data in {settings.home}.")
    say(*stuck, "Approved skills stay in the hosts' folders.", "")


def _remove(services: Sequence[managers.Manager]) -> list[str]:
    try:
        for manager in services:
            manager.remove()
            say("The service is removed.")
    except Refused as refusal:
        return [f"The service is still there. {refusal}"]
    return []


async def _leave(
    settings: Settings, gateway: Gateway | None, going: Sequence[Host], *, keep_rules: bool
) -> list[str]:
    stuck = []
    for host in going:
        try:
            departure = await leaving.carry_out(settings, host, gateway, keep_rules=keep_rules)
            say(f"{host.title} is disconnected.")
            if keep_rules:
                tell_of_the_rules(departure, kept=True)
        except (Refused, OSError) as error:
            stuck.append(f"{host.title} is still connected. {error}")
    return stuck


def _delete(folder: Path) -> None:
    for path in home.our_entries(folder):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    if not folder.is_symlink() and not any(folder.iterdir()):
        folder.rmdir()
    say(f"The data is deleted.{f' The rest of {folder} is not ours.' * folder.exists()}")


def _left(settings: Settings) -> list[str]:
    kept = (
        f"Your data is still in {settings.home}, with your settings and any token."
        " `uninstall --delete-data` deletes it."
    )
    program = "To remove the program itself, use what installed it: `pipx uninstall approval-bot`."
    return [kept, program] if home.our_entries(settings.home) else [program]
