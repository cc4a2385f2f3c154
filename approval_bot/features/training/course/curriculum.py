"""What an agent will be taught, and how a model designs it."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import BaseModel, Field, ValidationInfo, model_validator

from approval_bot.features.training.settings import TrainingSettings
from approval_bot.llm.client import Model
from approval_bot.llm.prompt import Prompt
from approval_bot.llm.replies import Sentence

_Name = Annotated[Sentence, Field(max_length=120)]
_Paragraph = Annotated[Sentence, Field(max_length=1500)]

_DESIGNER = """\
You design a course of training for an AI agent that already has tools and a workspace. The data \
holds the intent: what its owner wants it to become.

Plan {s.stage_count_min} to {s.stage_count_max} stages that rise in difficulty, each with \
{s.tasks_per_stage_min} to {s.tasks_per_stage_max} tasks. The agent must be able to finish a task \
in one written reply, without changing files, spending money or contacting anyone. Give each task \
criteria that a reader of that reply alone can check. Write in the language of the intent."""


class Task(BaseModel):
    description: _Paragraph
    criteria: list[_Paragraph] = Field(min_length=1, max_length=10)


class Stage(BaseModel):
    name: _Name
    objective: _Paragraph
    tasks: list[Task]


class Curriculum(BaseModel):
    title: _Name
    overview: _Paragraph
    target_persona: _Paragraph
    stages: list[Stage]

    @model_validator(mode="after")
    def _has_the_size_asked_for(self, info: ValidationInfo) -> Self:
        # Only a new design is held to the settings, which may change after it is approved.
        if isinstance(s := info.context, TrainingSettings):
            _check(len(self.stages), s.stage_count_min, s.stage_count_max, "stages")
            for number, stage in enumerate(self.stages, 1):
                what = f"tasks in stage {number}"
                _check(len(stage.tasks), s.tasks_per_stage_min, s.tasks_per_stage_max, what)
        return self

    def tasks_of(self, stage: int) -> Iterator[tuple[str, Task]]:
        """The tasks of a stage, counted from 1, with ids such as `2.1`."""
        for number, task in enumerate(self.stages[stage - 1].tasks, 1):
            yield f"{stage}.{number}", task

    @property
    def task_count(self) -> int:
        return sum(len(stage.tasks) for stage in self.stages)


class Plan(BaseModel):
    """What the approver approves: the course, and whom it is given to."""

    intent: str
    agent: str
    recipient: str
    """Empty for a fresh agent session."""
    attempts: int
    curriculum: Curriculum


async def design(model: Model, intent: str, settings: TrainingSettings) -> Curriculum:
    instructions = _DESIGNER.format(s=settings)
    prompt = Prompt("curriculum", instructions, {"intent": intent}, settings.curriculum_temperature)
    return await model.ask(prompt, Curriculum, context=settings)


def _check(count: int, fewest: int, most: int, what: str) -> None:
    if not fewest <= count <= most:
        raise ValueError(f"there must be {fewest} to {most} {what}, not {count}")
