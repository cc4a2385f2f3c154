"""From an intent to a curriculum's card, and from its approval to the results and proposals."""

import hashlib
import logging
import os
from pathlib import Path
from typing import Any

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft, Proposal, Provenance, Status
from approval_bot.disk.files import write_whole
from approval_bot.features.training import agent, names, records, views
from approval_bot.features.training.course.curriculum import Plan, design
from approval_bot.features.training.course.roles import Roles
from approval_bot.features.training.course.run import Run
from approval_bot.features.training.course.trainer import Trainer
from approval_bot.features.training.settings import TrainingSettings
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import admission
from approval_bot.gateway.model_use import open_model
from approval_bot.gateway.runtime.work import Save, Work
from approval_bot.store import bundles, tasks
from approval_bot.store.tasks import Task
from approval_bot.text.redact import redact
from approval_bot.text.scrub import well_formed

log = logging.getLogger(__name__)

MAX_INTENT = 2000
_OUTLINE, _PLAN = "curriculum.md", "plan.json"


def folder(gateway: Gateway) -> Path:
    return gateway.settings.home / "training"


def read_intent(text: str) -> str:
    intent = " ".join(well_formed(redact(text)).split())
    if not 0 < len(intent) <= MAX_INTENT:
        raise Refused(
            f"Say what the agent should become, in at most {MAX_INTENT:,} characters.",
            'For example: train "An efficient, rigorous programming assistant".',
        )
    return intent


async def propose(gateway: Gateway, intent: str, agent_name: str = "") -> Proposal:
    """Have a curriculum designed, and put it to the approver. The agent hears nothing."""
    settings = gateway.settings.group(TrainingSettings)
    async with open_model(gateway) as model:
        curriculum = await design(model, intent, settings)
    plan = Plan(
        intent=intent,
        agent=agent_name or await agent.usual_agent(gateway),
        recipient=settings.recipient,
        attempts=settings.max_attempts_per_task,
        curriculum=curriculum,
    )
    files = {_OUTLINE: records.outline(plan), _PLAN: plan.model_dump_json(indent=2)}
    about = hashlib.sha256(f"{plan.agent} {intent.casefold()}".encode()).hexdigest()[:16]
    draft = Draft(
        names.CURRICULUM,
        Bundle.of(File(path, text.encode()) for path, text in files.items()),
        name=curriculum.title,
        key=f"curriculum:{about}",
        summary=curriculum.overview,
        reason=intent,
        targets=((await agent.target_of(gateway, plan.agent)).name,),
        route="training",
        evidence=views.overview(plan, model.name),
    )
    proposal = (await admission.submit(gateway, draft)).proposal
    if proposal.status in (Status.REJECTED, Status.UNDONE):
        raise Refused(
            f"The model designed the same course as {proposal.id}, which was {proposal.status}.",
            "Reword the intent, or reopen that one.",
        )
    return proposal


class Designing(Work):
    """For `/train`: the bot itself calls no model. Its progress is the intent, and on a
    second line the agent if one was named.
    """

    kind = names.DESIGN

    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        try:
            await propose(gateway, *task.progress.split("\n"))
        except Refused as refusal:
            await gateway.post(views.not_designed(refusal))

    async def announce(self, gateway: Gateway, task: Task) -> None:
        if task.error:
            await gateway.post(views.not_designed(Refused(task.error)))


class Training(Work):
    kind = names.TRAINING

    async def begin(self, gateway: Gateway, approved: Proposal) -> None:
        plan = (await bundles.get(gateway.db, approved.hash)).get(_PLAN)
        assert plan
        run = Run(plan=Plan.model_validate_json(plan.data), started=gateway.now())
        async with gateway.db.transaction():
            if task := await tasks.get(gateway.db, self.kind, approved.id):
                await self.resume(gateway, task)
            else:
                await self.start(gateway, approved.id, run.model_dump_json())

    async def resume(self, gateway: Gateway, task: Task) -> None:
        await _require_approval(gateway, task)
        await super().resume(gateway, task)

    async def announce(self, gateway: Gateway, task: Task) -> None:
        message = views.progress(task, Run.model_validate_json(task.progress))
        await gateway.post(message, f"training:{task.subject}")

    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        run = Run.model_validate_json(task.progress)

        async def save_run() -> None:
            async with gateway.db.transaction():
                await save(run.model_dump_json())
                await self.announce(gateway, await self.task(gateway, task.subject))
            _write_files(gateway, task.subject, run)

        curriculum = await _require_approval(gateway, task)
        pupil = await agent.reach(gateway, run.plan.agent, task.subject, run.plan.recipient)
        async with open_model(gateway) as model:
            roles = Roles(model, gateway.settings.group(TrainingSettings))
            await Trainer(run, roles, pupil, gateway.clock, save_run).train()
        if not (os.path.isabs(run.workspace) and os.path.isdir(run.workspace)):
            run.workspace = ""
        # Intake takes the same draft only once, so a crash here proposes nothing twice.
        run.proposed = [
            proposal.id
            for draft in _drafts(gateway, curriculum, run, model.name)
            if (proposal := (await admission.submit(gateway, draft)).proposal).status
            is Status.PENDING
        ]
        await save_run()


DESIGN, TRAIN = Designing(), Training()


async def _require_approval(gateway: Gateway, task: Task) -> Proposal:
    curriculum = await gateway.proposal(task.subject)
    if curriculum.status not in (Status.APPROVED, Status.INSTALLED):
        raise Refused(f"Its curriculum is {curriculum.status}.", "It needs approval to go on.")
    return curriculum


def _write_files(gateway: Gateway, run_id: str, run: Run) -> None:
    for path, text in records.files(folder(gateway), run_id, run).items():
        write_whole(path, text.encode())


def _drafts(gateway: Gateway, curriculum: Proposal, run: Run, model: str) -> list[Draft]:
    def draft(kind: str, bundle: Bundle, **more: Any) -> Draft:
        on = curriculum.targets
        return Draft(kind, bundle, agent=run.plan.agent, targets=on, route="training", **more)

    drafts = []
    if run.workspace:
        note = records.memory_note(run, records.log_path(folder(gateway), curriculum.id, run))
        drafts.append(
            draft(
                names.NOTE,
                Bundle.of([File(names.MEMORY, note.encode())]),
                name=f"Training: {curriculum.name}",
                key=f"{names.NOTE}:{curriculum.id}",
                reason="So that the agent can recall its training.",
                subject=os.path.join(run.workspace, names.MEMORY),
            )
        )
    for drawn in run.rules or ():
        try:
            rule = Rule.of(drawn.condition, drawn.action, drawn.check)
        except Refused as refusal:
            log.warning("A rule from training was left out: %s", refusal.cause)
            continue
        drafts.append(
            draft(
                "gene",
                rule.bundle(),
                reason=f"Written by a model ({model}), from a weakness that training kept finding.",
                evidence=views.weaknesses({task: run.weaknesses[task] for task in drawn.tasks}),
                provenance=Provenance(
                    origin=f"training {curriculum.id}", occurrences=len(drawn.tasks)
                ),
            )
        )
    return drafts
