"""What an agent's account can do: propose, read the outcome, and check in."""

import argparse
import asyncio
import sqlite3
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from approval_bot.agent import accounts
from approval_bot.cli.command import Arguments, Commands, emit, opened, remote_gateway
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.naming import is_id
from approval_bot.core.proposal import Draft
from approval_bot.core.skill import MAIN
from approval_bot.core.times.clock import system_clock
from approval_bot.disk.files import expanded
from approval_bot.disk.folders import read_source
from approval_bot.disk.inbox import Inbox, Letter
from approval_bot.gateway.delivery import digest, route_health
from approval_bot.gateway.intake import checkins, letters
from approval_bot.gateway.kinds.gene import MAX_TRIALS_BYTES, GeneKind
from approval_bot.gateway.kinds.skill import SkillKind
from approval_bot.gateway.views.records import receipt_message

RECEIPT_WAIT = 2.0


def declare(commands: Commands) -> None:
    parser = commands.add("propose", None, "ask for a new skill or rule (a gene)")
    kinds = Commands(parser.add_subparsers(dest="kind", required=True))
    skill = kinds.add("skill", propose_skill, "propose a skill, or an update", reports=True)
    skill.add_argument("path", type=Path, metavar="PATH", help=f"its folder, or a {MAIN}")
    gene = kinds.add("gene", propose_gene, "propose a rule", reports=True)
    gene.add_argument("--when", required=True, metavar="TEXT", help="the condition")
    gene.add_argument("--do", required=True, metavar="TEXT", help="the action")
    gene.add_argument("--check", default="", metavar="TEXT", help="what shows it was followed")
    gene.add_argument("--project", default="", metavar="FOLDER", help="apply it only there")
    gene.add_argument("--trials", type=Path, metavar="FILE", help="cases for `trial`")
    for each in (skill, gene):
        each.add_argument("--agent", default="", metavar="NAME", help="who proposes it")
        each.add_argument("--reason", default="", metavar="TEXT", help="why, for the card")
        each.add_argument(
            "--target", action="append", default=[], metavar="NAME", help="one, several, or all"
        )

    parser = commands.add(
        "checkin", checkin, "report a job in; learn if the route works", reports=True
    )
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("note", metavar="NOTE", nargs="?", default="", help="for the work log")
    parser.add_argument(
        "--every", type=_hours, default=24, metavar="HOURS", help="24 unless told; 0 to stop"
    )


def _hours(text: str) -> float:
    if not 0 <= (hours := float(text)) <= checkins.MAX_HOURS:
        raise argparse.ArgumentTypeError(f"give from 0 to {checkins.MAX_HOURS} hours")
    return hours


async def propose_skill(arguments: Arguments, settings: Settings) -> int:
    path: Path = arguments.path.absolute()
    bundle = read_source(path)
    if path.is_dir():
        name = path.resolve().name
    else:
        name = path.parent.name if path.name.casefold() == MAIN.casefold() else path.stem
    draft = Draft("skill", bundle, name=name)
    try:
        SkillKind().prepare(draft)
    except Refused as refusal:
        raise Refused(f"{arguments.path}: {refusal.cause}", refusal.remedy) from None
    return await _propose(arguments, settings, draft)


async def propose_gene(arguments: Arguments, settings: Settings) -> int:
    trials = None
    if arguments.trials:
        with arguments.trials.open("rb") as file:
            trials = file.read(MAX_TRIALS_BYTES + 1)
    rule = Rule.of(arguments.when, arguments.do, arguments.check)
    project = arguments.project and str(expanded(arguments.project).resolve())
    draft = Draft("gene", rule.bundle(trials), project=project)
    GeneKind().prepare(draft)
    return await _propose(arguments, settings, draft)


async def _propose(arguments: Arguments, settings: Settings, draft: Draft) -> int:
    targets = tuple(name.strip() for names in arguments.target for name in names.split(","))
    letter = letters.seal(
        replace(draft, agent=arguments.agent, reason=arguments.reason, targets=targets)
    )
    letters.unseal(letter)
    if remote := remote_gateway(arguments, settings):
        with remote:
            receipt = remote.propose(letter)
    else:
        receipt = await _deliver(settings, letter)
    if receipt["status"] == letters.REFUSED:
        raise Refused(receipt["cause"], receipt["remedy"])
    emit(arguments, receipt, receipt_message(receipt))
    return 0


async def _deliver(settings: Settings, letter: Letter) -> dict[str, Any]:
    inbox = Inbox(settings.inbox)
    if ours := accounts.is_approvers_side(settings):
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
    inbox.send(letter)
    # A running bot has its scan and look-alike search warm, so it is ten times as quick.
    with suppress(OSError):
        if (
            ours
            and route_health.runs_in(settings.home)
            and (receipt := await _receipt(inbox, letter))
        ):
            return receipt
    await _drain_if_ours(settings)
    return await _receipt(inbox, letter) or letters.queued_receipt(letter.id)


async def _receipt(inbox: Inbox, letter: Letter) -> dict[str, Any] | None:
    for _ in range(int(RECEIPT_WAIT / 0.05)):
        if receipt := inbox.receipt(letter.id):
            return receipt
        await asyncio.sleep(0.05)
    return None


async def _drain_if_ours(settings: Settings) -> dict[str, Any] | None:
    """The route's state, if the database could be opened. The letter is safe either way."""
    if not accounts.is_approvers_side(settings):
        return None
    try:
        async with opened(settings) as gateway:
            await digest.keep_file_current(gateway)
            return await checkins.route_state(gateway)
    except (Refused, OSError, sqlite3.DatabaseError) as error:
        print(f"approval-bot: it waits in the inbox, because: {error}", file=sys.stderr)
        return None


def read_receipt(settings: Settings, proposal_id: str) -> dict[str, Any]:
    inbox = Inbox(settings.inbox)
    if is_id(proposal_id):
        # The inbox first: a letter leaves it only once it has been taken.
        queued = inbox.holds(proposal_id)
        if receipt := inbox.receipt(proposal_id):
            return receipt
        if queued:
            return letters.queued_receipt(proposal_id)
    raise Refused(f"No proposal has the id {proposal_id[:40]!r}.", "Check it against `propose`.")


async def checkin(arguments: Arguments, settings: Settings) -> None:
    inbox = Inbox(settings.inbox)
    letter = Letter(
        checkins.LETTER, {name: getattr(arguments, name) for name in ("name", "note", "every")}
    )
    checkins.read(letter)
    if remote := remote_gateway(arguments, settings):
        with remote:
            state = remote.check_in(letter)
    else:
        inbox.send(letter)
        state = await _drain_if_ours(settings) or checkins.published(inbox, system_clock())
    problem = f"The route is down. {state['cause']} {state['remedy']} Proposals are kept meanwhile."
    emit(arguments, state, f"Checked in. {'The route works.' if state['route_ok'] else problem}")
