"""`connect` and `disconnect`: show the changes, ask, and make them."""

import os
import shlex
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext

from approval_bot import hosts
from approval_bot.agent import accounts
from approval_bot.cli.command import Arguments, Commands, ask, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.review.visible import visible
from approval_bot.core.target import Site
from approval_bot.core.wording import count
from approval_bot.features.connect import arriving, cli_targets, leaving, targets, views
from approval_bot.features.connect.arriving import Arrival
from approval_bot.features.connect.leaving import Departure
from approval_bot.gateway.context import Gateway
from approval_bot.hosts.connection import FileEdit
from approval_bot.hosts.documents import Document
from approval_bot.hosts.driver import Setting


def declare(commands: Commands) -> None:
    joining = commands.add("connect", connect, "wire up an agent host", asks=True)
    parting = commands.add("disconnect", disconnect, "restore a host's settings", asks=True)
    for parser in (joining, parting):
        parser.add_argument("host", choices=hosts.NAMES, type=str.lower)
    joining.add_argument(
        "--gateway-only", action="store_true", help="install no hooks and read no transcripts"
    )
    parting.add_argument(
        "--keep-rules", action="store_true", help="leave the approved rules there as plain text"
    )
    cli_targets.declare(commands)


def _say(*lines: str) -> None:
    print(visible("\n".join(lines)), flush=True)


def _agrees(arguments: Arguments, question: str) -> bool:
    try:
        ask(arguments, question)
    except Refused:
        return False
    return True


def _gateway_if_here(settings: Settings) -> AbstractAsyncContextManager[Gateway | None]:
    return opened(settings) if accounts.is_approvers_side(settings) else nullcontext()


def _tell_gateway(settings: Settings) -> None:
    from approval_bot.features.sync.machine import rounds  # Only an agent's machine needs it.

    if warning := rounds.announce(settings):
        _say(warning)


def _listed(changes: Sequence[FileEdit]) -> list[str]:
    return [
        views.change_text(
            c.file, c.before is None, c.after == c.before, c.settings, c.loses_comments
        )
        for c in changes
    ]


async def connect(arguments: Arguments, settings: Settings) -> None:
    host = hosts.named(arguments.host)
    arrival = arriving.plan(settings, host, gateway_only=arguments.gateway_only)
    _show(arrival)
    ask(arguments, f"Connect {host.title}?")
    switch = _switches(arguments, arrival.switch)
    question = f"Keep genes.json and the other views in {arrival.old.adoptable} from now on?"
    adopt = bool(arrival.old.adoptable) and _agrees(arguments, question)
    async with _gateway_if_here(settings) as gateway:
        said = await arriving.carry_out(arrival, settings, gateway, switch=switch, adopt=adopt)
    if gateway:
        _say(*said)
    elif accounts.is_remote(settings):
        _say(f"Hooks read the API's address and token from {settings.home / '.env'}.")
        _tell_gateway(settings)
        _say("Keep `approval-bot sync --watch` running here, or run `sync` every few minutes.")
    else:
        _say("Now run this under the bot's account:", *map(_add_command, arrival.sites))
        _say("Then keep `approval-bot worker` running under this one.")
    _say(f"{host.title} is connected. {host.after_connecting if arrival.hook else ''}".strip())


def _show(arrival: Arrival) -> None:
    changes = _listed(arrival.changes)
    _say(f"Found {arrival.host.title}, with {count(len(arrival.sites), 'agent')}.", "")
    _say(*(views.target_text(targets.of_site(site)) for site in arrival.sites), "")
    _say("Approved genes go in a marked block at the top of each `genes` file.")
    _say(*(["Changes now:", *changes] if changes else ["Its files need no change now."]))
    if arrival.hook:
        _say(f"The hooks run {arrival.hook}")
    _say(f"Backups go in {arrival.connection.folder}.", *arrival.notes, "")


def _switches(arguments: Arguments, missing: Sequence[Setting]) -> bool:
    for file in dict.fromkeys(setting.file for setting in missing):
        wanted = list({one.keys: one for one in missing if one.file == file}.values())
        _say(views.change_text(file, False, False, wanted, Document.read(file).loses_comments))
    question = "It applies its own changes unasked. Have it propose them instead?"
    return bool(missing) and _agrees(arguments, question)


def _add_command(site: Site) -> str:
    target = targets.of_site(site)
    words = ["approval-bot", "targets", "add", target.name, "--host", site.host]
    words += ["--agent", site.agent, "--skills-dir", str(site.skills_dir)]
    words += ["--boot-file", str(site.boot_file)]
    words += [word for path in site.own_skills for word in ("--own-skills", str(path))]
    words += [word for path in site.transcripts for word in ("--transcripts", str(path))]
    return f"  {shlex.join(words)}"


async def disconnect(arguments: Arguments, settings: Settings) -> None:
    """It only undoes what we did, so a script need not answer."""
    host = hosts.named(arguments.host)
    async with _gateway_if_here(settings) as gateway:
        departure = await leaving.plan(settings, host, gateway)
        if not departure:
            _say(f"{host.title} is not connected.")
            return
        blocks = [f"  edit    {t.boot_file}: take the genes block out" for t in departure.targets]
        _say("Changes, which keep your own later edits:", *_listed(departure.changes), *blocks)
        if os.isatty(0):
            ask(arguments, f"Disconnect {host.title}?")
        keep = _keeps_rules(arguments, departure)
        await leaving.carry_out(departure, gateway, keep_rules=keep)
    if accounts.is_remote(settings):
        _tell_gateway(settings)
    if gateway is None and not accounts.is_remote(settings):
        _say(f"{host.title} is restored. Under the bot's account, run `targets remove NAME`.")
    else:
        _say(f"{host.title} is disconnected. Approved skills stay where they are.")
    for file, lines in departure.rules.items():
        rules = count(len(lines), "approved rule")
        _say(
            f"Left {rules} in {file} as plain text."
            if keep
            else f"Took {rules} out of {file}. With --keep-rules they would stay as plain text."
        )


def _keeps_rules(arguments: Arguments, departure: Departure) -> bool:
    """`--yes` does not answer this, since scripts count on it to leave nothing behind."""
    if arguments.keep_rules or arguments.yes or not os.isatty(0) or not departure.rules:
        return bool(arguments.keep_rules)
    return _agrees(arguments, "Leave the approved rules there as plain text?")
