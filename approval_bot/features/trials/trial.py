"""Puts a gene's cases to the model with the rule, with nothing, and with a placebo."""

from collections.abc import Awaitable, Callable
from enum import StrEnum

from pydantic import BaseModel

from approval_bot.core.evidence.chance import SIGNIFICANCE, chance_of_gap
from approval_bot.core.evidence.trial_cases import Case
from approval_bot.llm.client import Model
from approval_bot.llm.errors import NoToolCalls

_SYSTEM = "You are an agent. Do what the user asks by calling the tool."
# It sounds like a rule and says nothing about any argument.
_FILLER = (
    "When you work on a request, keep a calm and steady manner, bear in mind that the person "
    "values your help, and treat the task as one of many that make up an ordinary working day. "
)


class Arm(StrEnum):
    RULE = "rule"
    NOTHING = "nothing"
    PLACEBO = "placebo"


class Verdict(StrEnum):
    HELPS = "helps"
    HARMS = "harms"
    ANY_NOTE = "any_note"
    """Better than nothing, but not surely better than the placebo."""
    NOT_NEEDED = "not_needed"
    CHANCE = "chance"
    NO_CALLS = "no_calls"


class Trial(BaseModel):
    """All that a trial needs and has found, so that it can go on after a crash."""

    rule: str
    cases: list[Case]
    runs: int
    """For each case in each arm."""
    model: str
    native: bool = True
    """False once the model has shown that it has no tool calling."""
    outcomes: list[bool | None] = []
    """Whether each call was right, in the order of `step`; None where the tool was not called."""

    @property
    def per_arm(self) -> int:
        return self.runs * len(self.cases)

    @property
    def calls(self) -> int:
        return self.per_arm * len(Arm)

    def step(self, number: int) -> tuple[Arm, Case]:
        """The arms take turns, so that a model that drifts meanwhile affects each alike."""
        turn, arm = divmod(number, len(Arm))
        return list(Arm)[arm], self.cases[turn % len(self.cases)]

    def right(self, arm: Arm) -> int:
        return self.outcomes[list(Arm).index(arm) :: len(Arm)].count(True)

    def p(self, control: Arm) -> float:
        return chance_of_gap(self.right(Arm.RULE), self.right(control), self.per_arm)

    @property
    def verdict(self) -> Verdict:
        rule, nothing, placebo = map(self.right, Arm)
        if all(outcome is None for outcome in self.outcomes):
            return Verdict.NO_CALLS
        if self.p(Arm.NOTHING) >= SIGNIFICANCE:
            return Verdict.NOT_NEEDED if nothing == self.per_arm else Verdict.CHANCE
        if rule < nothing:
            return Verdict.HARMS
        beats_placebo = rule > placebo and self.p(Arm.PLACEBO) < SIGNIFICANCE
        return Verdict.HELPS if beats_placebo else Verdict.ANY_NOTE


def placebo_for(rule: str) -> str:
    return (_FILLER * (len(rule) // len(_FILLER) + 1))[: len(rule) - 1] + "."


async def run_trial(trial: Trial, model: Model, save: Callable[[], Awaitable[None]]) -> None:
    """Make the calls that are still missing. One that fails raises, and counts for no arm."""
    notes = {Arm.RULE: trial.rule, Arm.NOTHING: "", Arm.PLACEBO: placebo_for(trial.rule)}
    while len(trial.outcomes) < trial.calls:
        arm, case = trial.step(len(trial.outcomes))
        system = f"{_SYSTEM}\n\n{notes[arm]}".strip()
        try:
            arguments = await model.first_call(
                system, case.request, case.tool.model_dump(), native=trial.native
            )
        except NoToolCalls:
            if not trial.native:
                raise
            trial.native, trial.outcomes = False, []
            continue
        trial.outcomes.append(None if arguments is None else case.accepts(arguments))
        # Some servers drop the tools without a word when the model has no template for them.
        if trial.native and trial.outcomes == [None] * len(Arm):
            trial.native, trial.outcomes = False, []
        await save()
