"""`trial` and `train`."""

import asyncio
import sys
from collections.abc import Callable
from dataclasses import asdict

from approval_bot.cli.command import Arguments, Commands, ask, emit, opened
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.message import Line, Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.review.visible import visible
from approval_bot.features.training.chat import job_meant, work_of
from approval_bot.features.training.kinds import CURRICULUM
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide, terminal_decisions
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.gateway.delivery import cards, route_health
from approval_bot.gateway.intake import receipts
from approval_bot.gateway.runtime.settling import settle
from approval_bot.gateway.runtime.tasks import LOOK_EVERY, Work
from approval_bot.gateway.views.card import in_terminal
from approval_bot.gateway.views.card_content import main_text
from approval_bot.gateway.views.text import barred, plain
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_jobs
from approval_bot.store.model_jobs import Job, State

LINKS = ("model", "curriculum", "agent", "round")


def declare(commands: Commands) -> None:
    parser = commands.add(
        "trial", trial, "test a gene on a model, against a placebo", reports=True, asks=True
    )
    parser.add_argument("id", metavar="ID")
    parser.add_argument("--runs", type=int, metavar="N", help="for each case in each arm")
    parser.add_argument("--draft", action="store_true", help="have the model draft cases first")

    parser = commands.add("train", train, "train an OpenClaw agent", reports=True)
    parser.add_argument("--agent", default="", metavar="NAME", help="main unless told")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("intent", nargs="?", metavar="INTENT", help="what the agent should become")
    what.add_argument("--check", nargs="?", const="all", choices=(*LINKS, "all"), help="test links")
    what.add_argument("--resume", nargs="?", const="", metavar="ID", help="run, or watch, a run")
    what.add_argument("--cancel", nargs="?", const="", metavar="ID", help="stop a run")


def _tell(*lines: Line) -> None:
    """On standard error, which keeps JSON clean."""
    print(plain(Message(lines)), file=sys.stderr, flush=True)


async def _see_through(
    gateway: Gateway, work: Work, subject: str, show: Callable[[Job], None] = lambda job: None
) -> Job:
    """Do the job here, or watch the process that is at it. Raises unless it gets done."""
    running = asyncio.create_task(work.run(gateway, subject))
    try:
        while (job := await work.job(gateway, subject)).state is State.ACTIVE:
            show(job)
            if running.done():
                running.result()
                await asyncio.sleep(LOOK_EVERY)
                running = asyncio.create_task(work.run(gateway, subject))
            await asyncio.wait([running], timeout=LOOK_EVERY)
    except asyncio.CancelledError:
        if not running.done():  # Or the bot would take up what Ctrl-C just stopped.
            await work.move(gateway, await work.job(gateway, subject), State.CANCELLED)
        raise
    finally:
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
    show(job)
    if job.state is not State.DONE:
        again = f"train --resume {subject}" if job.kind == "training" else f"trial {subject}"
        raise Refused(job.error or "It was cancelled.", f"To go on: `approval-bot {again}`.")
    return job


async def trial(arguments: Arguments, settings: Settings) -> None:
    from approval_bot.features.trials import flow, views
    from approval_bot.features.trials.trial import Trial

    async with opened(settings) as gateway:
        gene = await flow.find_gene(gateway, arguments.id)
        planned = await flow.plan(gateway, gene, arguments.runs)
        if not (planned.cases or arguments.draft):
            raise views.no_cases(gene.id)
        settings.group(ModelSettings).require()
        if arguments.draft:
            await flow.start_drafting(gateway, gene)
            await _see_through(gateway, flow.DRAFTING, gene.id)
            if not (planned := await flow.plan(gateway, gene, arguments.runs)).cases:
                raise Refused("The model found no case that one tool call could show.")
        job = await model_jobs.get(gateway.db, flow.TRYING.kind, gene.id)
        if job and job.state.is_open and not (arguments.runs or arguments.draft):
            begun = Trial.model_validate_json(job.progress)
            _tell(f"A trial was begun. {begun.calls - len(begun.outcomes)} calls are left.")
            ask(arguments, "Go on?")
            await flow.TRYING.resume(gateway, job)
        else:
            _tell(*views.plan(gene.id, planned).lines)
            ask(arguments, "Run it?")
            await flow.start(gateway, gene, planned)

        def count_up(job: Job) -> None:
            if sys.stderr.isatty():
                now = Trial.model_validate_json(job.progress)
                end = "" if job.state is State.ACTIVE else "\n"
                print(f"\r{len(now.outcomes)} of {now.calls} calls ", end=end, file=sys.stderr)

        job = await _see_through(gateway, flow.TRYING, gene.id, count_up)
    found = Trial.model_validate_json(job.progress)
    emit(arguments, views.as_json(gene.id, found), views.result(found))


async def train(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway:
        if arguments.check:
            return await _check(gateway, arguments)
        if arguments.cancel is not None:
            job = await job_meant(gateway, arguments.cancel)
            await work_of(job.kind).cancel(gateway, job)
            emit(arguments, {"id": job.subject, "state": "cancelled"}, f"Cancelled {job.subject}.")
            return 0
        settings.group(ModelSettings).require()
        if arguments.resume is not None:
            wanted = arguments.resume or (await job_meant(gateway, "")).subject
            await _run(gateway, arguments, await gateway.proposal(wanted))
        else:
            await _design(gateway, arguments)
    return 0


async def _design(gateway: Gateway, arguments: Arguments) -> None:
    from approval_bot.features.training.flow import propose, read_intent

    intent = read_intent(arguments.intent)
    _tell("Designing a curriculum…")
    curriculum = await propose(gateway, intent, arguments.agent)
    facts = await cards.gather(gateway, curriculum, with_content=True)
    assert facts.content
    outline = barred(visible(main_text(facts.content.bundle)))
    card = f"{plain(in_terminal(facts))}\n{outline}"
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
    from approval_bot.features.training.flow import TRAIN, folder
    from approval_bot.features.training.run import Run

    await _wait_for_approval(gateway, curriculum)
    job = await TRAIN.job(gateway, curriculum.id)
    if job.state is State.CANCELLED:
        terminal_decisions.refuse_if_off(gateway, operator())
    await TRAIN.resume(gateway, job)
    told: set[Line] = set()

    def tell_news(job: Job) -> None:
        for line in views.happenings(Run.model_validate_json(job.progress)):
            if line not in told:
                told.add(line)
                _tell(line)

    job = await _see_through(gateway, TRAIN, curriculum.id, tell_news)
    run = Run.model_validate_json(job.progress)
    files = "".join(f"\n{path}" for path in records.files(folder(gateway), job.subject, run))
    emit(arguments, records.results(run), plain(views.progress(job, run)) + files)


async def _wait_for_approval(gateway: Gateway, curriculum: Proposal) -> None:
    if curriculum.kind != CURRICULUM:
        raise Refused(f"{curriculum.id} is a {curriculum.kind}.", "Give a curriculum's id.")
    if curriculum.status is Status.PENDING:
        how = f"Approve it on its card, or with `approval-bot approve {curriculum.id}`."
        if not sys.stdin.isatty():
            raise Refused("The curriculum is not approved yet.", how)
        _tell(f"Waiting for a decision. {how}")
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
