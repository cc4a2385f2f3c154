"""Decisions from the terminal."""

import sys

from approval_bot.cli.command import Arguments, Commands, ask, emit, opened, tell
from approval_bot.cli.reading import card_text
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.message import Link, Message, Quote
from approval_bot.core.proposal import Proposal, Status
from approval_bot.features.git import git_push
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide, replacing, retiring, terminal_decisions
from approval_bot.gateway.decisions.decide import Decision, Result
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.gateway.delivery import cards, route_health
from approval_bot.gateway.intake import receipts
from approval_bot.gateway.runtime.settling import caught_up, settle
from approval_bot.gateway.views import card, card_warnings, notices
from approval_bot.gateway.views.shell import for_shell


def declare(commands: Commands) -> None:
    parsers = {
        run: commands.add(run.__name__, run, about, reports=True, asks=True)
        for run, about in {
            approve: "approve a proposal and install it",
            reject: "reject a proposal",
            undo: "take back a decision, and bring back what it replaced",
            reopen: "reconsider what was rejected or undone",
            snooze: "have a card come again in some days",
            edit: "reword a pending rule, as a new revision",
        }.items()
    }
    for parser in parsers.values():
        parser.add_argument("id", metavar="ID")
    parsers[reject].add_argument("--reason", default="", help="the proposer can read it")
    parsers[snooze].add_argument("--days", type=int, default=card.SNOOZE_DAYS)
    for part in ("when", "do", "check"):
        parsers[edit].add_argument(f"--{part}", metavar="TEXT")
    parser = commands.add(
        "retire", retire, "remove an installed skill, rule or guard", reports=True, asks=True
    )
    parser.add_argument("name", metavar="NAME", help="a skill's name, or an id")
    commands.add("lock", lock, "refuse updates to a skill").add_argument("name", metavar="NAME")
    commands.add("unlock", lock, "allow updates to it again").add_argument("name", metavar="NAME")


async def _asked(gateway: Gateway, arguments: Arguments, *statuses: Status) -> Proposal:
    """Show the proposal and ask, if it is open to this decision."""
    terminal_decisions.refuse_if_off(gateway, operator())
    proposal = await caught_up(gateway, await gateway.proposal(arguments.id))
    if proposal.status in statuses and not arguments.yes:
        print(await card_text(gateway, proposal), file=sys.stderr)
        ask(arguments, f"{arguments.command.capitalize()} it?")
    return proposal


async def _report(gateway: Gateway, arguments: Arguments, decision: Decision) -> int:
    if decision.result is Result.ALREADY:
        verdict = for_shell(card.outcome(decision.proposal, gateway.now()))
        raise Refused(f"Nothing was changed: it is {decision.proposal.status}.", verdict)
    await settle(gateway)
    if not route_health.bot_is_running(gateway):
        await git_push.push_owed(gateway)
    proposal = await gateway.proposal(decision.proposal.id)
    facts = await cards.gather(gateway, proposal, with_content=False)
    emit(arguments, await receipts.describe(gateway, proposal), card.in_terminal(facts))
    return int(proposal.status is Status.SUPERSEDED)


async def approve(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        proposal = await _asked(gateway, arguments, Status.PENDING)
        if proposal.status is Status.PENDING:
            await _ask_about_rivals(gateway, arguments, proposal)
        decision = await decide.approve(gateway, proposal.id, operator())
        if decision.result is Result.WARNED:
            print(for_shell(Message(tuple(card_warnings.warnings(proposal)))), file=sys.stderr)
            ask(arguments, "Approve it despite the warnings?")
            decision = await decide.approve(gateway, proposal.id, operator(), confirming=True)
        return await _report(gateway, arguments, decision)


async def _ask_about_rivals(gateway: Gateway, arguments: Arguments, proposal: Proposal) -> None:
    if rivals := await replacing.rivals(gateway, proposal):
        tell("⚠️ It may contradict what your agents have, and they would get both:")
        for rival in rivals:
            tell(Quote(rival.name, 300), ("To remove that one: ", Link(f"retire {rival.id}")))
        ask(arguments, "Keep both?")


async def reject(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        proposal = await _asked(gateway, arguments, Status.PENDING)
        decision = await decide.reject(gateway, proposal.id, operator(), arguments.reason)
        return await _report(gateway, arguments, decision)


async def undo(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        proposal = await _asked(gateway, arguments, Status.APPROVED, Status.INSTALLED)
        return await _report(
            gateway, arguments, await decide.undo(gateway, proposal.id, operator())
        )


async def reopen(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        return await _report(
            gateway, arguments, await decide.reopen(gateway, arguments.id, operator())
        )


async def snooze(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        decision = await decide.snooze(gateway, arguments.id, operator(), arguments.days)
        return await _report(gateway, arguments, decision)


async def edit(arguments: Arguments, settings: Settings) -> int:
    parts = {part: getattr(arguments, part) for part in ("when", "do", "check")}
    lines = [
        f"{part}: {' '.join(text.split())}" for part, text in parts.items() if text is not None
    ]
    if not lines:
        raise Refused("Nothing was changed.", "Give --when, --do or --check.")
    async with opened(settings) as gateway:
        kind = gateway.features.kinds[(await gateway.proposal(arguments.id)).kind]
        text = "\n".join(lines) if kind.is_short else arguments.do or ""
        decision = await decide.reword(gateway, arguments.id, operator(), text)
        return await _report(gateway, arguments, decision)


async def retire(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        ask(arguments, f"Retire {arguments.name}? Undo brings it back.")
        return await _report(
            gateway, arguments, await retiring.retire(gateway, arguments.name, operator())
        )


async def lock(arguments: Arguments, settings: Settings) -> None:
    locking = arguments.command == "lock"
    async with opened(settings) as gateway:
        name = await retiring.set_lock(gateway, arguments.name, operator(), locking)
    print(for_shell(notices.lock_set(name, locking, operator())))
