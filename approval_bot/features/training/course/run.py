"""All that a training run has done so far. It is saved after every step."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from approval_bot.features.training.course.curriculum import Plan
from approval_bot.features.training.course.roles import DraftRule, Evaluation


class Attempt(BaseModel):
    message: str
    reply: str | None = None
    evaluation: Evaluation | None = None


class TaskRecord(BaseModel):
    attempts: list[Attempt] = []
    outcome: Literal["passed", "failed", "unscored"] | None = None
    """`unscored` is the host's or the model's failure, and counts neither way."""
    error: str = ""

    @property
    def evaluations(self) -> list[Evaluation]:
        return [attempt.evaluation for attempt in self.attempts if attempt.evaluation]


class StageRecord(BaseModel):
    passed: bool
    summary: str = ""
    closed: bool = False


class Fault(BaseModel):
    at: datetime
    source: Literal["host", "model"]
    place: str
    cause: str


class Run(BaseModel):
    plan: Plan
    started: datetime
    tasks: dict[str, TaskRecord] = {}
    stages: dict[int, StageRecord] = {}
    faults: list[Fault] = []
    rules: list[DraftRule] | None = None
    workspace: str = ""
    """The agent's folder, as the host reported it."""
    proposed: list[str] = []

    def records_of(self, stage: int) -> dict[str, TaskRecord]:
        """The finished tasks of a stage."""
        ids = (task_id for task_id, _ in self.plan.curriculum.tasks_of(stage))
        return {i: self.tasks[i] for i in ids if i in self.tasks and self.tasks[i].outcome}

    def count(self, stage: int, outcome: str) -> int:
        return sum(record.outcome == outcome for record in self.records_of(stage).values())

    @property
    def stages_passed(self) -> int:
        return sum(stage.passed for stage in self.stages.values())

    @property
    def weaknesses(self) -> dict[str, list[str]]:
        """By task, over all of its attempts."""
        found = {
            task_id: [weakness for each in record.evaluations for weakness in each.weaknesses]
            for task_id, record in self.tasks.items()
        }
        return {task_id: list(dict.fromkeys(some)) for task_id, some in found.items() if some}
