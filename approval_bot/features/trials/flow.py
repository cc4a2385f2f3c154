"""A gene's trial, from its cases to the counts on its card."""

import json
from dataclasses import replace
from datetime import timedelta

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.trial_cases import Case, read_cases, write_cases
from approval_bot.core.gene import TRIALS, Rule
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.features.learning.lessons.examples import examples
from approval_bot.features.trials import views
from approval_bot.features.trials.drafts import draft_cases
from approval_bot.features.trials.trial import Trial, run_trial
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.model_use import open_model
from approval_bot.gateway.runtime.work import Save, Work
from approval_bot.gateway.views.lists import spoken
from approval_bot.gateway.views.text import plain
from approval_bot.llm.settings import MAX_TRIAL_RUNS, ModelSettings, has_model
from approval_bot.store import bundles, events, patterns, proposals, tasks
from approval_bot.store.tasks import State, Task


class _OnCard(Work):
    async def announce(self, gateway: Gateway, task: Task) -> None:
        await proposals.touch(gateway.db, task.subject)


class Trying(_OnCard):
    kind = "trial"

    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        trial = Trial.model_validate_json(task.progress)
        async with open_model(gateway) as model:
            if trial.model != model.name:  # Two models' counts must not be added up.
                trial.model, trial.native, trial.outcomes = model.name, True, []
            await run_trial(trial, model, lambda: save(trial.model_dump_json(exclude_unset=True)))


class Drafting(_OnCard):
    """A proposal never changes, so cases that are drafted later are kept beside it."""

    kind = "cases"

    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        db, gene = gateway.db, await gateway.proposal(task.subject)
        since = gene.created_at - timedelta(days=90)
        linked = (await patterns.links(db)).get(gene.key, [])
        seen = [event for each in linked for event in await events.evidence(db, each, since, 20)]
        evidence = {
            "reason": gene.reason,
            "summary": plain(Message(gene.evidence)),
            "examples": examples(seen),
        }
        async with open_model(gateway) as model:
            cases = await draft_cases(model, gene.summary, evidence)
        await save(write_cases(cases).decode())


TRYING, DRAFTING = Trying(), Drafting()


async def find_gene(gateway: Gateway, proposal_id: str) -> Proposal:
    proposal = await gateway.proposal(proposal_id)
    if not gateway.features.kinds[proposal.kind].holds_rule:
        raise Refused(
            f"{proposal.id} is a {spoken(proposal.kind)}.", "Only a rule can be put on trial."
        )
    return proposal


async def plan(gateway: Gateway, gene: Proposal, runs: int | None = None) -> Trial:
    """The trial that would be run, which has no cases if the gene has none."""
    settings = gateway.settings.group(ModelSettings)
    if runs is not None and not 1 <= runs <= MAX_TRIAL_RUNS:
        raise Refused(f"A trial has from 1 to {MAX_TRIAL_RUNS} runs.")
    bundle = await bundles.get(gateway.db, gene.hash)
    rule, own = Rule.read(bundle), bundle.get(TRIALS)
    return Trial(
        rule=rule.with_check,
        cases=read_cases(own.data) if own else await _drafted(gateway, gene),
        runs=runs or settings.trial_runs,
        model=settings.model,
        outcomes=[],
    )


async def _drafted(gateway: Gateway, gene: Proposal) -> list[Case]:
    task = await tasks.get(gateway.db, DRAFTING.kind, gene.id)
    return [Case.model_validate(case) for case in json.loads(task.progress)] if task else []


async def start(gateway: Gateway, gene: Proposal, trial: Trial) -> None:
    if not trial.cases:
        raise views.no_cases(gene.id)
    gateway.settings.group(ModelSettings).require()
    await TRYING.start(gateway, gene.id, trial.model_dump_json(exclude_unset=True))


async def start_drafting(gateway: Gateway, gene: Proposal) -> None:
    gateway.settings.group(ModelSettings).require()
    if (await bundles.get(gateway.db, gene.hash)).get(TRIALS):
        raise Refused("This rule has trial cases of its own.")
    await DRAFTING.start(gateway, gene.id, "[]")


async def on_card(gateway: Gateway, gene: Proposal) -> Message | None:
    about = {task.kind: task for task in await tasks.about(gateway.db, gene.id)}
    tried = about.get(TRYING.kind)
    if tried and tried.state is not State.CANCELLED:
        return views.state(tried, Trial.model_validate_json(tried.progress))
    if gene.status is not Status.PENDING and not about:
        return None
    trial = await plan(gateway, gene)
    offer = views.offer(gene.id, trial, about.get(DRAFTING.kind))
    return offer if has_model(gateway.settings) else replace(offer, buttons=())
