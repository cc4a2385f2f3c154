"""Commands for whoever keeps the bot running: backups, its health, and remote agents' tokens."""

import sys
from pathlib import Path

from approval_bot import app
from approval_bot.agent import accounts
from approval_bot.api import tokens
from approval_bot.cli.command import Arguments, Commands, ask, emit, opened
from approval_bot.cli.proposing import client_for
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.review.visible import visible
from approval_bot.core.times.clock import system_clock
from approval_bot.core.wording import count
from approval_bot.disk.files import expanded
from approval_bot.disk.locks import RUN_LOCK, try_lock
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.gateway.install import after_restore
from approval_bot.gateway.runtime import pulse
from approval_bot.gateway.runtime.settling import settle
from approval_bot.store import api_tokens, backup


def declare(commands: Commands) -> None:
    parser = commands.add(
        "backup", save, "copy the database, even while the bot runs", reports=True
    )
    parser.add_argument(
        "path", type=Path, metavar="PATH", help="a file, or a folder for dated ones"
    )
    parser = commands.add("restore", restore, "go back to a backup", asks=True)
    parser.add_argument("path", type=Path, metavar="PATH", help="a file that `backup` wrote")
    commands.add("health", check_health, "exit 0 if the bot runs and responds")
    commands.add("flush", flush, "send what is queued for a remote gateway", reports=True)

    parser = commands.add("token", None, "manage remote agents' API tokens")
    actions = Commands(parser.add_subparsers(dest="action", required=True))
    actions.add("list", list_tokens, "list the agents that have one", reports=True)
    for parser in (
        actions.add("issue", issue_token, "print a new token, once", reports=True),
        actions.add("revoke", revoke_token, "stop an agent's token from working"),
    ):
        parser.add_argument("agent", metavar="AGENT")


def _stamp() -> str:
    return f"{system_clock():%Y%m%dT%H%M%SZ}"


async def save(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.features.learning.steps import take_captured

    if not settings.database.exists():
        remedy = "Run this under the bot's account, with its APPROVAL_BOT_HOME."
        raise Refused(f"There is no database in {settings.home}.", remedy)
    path = expanded(arguments.path).absolute()
    if path.is_dir():
        path /= f"approval-bot-{_stamp()}.db"
    async with opened(settings) as gateway:
        await take_captured(gateway)
        proposals = backup.save(settings.database, path)
    data = {"path": str(path), "proposals": proposals, "bytes": path.stat().st_size}
    emit(arguments, data, f"Backed up {count(proposals, 'proposal')} to {path}.")


async def restore(arguments: Arguments, settings: Settings) -> int:
    path = expanded(arguments.path).absolute()
    accounts.make_folders(settings)
    kept = settings.home / "backups" / f"replaced-{_stamp()}.db"
    with try_lock(settings.home / RUN_LOCK) as free:
        if not free:
            raise Refused("The bot is running.", "Stop it, restore, and start it again.")
        if settings.database.exists():
            ask(arguments, "Forget all that was proposed and decided since that backup?")
        proposals = backup.put_back(path, settings.database, kept)
        async with app.open_gateway(settings) as gateway:
            rebuilt = await after_restore.rebuild(gateway, path, operator())
            await settle(gateway)
            holders = await api_tokens.issued(gateway.db)
    print(f"Restored {count(proposals, 'proposal')}.")
    for folder in rebuilt.put_back:
        print(visible(f"The skill {folder.name} is back in {folder.parent}, as the backup has it."))
    if rebuilt.put_back:
        print("If you removed one on purpose since, run `approval-bot retire NAME`.")
    if kept.exists():
        print(f"The database that was here is now {kept}.")
    if holders:
        print(f"The backup's API tokens work, even if revoked since: {', '.join(holders)}.")
    for problem in rebuilt.problems:
        print(f"approval-bot: {problem}", file=sys.stderr)
    return int(bool(rebuilt.problems))


async def check_health(arguments: Arguments, settings: Settings) -> None:
    pulse.check(settings.home)
    print("The bot runs and responds.")


def flush(arguments: Arguments) -> None:
    sent = client_for(arguments).http.flush()
    refused = f" The gateway refused {sent['refused']}: `show` says why." if sent["refused"] else ""
    emit(arguments, sent, f"Sent {count(sent['sent'], 'item')}. Nothing is queued.{refused}")


async def issue_token(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        token = await tokens.issue(gateway, arguments.agent, operator())
    print("Set APPROVAL_BOT_API_TOKEN to this for the agent. It is shown once.", file=sys.stderr)
    emit(arguments, {"agent": arguments.agent, "token": token}, token)


async def list_tokens(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        issued = await api_tokens.issued(gateway.db)
    lines = "\n".join(f"{at}  {agent}" for agent, at in issued.items())
    data = [{"agent": agent, "issued_at": at} for agent, at in issued.items()]
    emit(arguments, data, lines or "No agent has a token.")


async def revoke_token(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        await tokens.revoke(gateway, arguments.agent, operator())
    print(f"{arguments.agent}'s token no longer works.")
