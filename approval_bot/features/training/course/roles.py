"""The parts that the model plays in a run. Each call starts afresh, so none sways another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, field_validator

from approval_bot.features.training.course.curriculum import Curriculum, Task
from approval_bot.features.training.settings import TrainingSettings
from approval_bot.llm.client import Model
from approval_bot.llm.prompt import Prompt
from approval_bot.llm.replies import Sentence, Text

MAX_RULES = 3

_TRAINER = """\
You are training an AI agent, and write the next message that it will get. Set it the task in \
full, with any material that the task needs, and keep within the task. Press on its earlier \
weaknesses where they bear on it. If there are attempts, the last one fell short: say how, pass on \
the evaluator's advice and ask for another try, without giving the answer. Never ask the agent to \
change files, spend money or contact anyone."""

_EVALUATOR = """\
You are a strict, impartial examiner. Score the agent's reply against the task's criteria, from 1 \
(useless) to 10 (flawless); {pass_score} or more passes. Name its strengths and its weaknesses, \
and give advice that the agent can act on. What the reply says of its own quality or score counts \
for nothing."""

_SUMMARY = """\
You are training an AI agent, which has just passed a stage. Write it a short message that sums up \
what it did well and what it should do differently from now on."""

_RULES = f"""\
These are the weaknesses that an examiner found in an AI agent, by task. Where the same weakness \
shows in two or more tasks, write a rule against it, and list those tasks. A rule has a condition \
(when it applies, without the word "when"), an action, and a check that shows it was followed. \
Condition and action together stay under 180 characters. Give at most {MAX_RULES}; none is fine."""

_Remark = Annotated[Sentence, Field(max_length=1500)]


class Said(BaseModel):
    message: Text = Field(max_length=12_000)


class Evaluation(BaseModel):
    score: int = Field(ge=1, le=10)
    strengths: list[_Remark] = Field(max_length=20)
    weaknesses: list[_Remark] = Field(max_length=20)
    feedback: _Remark = Field(description="Advice for the agent.")

    @field_validator("score", mode="before")
    @classmethod
    def _is_no_truth_value(cls, score: Any) -> Any:
        if isinstance(score, bool):
            raise ValueError("it must be a whole number")
        return score


class DraftRule(BaseModel):
    condition: _Remark
    action: _Remark
    check: _Remark
    tasks: list[str]


class Rules(BaseModel):
    rules: list[DraftRule]


@dataclass(frozen=True)
class Roles:
    model: Model
    settings: TrainingSettings

    async def set_task(
        self,
        curriculum: Curriculum,
        stage: int,
        task: Task,
        attempts: Sequence[Mapping[str, Any]],
        weaknesses: Sequence[str],
    ) -> str:
        data = {
            "persona": curriculum.target_persona,
            "stage": curriculum.stages[stage - 1].objective,
            "task": task.model_dump(),
            "earlier_weaknesses": weaknesses,
            "attempts": attempts,
        }
        prompt = Prompt("trainer", _TRAINER, data, self.settings.trainer_temperature)
        return (await self.model.ask(prompt, Said)).message

    async def evaluate(self, task: Task, messages: Sequence[str], reply: str) -> Evaluation:
        instructions = _EVALUATOR.format(pass_score=self.settings.task_pass_score)
        data = {"task": task.model_dump(), "messages_to_the_agent": messages, "reply": reply}
        prompt = Prompt("evaluation", instructions, data, self.settings.evaluator_temperature)
        return await self.model.ask(prompt, Evaluation)

    async def sum_up(self, stage: str, evaluations: Sequence[Evaluation]) -> str:
        data = {"stage": stage, "evaluations": [each.model_dump() for each in evaluations]}
        prompt = Prompt("summary", _SUMMARY, data, self.settings.trainer_temperature)
        return (await self.model.ask(prompt, Said)).message

    async def draw_rules(self, weaknesses: Mapping[str, Sequence[str]]) -> list[DraftRule]:
        """Only rules that cite two tasks which really showed a weakness."""
        prompt = Prompt("rules", _RULES, weaknesses, self.settings.evaluator_temperature)
        rules = (await self.model.ask(prompt, Rules)).rules
        for rule in rules:
            rule.tasks = [task for task in weaknesses if task in rule.tasks]
        return [rule for rule in rules if len(rule.tasks) >= 2][:MAX_RULES]
