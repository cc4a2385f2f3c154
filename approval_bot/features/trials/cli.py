"""`trial`."""

import sys

from approval_bot.cli.command import Arguments, Commands, ask, emit, opened, tell
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import tasks
from approval_bot.store.tasks import State, Task


def declare(commands: Commands) -> None:
    parser = commands.add(
        "trial", trial, "test a rule on a model, against a placebo", reports=True, asks=True
    )
    parser.add_argument("id", metavar="ID")
    parser.add_argument("--runs", type=int, metavar="N", help="for each case in each arm")
    parser.add_argument("--draft", action="store_true", help="have the model draft cases first")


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
            await flow.DRAFTING.see_through(gateway, gene.id, f"trial {gene.id}")
            if not (planned := await flow.plan(gateway, gene, arguments.runs)).cases:
                raise Refused("The model found no case that one tool call could show.")
        task = await tasks.get(gateway.db, flow.TRYING.kind, gene.id)
        if task and task.state.is_open and not (arguments.runs or arguments.draft):
            begun = Trial.model_validate_json(task.progress)
            tell(f"A trial was begun. {begun.calls - len(begun.outcomes)} calls are left.")
            ask(arguments, "Go on?")
            await flow.TRYING.resume(gateway, task)
        else:
            tell(*views.plan(gene.id, planned).lines)
            ask(arguments, "Run it?")
            await flow.start(gateway, gene, planned)

        def count_up(task: Task) -> None:
            if sys.stderr.isatty():
                now = Trial.model_validate_json(task.progress)
                end = "" if task.state is State.ACTIVE else "\n"
                print(f"\r{len(now.outcomes)} of {now.calls} calls ", end=end, file=sys.stderr)

        task = await flow.TRYING.see_through(gateway, gene.id, f"trial {gene.id}", count_up)
    found = Trial.model_validate_json(task.progress)
    emit(arguments, views.as_json(gene.id, found), views.result(found))
