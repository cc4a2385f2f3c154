"""ClawSergeant's parameters with its defaults, and how to reach the agent."""

import shlex
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from approval_bot.config import PREFIX, Group

_Count = Annotated[int, Field(ge=1, le=10)]
_Temperature = Annotated[float, Field(ge=0, le=2)]


def _words(value: Any) -> Any:
    return shlex.split(value) if isinstance(value, str) else value


class TrainingSettings(Group):
    feature = "Training"

    stage_count_min: _Count = 3
    stage_count_max: _Count = 5
    tasks_per_stage_min: _Count = 2
    tasks_per_stage_max: _Count = 4
    curriculum_temperature: _Temperature = 0.4
    trainer_temperature: _Temperature = 0.7
    evaluator_temperature: _Temperature = 0.2
    max_attempts_per_task: _Count = 2
    stage_pass_threshold: float = Field(0.6, ge=0, le=1)
    task_pass_score: _Count = 7

    recipient: str = Field("", validation_alias="CLAW_RECIPIENT")
    openclaw_command: Annotated[tuple[str, ...], BeforeValidator(_words)] = ()
    agent_timeout: int = Field(600, ge=1)

    def command_for(self, host: str) -> tuple[str, ...]:
        """A host's setting is named after it. Empty if there is none."""
        return tuple(getattr(self, f"{host.replace('-', '_')}_command", ()))

    @model_validator(mode="after")
    def _ranges_are_not_empty(self) -> Self:
        for name in ("stage_count", "tasks_per_stage"):
            if getattr(self, f"{name}_min") > getattr(self, f"{name}_max"):
                raise ValueError(f"{PREFIX}{name.upper()}_MIN is above its _MAX")
        return self
