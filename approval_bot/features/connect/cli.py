"""`connect` and `disconnect`: show the changes, ask, and make them."""

import os
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial

from approval_bot import hosts
from approval_bot.agent import accounts
from approval_bot.cli.command import Arguments, Commands, ask, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Status
from approval_bot.core.review.visible import visible
from approval_bot.core.target import Site
from approval_bot.core.wording import count
from approval_bot.disk.locks import runs_in
from approval_bot.features.connect import arriving, cli_targets, leaving, lending, targets, views
from approval_bot.features.connect.arriving import Arrival
from approval_bot.features.connect.leaving import Departure
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.views.shell import for_shell
from approval_bot.hosts.connection import FileEdit
from approval_bot.hosts.documents import Document
from approval_bot.store import guards, proposals


def declare(commands: Commands) -> None:
    joining = commands.add("connect", connect, "wire up an agent host", asks=True)
    parting = commands.add("disconnect", disconnect, "restore a host's settings", asks=True)
    for parser in (joining, parting):
        parser.add_argument("host", choices=hosts.NAMES, type=str.lower)
    joining.add_argument(
        "--gateway-only", action="store_true", help="install no hooks and read no transcripts"
    )
    joining.add_argument(
        "--with-model", action="store_true", help="let learning use the host's own model"
    )
    parting.add_argument(
        "--keep-rules", action="store_true", help="leave the approved rules there as plain text"
    )
    cli_targets.declare(commands)


def say(*lines: str) -> None:
    print(visible("\n".join(lines)), flush=True)


def _agrees(arguments: Arguments, question: str) -> bool:
    try:
        ask(arguments, question)
    except Refused:
        return False
    return True


def _gateway_if_here(settings: Settings) -> AbstractAsyncContextManager[Gateway | None]:
    return opened(settings) if accounts.is_approvers_side(settings) else nullcontext()


def tell_gateway(settings: Settings) -> None:
    from approval_bot.features.sync.machine import rounds  # Only an agent's machine needs it.

    if warning := rounds.announce(settings):
        say(warning)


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
    show(arrival)
    ask(arguments, f"Connect {host.title}?")
    agrees = partial(_agrees, arguments)
    person = agrees if os.isatty(0) and not (arguments.yes or arguments.gateway_only) else None
    lends = lending.decide(host, settings, wanted=arguments.with_model, say=say, agrees=person)
    await join(arrival, settings, agrees, with_model=lends)
    if accounts.is_approvers_side(settings) and not arguments.gateway_only:
        await show_first_reading(settings)


async def join(
    arrival: Arrival, settings: Settings, agrees: Callable[[str], bool], *, with_model: bool = False
) -> None:
    """Ask about the offers, and connect."""
    host, switch = arrival.host, _switches(agrees, arrival)
    question = f"Keep genes.json and the other views in {arrival.old.adoptable} from now on?"
    adopt = bool(arrival.old.adoptable) and agrees(question)
    async with _gateway_if_here(settings) as gateway:
        said = await arriving.carry_out(
            arrival, settings, gateway, switch=switch, adopt=adopt, with_model=with_model
        )
    if gateway:
        say(*said)
    elif accounts.is_remote(settings):
        say(f"Hooks read the API's address and token from {settings.home / '.env'}.")
        tell_gateway(settings)
        say("Keep `approval-bot sync --watch` running here, or run `sync` every few minutes.")
    else:
        commands = (_add_command(site, with_model) for site in arrival.sites)
        say("Now run this under the bot's account:", *commands)
        say("Then keep `approval-bot worker` running under this one.")
    say(f"{host.title} is connected. {host.after_connecting if arrival.gets_hooks else ''}".strip())


async def show_first_reading(settings: Settings) -> None:
    """The hosts are connected whatever becomes of this, so a failure is only told."""
    bar = _ProgressBar()
    async with opened(settings) as gateway:
        await arriving.announce(gateway)
        try:
            findings = await gateway.features.read_history(gateway, bar.show)
        except Refused as refusal:
            say("", f"The history was not read to its end. {refusal}")
            return
        waiting = await proposals.with_status(gateway.db, Status.PENDING, 1)
        has_guards = bool(await guards.standing(gateway.db))
    for found in findings:
        print(f"\n\n{for_shell(found)}", flush=True)
    if findings and waiting:
        say("", views.where_to_decide(bool(settings.chat_id), runs_in(settings.home)))
    elif not (waiting or has_guards):
        say("", views.NOTHING_YET)


class _ProgressBar:
    """A terminal sees it grow. A log gets its first and its last state."""

    def __init__(self) -> None:
        self._shown = ""

    def show(self, share: float) -> None:
        line, is_live = views.progress(share), sys.stdout.isatty()
        if line != self._shown and (is_live or not self._shown or share == 1):
            print("\r" if is_live and self._shown else "\n", line, sep="", end="", flush=True)
            self._shown = line


def show(arrival: Arrival) -> None:
    changes = _listed(arrival.changes)
    say(f"Found {arrival.host.title}, with {count(len(arrival.sites), 'agent')}.", "")
    say(*(views.target_text(targets.of_site(site)) for site in arrival.sites), "")
    say("Approved rules go in a marked block at the top of each `rules` file.")
    say(*(["Changes now:", *changes] if changes else ["Its files need no change now."]))
    if arrival.gets_hooks:
        say("The hooks run `approval-bot hook`. If that fails, the agent carries on.")
    say(f"Backups go in {arrival.connection.folder}.", *arrival.notes, "")


def _switches(agrees: Callable[[str], bool], arrival: Arrival) -> bool:
    if not (missing := arrival.switch):
        return False
    say("", f"{arrival.host.title} changes its own skills unasked. This would have it ask you:")
    for file in dict.fromkeys(setting.file for setting in missing):
        wanted = list({one.keys: one for one in missing if one.file == file}.values())
        say(views.change_text(file, False, False, wanted, Document.read(file).loses_comments))
    return agrees("Have it propose its changes instead?")


def _add_command(site: Site, with_model: bool) -> str:
    target = targets.of_site(site)
    words = ["approval-bot", "targets", "add", target.name, "--host", site.host]
    words += ["--agent", site.agent, "--skills-dir", str(site.skills_dir)]
    words += ["--boot-file", str(site.boot_file)]
    words += [word for path in site.own_skills for word in ("--own-skills", str(path))]
    words += [word for path in site.transcripts for word in ("--transcripts", str(path))]
    words += ["--with-model"] if with_model else []
    return f"  {shlex.join(words)}"


async def disconnect(arguments: Arguments, settings: Settings) -> None:
    """It only undoes what we did, so a script need not answer."""
    host = hosts.named(arguments.host)
    async with _gateway_if_here(settings) as gateway:
        departure = await leaving.plan(settings, host, gateway)
        if not departure:
            say(f"{host.title} is not connected.")
            return
        keep = keeps_rules(arguments, departure)
        say("Changes, which keep your own later edits:", *listed_departure(departure, keep))
        if os.isatty(0):
            ask(arguments, f"Disconnect {host.title}?")
        departure = await leaving.carry_out(settings, host, gateway, keep_rules=keep)
    if accounts.is_remote(settings):
        tell_gateway(settings)
    if gateway is None and not accounts.is_remote(settings):
        say(f"{host.title} is restored. Under the bot's account, run `targets remove NAME`.")
    else:
        say(f"{host.title} is disconnected. Approved skills stay where they are.")
    tell_of_the_rules(departure, keep)


def tell_of_the_rules(departure: Departure, kept: bool) -> None:
    for file, lines in departure.rules.items():
        rules = count(len(lines), "approved rule")
        say(
            f"Left {rules} in {file} as plain text. To drop one, edit that file."
            if kept
            else f"Took {rules} out of {file}. Connecting again undoes that."
        )


def listed_departure(departure: Departure, keep_rules: bool) -> list[str]:
    edit = "leave its rules as plain text" if keep_rules else "take our block of rules out"
    blocks = [f"  edit    {file}: {edit}" for file in departure.rules]
    off = [f"  switch off {count(departure.guards, 'guard')}"] if departure.guards else []
    return [*_listed(departure.changes), *blocks, *off]


def keeps_rules(arguments: Arguments, *departures: Departure) -> bool:
    """`--yes` does not answer this, since scripts count on it to leave nothing behind."""
    has_rules = any(departure.rules for departure in departures)
    if arguments.keep_rules or arguments.yes or not os.isatty(0) or not has_rules:
        return bool(arguments.keep_rules)
    question = "should your agents keep the approved rules (but no guard), as plain text?"
    return _agrees(arguments, f"First: {question}")
