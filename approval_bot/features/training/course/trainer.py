"""Takes an agent through an approved curriculum, from wherever the run had got to."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from approval_bot.core.errors import Refused
from approval_bot.core.times.clock import Clock
from approval_bot.features.training.course.curriculum import Task
from approval_bot.features.training.course.roles import Roles
from approval_bot.features.training.course.run import Attempt, Fault, Run, StageRecord, TaskRecord
from approval_bot.hosts.pupil import HostError, NoAnswer, Pupil
from approval_bot.llm.errors import BadReply, ModelError
from approval_bot.llm.prompt import LONGEST_TEXT, clip
from approval_bot.text.redact import redact

_REMEMBERED_WEAKNESSES = 8
_NO_WRITING = "Do not write this to memory or to any file: your owner reviews what is kept."


@dataclass
class Trainer:
    """A failure that concerns one reply costs only its step. Any other raises, to be resumed."""

    run: Run
    roles: Roles
    agent: Pupil
    clock: Clock
    save: Callable[[], Awaitable[None]]

    async def train(self) -> None:
        curriculum = self.run.plan.curriculum
        for stage in range(1, len(curriculum.stages) + 1):
            for task_id, task in curriculum.tasks_of(stage):
                await self._teach(stage, task_id, task)
            await self._close(stage)
        if self.run.rules is None:
            rules = []
            if len(self.run.weaknesses) >= 2:
                async with self._step("drawing rules"):
                    rules = await self.roles.draw_rules(self.run.weaknesses)
            self.run.rules = rules
            await self.save()

    async def _teach(self, stage: int, task_id: str, task: Task) -> None:
        record = self.run.tasks.setdefault(task_id, TaskRecord())
        if record.outcome:
            return
        async with self._step(f"task {task_id}"):
            while not record.outcome:
                await self._advance(stage, task, record)
                await self.save()
        if not record.outcome:
            record.outcome, record.error = "unscored", self.run.faults[-1].cause
            await self.save()

    async def _advance(self, stage: int, task: Task, record: TaskRecord) -> None:
        """One call to the model or the agent, so that a crash repeats no more than that."""
        last = record.attempts[-1] if record.attempts else None
        if last is None or last.evaluation:
            message = await self.roles.set_task(
                self.run.plan.curriculum,
                stage,
                task,
                [attempt.model_dump() for attempt in record.attempts],
                [w for each in self.run.weaknesses.values() for w in each][
                    -_REMEMBERED_WEAKNESSES:
                ],
            )
            record.attempts.append(Attempt(message=message))
        elif last.reply is None:
            last.reply = await self._say(last.message)
        else:
            messages = [attempt.message for attempt in record.attempts]
            last.evaluation = await self.roles.evaluate(task, messages, last.reply)
            if last.evaluation.score >= self.roles.settings.task_pass_score:
                record.outcome = "passed"
            elif len(record.attempts) >= self.run.plan.attempts:
                record.outcome = "failed"

    async def _close(self, number: int) -> None:
        passed, failed = self.run.count(number, "passed"), self.run.count(number, "failed")
        threshold = self.roles.settings.stage_pass_threshold
        enough = passed + failed > 0 and passed / (passed + failed) >= threshold
        stage = self.run.stages.setdefault(number, StageRecord(passed=enough))
        if stage.closed:
            return
        if stage.passed:
            async with self._step(f"the summary of stage {number}"):
                if not stage.summary:
                    records = self.run.records_of(number).values()
                    stage.summary = await self.roles.sum_up(
                        self.run.plan.curriculum.stages[number - 1].name,
                        [evaluation for record in records for evaluation in record.evaluations],
                    )
                    await self.save()
                await self._say(f"{stage.summary}\n\n{_NO_WRITING}")
        stage.closed = True
        await self.save()

    async def _say(self, message: str) -> str:
        try:
            turn = await self.agent.say(message)
        except NoAnswer:
            raise
        except HostError as error:
            self._log("a turn, which was then tried again", error)
            turn = await self.agent.say(message)
        self.run.workspace = turn.workspace or self.run.workspace
        return clip(redact(turn.text), LONGEST_TEXT)

    @asynccontextmanager
    async def _step(self, place: str) -> AsyncIterator[None]:
        try:
            yield
        except (HostError, ModelError) as error:
            self._log(place, error)
            await self.save()
            if not isinstance(error, BadReply | NoAnswer):
                raise

    def _log(self, place: str, error: Refused) -> None:
        self.run.faults.append(
            Fault(
                at=self.clock(),
                source="host" if isinstance(error, HostError) else "model",
                place=place,
                cause=error.cause,
            )
        )
