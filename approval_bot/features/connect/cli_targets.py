"""`targets`: list, add and remove the places that agents read."""

import argparse
from pathlib import Path
from typing import Any

from approval_bot import hosts
from approval_bot.cli.command import Arguments, Commands, emit, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.review.visible import visible
from approval_bot.core.target import Target
from approval_bot.disk.files import expanded
from approval_bot.features.connect import arriving, targets, views
from approval_bot.features.git import git_targets
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.store import consents


def declare(commands: Commands) -> None:
    parser = commands.add("targets", list_targets, "list, add or remove targets", reports=True)
    _declare_changes(Commands(parser.add_subparsers(dest="action", metavar="add | remove")))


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
    adding.add_argument("--host", choices=hosts.NAMES, default="", help="for `worker` to ask")
    adding.add_argument("--with-model", action="store_true", help="let learning use its model")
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
    if arguments.with_model and not arguments.host:
        arguments.misused("--with-model goes with --host")
    targets.check_name(arguments.name)
    target = Target(
        arguments.name,
        arguments.skills_dir,
        arguments.boot_file,
        tuple(arguments.agent),
        arguments.host,
        str(arguments.project or ""),
        own_skills=tuple(arguments.own_skills),
        transcripts=tuple(arguments.transcripts),
    )
    async with opened(settings) as gateway:
        if arguments.git is not None:
            target = await git_targets.prepare(gateway, target, arguments.git)
        await targets.add(gateway, target)
        await consents.set_lending(gateway.db, target.name, arguments.with_model)
        if target.host:
            await arriving.announce(gateway)
    print(visible(views.target_text(target)))


async def remove_target(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        await targets.remove(gateway, arguments.name, operator())
    print(f"Removed {arguments.name}. Its skills stay where they are.")
