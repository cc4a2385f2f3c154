"""`setup`: pair the phone, connect the hosts, read their history, and start the service."""

import os
import signal
import stat
import sys
from contextlib import suppress
from typing import NoReturn

from approval_bot import hosts, service
from approval_bot.agent import accounts
from approval_bot.capture.places import HOME, read_env
from approval_bot.cli.command import opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.disk.files import expanded
from approval_bot.disk.locks import runs_in
from approval_bot.disk.settings_file import write_settings
from approval_bot.disk.user_service import managers
from approval_bot.features.connect import arriving, host_files, invocation, lending
from approval_bot.features.connect import cli as connecting
from approval_bot.features.connect.cli import say
from approval_bot.hosts.host import Host
from approval_bot.hosts.process import NotFound
from approval_bot.routes.telegram.setup import setup as pair

PIPE_PATIENCE = 10
"""Seconds to wait for an answer from a script, which may know only the questions of pairing."""


async def guide(settings: Settings, env_file: str | None) -> None:
    settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
    _refuse_beside_the_bot(settings)
    with service.only_instance(settings):  # Pairing polls, which would cut off a running bot.
        is_paired = await pair(settings)
    if _has_its_own_account(settings) or not accounts.is_approvers_side(settings):
        say("Start the bot with `approval-bot run`, or with its service.")
        return
    connected = await _offer_hosts(env_file)
    settings = Settings.load(env_file)
    if not (is_paired or connected):
        raise Refused("Nothing was set up.", "`approval-bot demo` shows the whole job meanwhile.")
    if connected:
        await connecting.show_first_reading(settings)
    if is_paired and _offer_service(settings, env_file):
        say("", "All set. Send the bot a rule in your own words, or wait for its cards.")
    elif is_paired:
        say("", "Start the bot with `approval-bot run`.")
    else:
        say("", "To decide from your phone, run `approval-bot setup` again with a token.")


def _refuse_beside_the_bot(settings: Settings) -> None:
    if runs_in(settings.home):
        ways = (f": `{one.stopping}`" for one in managers.ALL if one.serves(settings.home))
        raise Refused(
            "The bot is already running. To add a host, use `approval-bot connect HOST`.",
            f"To pair a phone, first stop it{next(ways, ', with Ctrl-C where it runs')}.",
        )


def _has_its_own_account(settings: Settings) -> bool:
    """Agents then share its inbox. It must run none of their hosts, and has a system service."""
    return settings.inbox.is_dir() and bool(settings.inbox.stat().st_mode & stat.S_ISVTX)


async def _offer_hosts(env_file: str | None) -> bool:
    """Whether any is connected now. One that is broken does not keep the others out."""
    found = connected = False
    # Connecting a host that is merely installed would leave its first files in the user's home.
    used = [host for host in hosts.ALL if host_files.sites_by_files(host) is not None]
    for host in used or hosts.ALL:
        try:
            connected |= await _offer(host, Settings.load(env_file))
        except NotFound:
            continue
        except Refused as refusal:
            say("", f"{host.title} was left out. {refusal}")
        found = True
    if not found:
        titles = ", ".join(host.title for host in hosts.ALL)
        say("", f"None of these is on this machine: {titles}.")
        say("Once one is, run `approval-bot connect HOST`.")
    return connected


async def _offer(host: Host, settings: Settings) -> bool:
    if settings.database.exists():
        async with opened(settings) as gateway:
            if any(target.host == host.name for target in await gateway.hosted_targets()):
                say("", f"{host.title} is connected already.")
                return True
    arrival = arriving.plan(settings, host)
    say("")
    connecting.show(arrival)
    if not _agrees(f"Connect {host.title}?"):
        say(f"Left out. `approval-bot connect {host.name}` does it later.")
        return False
    # Enter means yes here, which must not spend money, so the model is only mentioned.
    lending.decide(host, settings, wanted=False, say=say, agrees=None)
    await connecting.join(arrival, settings, _agrees)
    return True


def _offer_service(settings: Settings, env_file: str | None) -> bool:
    """Whether the bot runs now."""
    if (manager := managers.of_this_account()) is None:
        return False
    verb = "replaces" if manager.file.exists() else "writes"
    say("", f"The bot must keep running, and {manager.title} can see to that.")
    say(f"This {verb} {manager.file}.")
    if not _agrees("Install the service and start it?"):
        return False
    _save_shell_settings(settings)
    chosen = ["--env-file", str(expanded(env_file).absolute())] if env_file else []
    try:
        manager.install([*invocation.our_program(), "run", *chosen], settings.home)
    except Refused as refusal:
        say(f"The service did not start. {refusal}")
        return False
    say(f"It is started. Its log: {manager.log}. {manager.advice}".strip())
    return True


def _save_shell_settings(settings: Settings) -> None:
    """A service does not get this shell's variables. What pairing has just saved stays."""
    path = settings.home / ".env"
    known = {HOME, *read_env(str(path))}
    if new := {n: v for n, v in settings.among(os.environ).items() if n not in known}:
        write_settings(path, new)
        say(f"Saved for it, from this shell: {', '.join(sorted(new))}.")


def _agrees(question: str) -> bool:
    """Enter means yes to a person. A script must spell it out, and silence means no."""
    at_keyboard, answer = sys.stdin.isatty(), None
    # The event loop's own handler would swallow Ctrl-C while we wait here.
    on_interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(0 if at_keyboard else PIPE_PATIENCE)
    try:
        with suppress(EOFError):
            answer = input(f"{question} {'[Y/n]' if at_keyboard else '[y/N]'} ").strip().lower()
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGINT, on_interrupt)
    if answer is None or not at_keyboard:
        print()
    return answer in ("y", "yes") or (at_keyboard and answer == "")


def _give_up(*_: object) -> NoReturn:
    raise EOFError
