"""What the model is asked about a habit, and what its answer must be to count."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError, field_validator
from pydantic_core.core_schema import ValidatorFunctionWrapHandler

from approval_bot.core.evidence.event import Call, Event
from approval_bot.core.evidence.trial_cases import HOW_TO_DRAFT, MAX_DRAFTED, Case
from approval_bot.core.gene import Rule
from approval_bot.core.review import words
from approval_bot.features.learning import calls
from approval_bot.features.learning.lessons.habit import Habit
from approval_bot.llm.prompt import Prompt
from approval_bot.llm.replies import Sentence, Text

_EXAMPLES = 4
# Words of every error, which name no failure in particular.
_VAGUE = words.plain(words.meaning("error failed failure exit code tool call command exception"))

_LESSON = """\
An AI agent keeps making one mistake. The data holds the evidence, and the rules that it already \
has. Decide whether one short rule would prevent the mistake.

Answer with the kind "nothing", and say why, if the evidence does not show what to do differently, \
if the agent is not at fault, or if a rule already says it. That is a common and good answer. \
Never guess at a fix, and never advise deleting, forcing, or asking for more rights.

Otherwise answer with the kind "lesson". Its condition says when it applies, starts with "When", \
and names the tool exactly as the evidence does. Its action says what to do, and names what went \
wrong in the error's own words. Together they stay under {limit} characters. Its check says how \
to see that it was followed. Add trial cases to it.

{cases}"""

_SKILL = """

If the fix takes several steps, or the category has several fixes, answer with the kind "skill" \
instead. Its name is a few lower-case words joined by hyphens. Its description starts with the \
trigger: when to use it. Its body is the steps in Markdown, from the evidence alone."""


class WrittenLesson(BaseModel):
    condition: Sentence
    action: Sentence
    check: Sentence
    cases: list[Case] = []

    @field_validator("cases", mode="wrap")
    @classmethod
    def _are_optional(cls, value: Any, read: ValidatorFunctionWrapHandler) -> Any:
        """Bad cases must not cost a good lesson: the budget allows no second call."""
        try:
            return read(value)[:MAX_DRAFTED]
        except ValidationError:
            return []


class WrittenSkill(BaseModel):
    name: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=64)
    description: Sentence = Field(max_length=1024)
    body: Text


class Answer(BaseModel):
    kind: Literal["lesson", "skill", "nothing"]
    why: str | None = None
    lesson: WrittenLesson | None = None
    skill: WrittenSkill | None = None


def question(habit: Habit, rules: Sequence[str], limit: int) -> Prompt:
    instructions = _LESSON.format(limit=limit, cases=HOW_TO_DRAFT)
    data = {
        "type": habit.type,
        "tool": habit.tool,
        "category": habit.category,
        "occurrences": habit.count,
        "agent_sessions": habit.sessions,
        "examples": examples(habit.events),
        "existing_rules": rules,
    }
    return Prompt("lesson", instructions + (_SKILL if habit.category else ""), data, 0.2)


def examples(events: Sequence[Event]) -> list[dict[str, Any]]:
    """A few events, those that show a fix first."""
    best = sorted(events, key=lambda event: not (event.fix or event.hint))[:_EXAMPLES]
    return [{name: value for name, value in _example(event).items() if value} for event in best]


def _example(event: Event) -> dict[str, Any]:
    return {
        "error" if event.type == "error" else "user_said": event.signal,
        "context": event.context,
        "arguments": calls.arguments(event.arguments),
        "hint": event.hint,
        "calls_in_between": [_call(call) for call in event.inserted],
        "call_that_then_worked": event.fix and _call(event.fix),
    }


def _call(call: Call) -> dict[str, Any]:
    return {"tool": call.tool, "arguments": calls.arguments(call.arguments)}


def fault_of(rule: Rule, habit: Habit, rules: Sequence[str], limit: int) -> str:
    """Why this lesson will not do, or nothing."""
    said = words.meaning(rule.text)
    tools = _names_of_the_tool(habit)
    if len(rule.text) > limit:
        return f"is longer than {limit} characters"
    if tools and not any(_mentions(rule.text, tool) for tool in tools):
        return "does not name the tool"
    failure = words.plain(words.meaning(habit.title)) - _VAGUE
    failure -= words.plain(words.meaning(habit.tool))
    if failure and not failure & words.plain(said):
        return "does not name the failure"
    if any(words.contains(words.meaning(known), said) for known in rules):
        return "repeats a rule that the agent has"
    return ""


def _names_of_the_tool(habit: Habit) -> set[str]:
    """For a shell, the program that failed names the tool too."""
    if habit.type != "error" or not habit.tool:
        return set()
    commands = (calls.command(event.arguments) for event in habit.events)
    return {habit.tool, *(run.split()[0] for each in commands for run in calls.programs(each))}


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?:s|ing)?(?!\w)", text, re.IGNORECASE) is not None
