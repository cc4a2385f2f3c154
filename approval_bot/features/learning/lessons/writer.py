"""Offers a habit to the model: once for an agent session, and a few times a day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.trial_cases import write_cases
from approval_bot.core.gene import Rule
from approval_bot.core.quoting import quote
from approval_bot.core.times.clock import Clock
from approval_bot.features.learning.lessons.answer import Answer, fault_of, question
from approval_bot.features.learning.lessons.habit import (
    Habit,
    Lesson,
    NothingToLearn,
    NotWritten,
    SkillDraft,
)
from approval_bot.llm.client import Model
from approval_bot.llm.errors import BadReply, ModelError
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_calls, no_lessons
from approval_bot.store.database import Database

Written = Lesson | SkillDraft | NothingToLearn | NotWritten


@dataclass
class ModelWriter:
    """Make one for each harvest: after an outage it calls no more."""

    settings: ModelSettings
    db: Database
    clock: Clock
    zone: tzinfo
    outage: str = ""

    async def __call__(self, habit: Habit, rules: Sequence[str]) -> Written:
        # A fix is new evidence, so a habit that gains one may be asked about once more.
        had_fix = any(event.fix for event in habit.events)
        if why := await no_lessons.reason(self.db, habit.pattern, had_fix):
            return NothingToLearn(why)
        written = await self._ask(habit, rules)
        if isinstance(written, NothingToLearn):
            await no_lessons.add(self.db, habit.pattern, had_fix, written.why)
        return written

    async def _ask(self, habit: Habit, rules: Sequence[str]) -> Written:
        session = _latest_session(habit)
        if why_not := self.outage or await self._spend(session):
            return NotWritten(why_not)
        prompt = question(habit, rules, self.settings.max_lesson_chars)
        try:
            async with Model(self.settings, self.db, self.clock) as model:
                answer = await model.ask(prompt, Answer, tries=1)
            return self._accept(answer, habit, rules)
        except Refused as error:
            if isinstance(error, ModelError) and not isinstance(error, BadReply):
                self.outage = error.cause
                await model_calls.release(self.db, session)
            return NotWritten(error.cause)

    async def _spend(self, session: str) -> str:
        """Take one call from the budget, or say why not."""
        today = self.clock().astimezone(self.zone).date()
        async with self.db.transaction():
            if (
                await model_calls.lessons_on(self.db, today)
                >= self.settings.max_model_calls_per_day
            ):
                return "Today's model calls are spent."
            if not await model_calls.charge(self.db, today, session):
                return "Its latest agent session has had its model call."
        return ""

    def _accept(self, answer: Answer, habit: Habit, rules: Sequence[str]) -> Written:
        basis = f"the evidence, and written by a model ({self.settings.model})"
        if answer.kind == "nothing":
            return NothingToLearn(quote(answer.why or "") or "The model gave no reason")
        if answer.kind == "skill" and answer.skill and habit.category:
            return SkillDraft(**answer.skill.model_dump(), basis=basis)
        if answer.kind == "skill" or (lesson := answer.lesson) is None:
            return NotWritten("The model's answer holds no lesson.")
        rule = Rule.of(lesson.condition, lesson.action, lesson.check)
        if fault := fault_of(rule, habit, rules, self.settings.max_lesson_chars):
            return NotWritten(f"The model's lesson {fault}.")
        trials = write_cases(lesson.cases) if lesson.cases else b""
        return Lesson(
            condition=rule.when, action=rule.do, check=rule.check, basis=basis, trials=trials
        )


def _latest_session(habit: Habit) -> str:
    """Events that name no agent session count as one for each agent and day."""
    event = habit.events[0]
    return f"{event.agent}/{event.session or event.at.date()}"
