"""Hosts and targets: connect them, prove what loads, and settle drift."""

import argparse
import asyncio
import os
from pathlib import Path
from typing import Any

from approval_bot import app, hosts
from approval_bot.cli.command import Arguments, Commands, ask, emit, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.message import Line, Message, Theirs
from approval_bot.core.review.visible import visible
from approval_bot.core.target import Target
from approval_bot.disk.files import expanded
from approval_bot.features.connect import targets
from approval_bot.features.drift import decisions, watching
from approval_bot.features.drift import views as drift_views
from approval_bot.features.git import git_targets
from approval_bot.features.proofs import orders, proofs, verify, views, visits
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import receipts
from approval_bot.routes.terminal import operator
from approval_bot.store import watched

OTHER_ACCOUNT_WAIT = 240


def declare(commands: Commands) -> None:
    joining = commands.add("connect", connect, "wire up an agent host", asks=True)
    leaving = commands.add("disconnect", disconnect, "restore a host's settings", asks=True)
    for parser in (joining, leaving):
        parser.add_argument("host", choices=hosts.TITLES, type=str.lower)
    joining.add_argument(
        "--gateway-only", action="store_true", help="install no hooks and read no transcripts"
    )

    parser = commands.add("verify", prove, "ask the hosts what a new session gets", reports=True)
    parser.add_argument("id", metavar="ID", nargs="?", help="all that is installed unless told")
    parser.add_argument(
        "--turn", nargs="?", const="", metavar="PROMPT", help="run a real turn, which spends tokens"
    )

    parser = commands.add("drift", drifts, "changes made outside the gate", reports=True, asks=True)
    parser.add_argument("id", metavar="ID", nargs="?", help="show this one's diff")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--keep", metavar="ID", help="accept it as it is")
    choice.add_argument("--revert", metavar="ID", help="put back what was there")

    parser = commands.add("targets", list_targets, "list, add or remove targets", reports=True)
    _declare_changes(Commands(parser.add_subparsers(dest="action", metavar="add | remove")))
    commands.add("worker", worker, "serve hosts under the agent's own account")


def _declare_changes(actions: Commands) -> None:
    adding = actions.add("add", add_target, "add a target, or change it")
    removing = actions.add("remove", remove_target, "remove a target, and leave its skills")
    for parser in (adding, removing):
        parser.add_argument("name", metavar="NAME")
    where = adding.add_mutually_exclusive_group(required=True)
    where.add_argument("--skills-dir", type=_place, metavar="FOLDER")
    where.add_argument("--git", metavar="URL[#BRANCH]", help="a repository to push installs to")
    adding.add_argument("--boot-file", type=_place, metavar="FILE", help="goes with --skills-dir")
    adding.set_defaults(misused=adding.error)
    adding.add_argument("--project", type=_place, metavar="FOLDER", help="the project it is for")
    adding.add_argument("--host", choices=hosts.TITLES, default="", help="for `worker` to ask")
    several: dict[str, Any] = {"action": "append", "default": []}
    adding.add_argument("--agent", metavar="NAME", help="an agent that reads it", **several)
    adding.add_argument(
        "--transcripts", type=_place, metavar="PATH", help="to learn from", **several
    )
    adding.add_argument(
        "--own-skills", type=_place, metavar="FOLDER", help="another folder to watch", **several
    )


def _place(text: str) -> Path:
    if not text.strip():
        raise argparse.ArgumentTypeError("give a path")
    try:
        return expanded(text).resolve()
    except Refused as refusal:
        raise argparse.ArgumentTypeError(refusal.cause) from None


async def connect(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.features.connect import cli

    await cli.connect(arguments, settings)


async def disconnect(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.features.connect import cli

    await cli.disconnect(arguments, settings)


async def prove(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        proposal = await gateway.proposal(arguments.id) if arguments.id else None
        await watching.look(gateway)
        asked = await verify.ask(gateway, proposal, arguments.turn)
        lines: list[Line] = []
        turns = []
        for target in asked:
            state = await _answer(gateway, target)
            problems = await visits.problems_of(gateway, target) if state else [views.NO_ANSWER]
            lines += [(f"{target.name}: ", Theirs(problem, 600)) for problem in problems]
            for turn in state.tried if state and proposal and arguments.turn is not None else ():
                lines += views.tried(await gateway.proposal(turn.proposal), target, turn).lines
                turns.append({"target": target.name, **vars(turn)})
        every = [await proofs.standing(gateway, target) for target in await gateway.targets()]
        placed = {one.placed: None for some in every for one in some}
        shown = [one for one in placed if proposal is None or one.proposal == proposal.id]
        ids = [proposal.id] if proposal else list(dict.fromkeys(one.proposal for one in shown))
        data = [await receipts.describe(gateway, await gateway.proposal(one)) for one in ids]
    text = Message((*map(views.proof, shown), *lines) or (views.NOTHING_STANDS,))
    emit(arguments, {**data[0], "turns": turns} if proposal else data, text)
    return int(any(one.loaded is False for one in shown) or not all(t["read"] for t in turns))


async def _answer(gateway: Gateway, target: Target) -> visits.State | None:
    """Our own worker answers within the visit. One under another account takes its time."""
    for _ in range(OTHER_ACCOUNT_WAIT):
        await visits.visit(gateway, target)
        await app.settle(gateway)
        state = await visits.state_of(gateway, target)
        if state.answered == state.order and not state.asked:
            return state
        await asyncio.sleep(1)
    return None


async def drifts(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        await watching.look(gateway)
        name = arguments.keep or arguments.revert or arguments.id
        found = (
            await watching.named(gateway, name) if name else await watched.open_drifts(gateway.db)
        )
        if arguments.keep or arguments.revert:
            names = visible(", ".join(f"{drift_views.how(one)} {one.path}" for one in found))
            ask(arguments, f"{'Keep' if arguments.keep else 'Revert'} this: {names}?")
            text = await decisions.settle(gateway, name, operator(), keep=bool(arguments.keep))
            found = await watching.named(gateway, name)
        else:
            changes = await watching.changes_in(gateway, found) if name else []
            text = drift_views.in_terminal(found, changes)
    emit(arguments, [drift_views.as_json(one) for one in found], text)


async def list_targets(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        every = await gateway.targets()
    text = visible("\n".join(map(views.target_text, every)))
    emit(arguments, [views.target_json(target) for target in every], text)


async def add_target(arguments: Arguments, settings: Settings) -> None:
    if bool(arguments.skills_dir) != bool(arguments.boot_file):
        arguments.misused("give both --skills-dir and --boot-file, or --git")
    if arguments.git is not None and (arguments.host or arguments.own_skills):
        arguments.misused("--git goes with neither --host nor --own-skills")
    targets.check_name(arguments.name)
    target = Target(
        arguments.name,
        arguments.skills_dir,
        arguments.boot_file,
        tuple(arguments.agent),
        arguments.host,
        str(arguments.project or ""),
        {name: list(map(str, getattr(arguments, name))) for name in ("transcripts", "own_skills")},
    )
    async with opened(settings) as gateway:
        if arguments.git is not None:
            target = await git_targets.prepare(gateway, target, arguments.git)
        await targets.add(gateway, target)
    print(visible(views.target_text(target)))


async def remove_target(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        await targets.remove(gateway, arguments.name, operator())
    print(f"Removed {arguments.name}. Its skills stay where they are.")


async def worker(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.hosts.process import clean

    print(f"Waiting for the bot's orders in {settings.inbox}. Stop with Ctrl-C.", flush=True)
    line = orders.worker_line("watch", settings.home, settings.inbox)
    os.execve(line[0], line, clean(os.environ))
