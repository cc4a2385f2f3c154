"""`connect` and `disconnect`: show the changes, ask, and make them."""

import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from approval_bot import hosts
from approval_bot.agent import accounts
from approval_bot.cli.command import Arguments, Commands, ask, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.review.visible import visible
from approval_bot.core.target import DEFAULT, Site, Target
from approval_bot.core.wording import count
from approval_bot.disk.settings_file import write_settings
from approval_bot.disk.snapshots import read_skill
from approval_bot.features.connect import cli_targets, invocation, targets, views
from approval_bot.features.learning.settings import Learning
from approval_bot.features.proofs import proofs, reports, visits
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.hosts import process
from approval_bot.hosts.connection import SKILL, Connection, FileEdit
from approval_bot.hosts.documents import Document, contents
from approval_bot.hosts.driver import Driver, Setting
from approval_bot.store import watched
from approval_bot.store.targets import named

OLD_ANALYSER = "analyze-patterns"


def declare(commands: Commands) -> None:
    joining = commands.add("connect", connect, "wire up an agent host", asks=True)
    leaving = commands.add("disconnect", disconnect, "restore a host's settings", asks=True)
    for parser in (joining, leaving):
        parser.add_argument("host", choices=hosts.NAMES, type=str.lower)
    joining.add_argument(
        "--gateway-only", action="store_true", help="install no hooks and read no transcripts"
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


def _connection(arguments: Arguments, settings: Settings) -> Connection:
    if settings.home.exists() and settings.home.stat().st_uid != os.geteuid():
        raise Refused(
            f"{settings.home} belongs to another account.",
            "Under an agent's account, set APPROVAL_BOT_INBOX and not APPROVAL_BOT_HOME.",
        )
    return Connection.of(settings.home, arguments.host)


def _listed(changes: Sequence[FileEdit]) -> list[str]:
    return [
        views.change_text(
            c.file, c.before is None, c.after == c.before, c.settings, c.loses_comments
        )
        for c in changes
    ]


async def connect(arguments: Arguments, settings: Settings) -> None:
    host = hosts.named(arguments.host)
    title, driver = host.title, host.driver
    connection = _connection(arguments, settings)
    sites = driver.discover(os.environ)
    if arguments.gateway_only:
        sites = [replace(site, transcripts=()) for site in sites]
    excluded = settings.group(Learning).exclude_projects
    command = invocation.our_command(settings.home, settings.inbox, excluded)
    hooks = [
        hook
        for site in ([] if arguments.gateway_only else sites)
        for hook in driver.hooks(site, invocation.hook_command(command, site))
    ]
    # Agents that share a directory get the first one's skill.
    skills = {
        f: text for site in sites[::-1] for f, text in invocation.our_skill(command, site).items()
    }
    offer = [setting for site in sites for setting in driver.proposing(site)]
    chosen = [setting for setting in offer if setting in connection.settings]
    changes = connection.plan([*hooks, *chosen], skills)

    _say(f"Found {title}, with {count(len(sites), 'agent')}.", "")
    _say(*(views.target_text(targets.of_site(site)) for site in sites), "")
    _say("Approved genes go in a marked block at the top of each `genes` file.")
    _say(*(["Changes now:", *_listed(changes)] if changes else ["Its files need no change now."]))
    if hooks:
        _say(f"The hooks run {invocation.hook_command(command, sites[0])}")
    _say(f"Backups go in {connection.folder}.", "")
    ask(arguments, f"Connect {title}?")
    if _switches(arguments, [setting for setting in offer if setting not in chosen]):
        changes = connection.plan([*hooks, *offer], skills)

    settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
    for site in sites:
        driver.prepare(site)
        connection.back_up(site.boot_file, contents(site.boot_file))
    if accounts.is_approvers_side(settings):
        learnings = [] if arguments.gateway_only else _learnings(arguments, settings, driver, sites)
        async with opened(settings) as gateway:
            await _apply(gateway, connection, changes)
            await _register(gateway, sites, learnings)
    elif accounts.is_remote(settings):
        connection.apply(changes)
        _say(f"Hooks read the API's address and token from {settings.home / '.env'}.")
        _say("To get what is approved, pull a git target: see docs/remote.md.")
    else:
        connection.apply(changes)
        _say("Now run this under the bot's account:", *map(_add_command, sites))
        _say("Then keep `approval-bot worker` running under this one.")
    _say(f"{title} is connected. {host.after_connecting if hooks else ''}".strip())


def _switches(arguments: Arguments, offer: Sequence[Setting]) -> bool:
    missing = [setting for setting in offer if not Document.read(setting.file).has(setting)]
    for file in dict.fromkeys(setting.file for setting in missing):
        wanted = list({one.keys: one for one in missing if one.file == file}.values())
        _say(views.change_text(file, False, False, wanted, Document.read(file).loses_comments))
    question = "It applies its own changes unasked. Have it propose them instead?"
    return bool(missing) and _agrees(arguments, question)


async def _apply(gateway: Gateway, connection: Connection, changes: Sequence[FileEdit]) -> None:
    """The user has just agreed to our skill, so it is no drift."""
    async with gateway.lock("drift"):
        connection.apply(changes)
        for folder in [c.file.parent for c in changes if c.file.parent.name == SKILL]:
            await watched.accept_bundle(gateway.db, folder, read_skill(folder))


async def _register(gateway: Gateway, sites: Sequence[Site], learnings: Sequence[Path]) -> None:
    wanted = [targets.of_site(site, learnings if site is sites[0] else ()) for site in sites]
    for old in await named(gateway.db):
        gone = old.name not in {target.name for target in wanted}
        if gone and old.site and old.host == sites[0].host:
            await targets.remove(gateway, old.name, operator())
    for target in wanted:
        await targets.add(gateway, target)
        await visits.visit(gateway, target, check=True)
        _say(*await reports.problems_of(gateway, target) or [f"Added the target {target.name}."])
    spare = (await gateway.targets())[-1]
    if spare.name == DEFAULT and (earlier := await proofs.live_installs(gateway, spare)):
        where = f"{count(len(earlier), 'approved proposal')} went to the home before"
        _say(f"{where}, which no agent reads. Propose them again for this host.")


def _learnings(
    arguments: Arguments, settings: Settings, driver: Driver, sites: Sequence[Site]
) -> list[Path]:
    """Folders of earlier learning, which the nightly run reads."""
    found = list(filter(Path.is_dir, (site.boot_file.with_name(".learnings") for site in sites)))
    shared = sites[0].state / "shared" / "learning"
    if not shared.is_dir() or shared == settings.learning_dir:
        return found
    crontab = shutil.which("crontab")
    jobs = process.run_line([crontab, "-l"], sites[0].env).out if crontab else ""
    lines = [*jobs.splitlines(), driver.scheduled(sites[0])]
    if any(OLD_ANALYSER in line and not line.lstrip().startswith("#") for line in lines):
        _say(f"{shared} is only read, since {OLD_ANALYSER}.py is still scheduled and writes there.")
        _say("To adopt it, switch that job off and connect again.")
    elif _agrees(arguments, f"Keep genes.json and the other views in {shared} from now on?"):
        write_settings(settings.home / ".env", {"FEEDBACK_LEARNING_DIR": str(shared)})
        _say(f"Adopted {shared}. Restart the bot if it is running.")
        return found
    return [*found, shared]


def _add_command(site: Site) -> str:
    target = targets.of_site(site)
    words = ["approval-bot", "targets", "add", target.name, "--host", site.host]
    words += ["--agent", site.agent, "--skills-dir", str(site.skills_dir)]
    words += ["--boot-file", str(site.boot_file)]
    words += [word for path in site.own_skills for word in ("--own-skills", str(path))]
    words += [word for path in site.transcripts for word in ("--transcripts", str(path))]
    return f"  {shlex.join(words)}"


async def disconnect(arguments: Arguments, settings: Settings) -> None:
    title, connection = hosts.named(arguments.host).title, _connection(arguments, settings)
    changes = connection.plan([], {})
    if not accounts.is_approvers_side(settings):
        if _confirm(arguments, changes, []):
            connection.apply(changes)
            _say(f"{title} is restored. Under the bot's account, run `targets remove NAME`.")
        return
    async with opened(settings) as gateway:
        connected = [one for one in await named(gateway.db) if one.host == arguments.host]
        if _confirm(arguments, changes, connected):
            await _apply(gateway, connection, changes)
            for target in connected:
                await targets.remove(gateway, target.name, operator())
            _say(f"{title} is disconnected. Approved skills stay where they are.")


def _confirm(
    arguments: Arguments, changes: Sequence[FileEdit], connected: Sequence[Target]
) -> bool:
    """It only undoes what we did, so a script need not answer."""
    if not changes and not connected:
        _say(f"{hosts.named(arguments.host).title} is not connected.")
        return False
    blocks = [f"  edit    {target.boot_file}: take the genes block out" for target in connected]
    _say("Changes, which keep your own later edits:", *_listed(changes), *blocks)
    if os.isatty(0):
        ask(arguments, f"Disconnect {hosts.named(arguments.host).title}?")
    return True
