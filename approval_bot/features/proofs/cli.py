"""`verify` and `worker`."""

import asyncio
import os

from approval_bot.cli.command import Arguments, Commands, emit, opened
from approval_bot.config import Settings
from approval_bot.core.message import Line, Message, Theirs
from approval_bot.core.target import Target
from approval_bot.features.drift import watching
from approval_bot.features.proofs import orders, proofs, reports, verify, views
from approval_bot.features.proofs.visits import visit
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import receipts
from approval_bot.gateway.runtime.settling import settle
from approval_bot.hosts.process import clean
from approval_bot.store import visits

OTHER_ACCOUNT_WAIT = 240


def declare(commands: Commands) -> None:
    parser = commands.add("verify", prove, "ask the hosts what a new session gets", reports=True)
    parser.add_argument("id", metavar="ID", nargs="?", help="all that is installed unless told")
    parser.add_argument(
        "--turn", nargs="?", const="", metavar="PROMPT", help="run a real turn, which spends tokens"
    )
    commands.add("worker", worker, "serve hosts under the agent's own account")


async def prove(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        proposal = await gateway.proposal(arguments.id) if arguments.id else None
        await watching.look(gateway)
        asked = await verify.ask(gateway, proposal, arguments.turn)
        lines: list[Line] = []
        turns = []
        for target in asked:
            answered = await _is_answered(gateway, target)
            problems = await reports.problems_of(gateway, target) if answered else [views.NO_ANSWER]
            lines += [(f"{target.name}: ", Theirs(problem, 600)) for problem in problems]
            wants_turns = answered and proposal and arguments.turn is not None
            for turn in await visits.tried(gateway.db, target.name) if wants_turns else ():
                lines += views.tried(await gateway.proposal(turn.proposal), target, turn).lines
                turns.append({"target": target.name, **vars(turn)})
        every = [await proofs.live_installs(gateway, target) for target in await gateway.targets()]
        placed = {one.placed: None for some in every for one in some}
        shown = [one for one in placed if proposal is None or one.proposal == proposal.id]
        ids = [proposal.id] if proposal else list(dict.fromkeys(one.proposal for one in shown))
        data = [await receipts.describe(gateway, await gateway.proposal(one)) for one in ids]
    text = Message((*map(views.proof, shown), *lines) or (views.NOTHING_STANDS,))
    emit(arguments, {**data[0], "turns": turns} if proposal else data, text)
    return int(any(one.loaded is False for one in shown) or not all(t["read"] for t in turns))


async def _is_answered(gateway: Gateway, target: Target) -> bool:
    """Our own worker answers within the visit. One under another account takes its time."""
    for _ in range(OTHER_ACCOUNT_WAIT):
        await visit(gateway, target)
        await settle(gateway)
        last = await visits.last(gateway.db, target.name)
        if last.answered and not last.proof_requested:
            return True
        await asyncio.sleep(1)
    return False


async def worker(arguments: Arguments, settings: Settings) -> None:
    print(f"Waiting for the bot's orders in {settings.inbox}. Stop with Ctrl-C.", flush=True)
    line = orders.worker_line("watch", settings.home, settings.inbox)
    os.execve(line[0], line, clean(os.environ))
