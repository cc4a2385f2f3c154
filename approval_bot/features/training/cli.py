"""`train`."""

import asyncio
import sys
from dataclasses import asdict

from approval_bot.cli.command import Arguments, Commands, ask, emit, opened, tell
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.message import Line
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.review.visible import visible
from approval_bot.features.training.names import CURRICULUM
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide, terminal_decisions
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.gateway.delivery import cards, route_health
from approval_bot.gateway.intake import receipts
from approval_bot.gateway.runtime.settling import settle
from approval_bot.gateway.runtime.work import LOOK_EVERY, task_meant, work_of
from approval_bot.gateway.views.card import in_terminal
from approval_bot.gateway.views.card_content import main_text
from approval_bot.gateway.views.lists import spoken
from approval_bot.gateway.views.shell import for_shell
from approval_bot.gateway.views.text import barred
from approval_bot.llm.settings import ModelSettings
from approval_bot.store.tasks import State, Task

LINKS = ("model", "curriculum", "agent", "round")


def declare(commands: Commands) -> None:
    parser = commands.add("train", train, "train an OpenClaw agent", reports=True)
    parser.add_argument("--agent", default="", metavar="NAME", help="main unless told")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("intent", nargs="?", metavar="INTENT", help="what the agent should become")
    what.add_argument("--check", nargs="?", const="all", choices=(*LINKS, "all"), help="test links")
    what.add_argument("--resume", nargs="?", const="", metavar="ID", help="run, or watch, a run")
    what.add_argument("--cancel", nargs="?", const="", metavar="ID", help="stop a run")


async def train(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        if arguments.check:
            return await _check(gateway, arguments)
        if arguments.cancel is not None:
            task = await task_meant(gateway, arguments.cancel)
            await work_of(gateway, task.kind).cancel(gateway, task)
            emit(
                arguments, {"id": task.subject, "state": "cancelled"}, f"Cancelled {task.subject}."
            )
            return 0
        settings.group(ModelSettings).require()
        if arguments.resume is not None:
            wanted = arguments.resume or (await task_meant(gateway, "")).subject
            await _run(gateway, arguments, await gateway.proposal(wanted))
        else:
            await _design(gateway, arguments)
    return 0


async def _design(gateway: Gateway, arguments: Arguments) -> None:
    from approval_bot.features.training.flow import propose, read_intent

    intent = read_intent(arguments.intent)
    tell("Designing a curriculum…")
    curriculum = await propose(gateway, intent, arguments.agent)
    facts = await cards.gather(gateway, curriculum, with_content=True)
    assert facts.content
    outline = barred(visible(main_text(facts.content.bundle)))
    card = f"{for_shell(in_terminal(facts))}\n{outline}"
    if arguments.json or not sys.stdin.isatty():
        then = f"Once it is approved the bot runs it, as does `train --resume {curriculum.id}`."
        emit(arguments, await receipts.describe(gateway, curriculum), f"{card}\n\n{then}")
        return
    print(card, flush=True)
    if not route_health.bot_is_running(gateway):
        terminal_decisions.refuse_if_off(gateway, operator())
        warned = " despite the warnings" if curriculum.warnings else ""
        ask(Arguments(yes=False), f"\n{curriculum.id} waits for a decision. Approve it{warned}?")
        for confirming in (False, True):
            await decide.approve(gateway, curriculum.id, operator(), confirming=confirming)
    await _run(gateway, arguments, await gateway.proposal(curriculum.id))


async def _run(gateway: Gateway, arguments: Arguments, curriculum: Proposal) -> None:
    from approval_bot.features.training import records, views
    from approval_bot.features.training.course.run import Run
    from approval_bot.features.training.flow import TRAIN, folder

    await _wait_for_approval(gateway, curriculum)
    task = await TRAIN.task(gateway, curriculum.id)
    if task.state is State.CANCELLED:
        terminal_decisions.refuse_if_off(gateway, operator())
    await TRAIN.resume(gateway, task)
    told: set[Line] = set()

    def tell_news(task: Task) -> None:
        for line in views.happenings(Run.model_validate_json(task.progress)):
            if line not in told:
                told.add(line)
                tell(line)

    task = await TRAIN.see_through(
        gateway, curriculum.id, f"train --resume {curriculum.id}", tell_news
    )
    run = Run.model_validate_json(task.progress)
    files = "".join(f"\n{path}" for path in records.files(folder(gateway), task.subject, run))
    emit(arguments, records.results(run), for_shell(views.progress(task, run)) + files)


async def _wait_for_approval(gateway: Gateway, curriculum: Proposal) -> None:
    if curriculum.kind != CURRICULUM:
        raise Refused(f"{curriculum.id} is a {spoken(curriculum.kind)}.", "Give a curriculum's id.")
    if curriculum.status is Status.PENDING:
        how = f"Approve it on its card, or with `approval-bot approve {curriculum.id}`."
        if not sys.stdin.isatty():
            raise Refused("The curriculum is not approved yet.", how)
        tell(f"Waiting for a decision. {how}")
    while (curriculum := await gateway.proposal(curriculum.id)).status is Status.PENDING:
        await asyncio.sleep(LOOK_EVERY)
    if curriculum.status not in (Status.APPROVED, Status.INSTALLED):
        raise Refused(f"The curriculum was {curriculum.status}.")
    await settle(gateway)


async def _check(gateway: Gateway, arguments: Arguments) -> int:
    from approval_bot.features.training.check import check

    links = LINKS if arguments.check == "all" else (arguments.check,)
    found = []
    async for each in check(gateway, links, arguments.agent):
        found.append(each)
        line = f"{'ok  ' if each.ok else 'FAIL'} {each.check}: {each.cause} {each.remedy}"
        print(visible(line.rstrip()), file=sys.stderr if arguments.json else sys.stdout, flush=True)
    if arguments.json:
        emit(arguments, [asdict(each) for each in found], "")
    return int(not all(each.ok for each in found))
