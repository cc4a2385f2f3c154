"""What a model's lesson must be to count, and what the card says of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.preference import Preference
from approval_bot.core.evidence.trial_cases import write_cases
from approval_bot.core.gene import Rule
from approval_bot.core.review import words
from approval_bot.features.learning import calls
from approval_bot.features.learning.consulting.reply import Written
from approval_bot.features.learning.lessons import usefulness
from approval_bot.features.learning.lessons.habit import Habit, Lesson, SkillDraft
from approval_bot.store.opinions import Opinion

# Words of every error, which name no failure in particular.
_VAGUE = words.plain(words.meaning("error failed failure exit code tool call command exception"))
_ASKS_LEAVE = re.compile(r"(?=.*\b(?:ask|request)\w*\b)(?=.*\bsandbox)", re.I)
_ESCALATION = re.compile(r"\w*escalat\w*|sandbox_permissions", re.I)
_LEAVES_THE_SANDBOX = "It has the agent ask to run commands outside its sandbox."
_ENDORSED = 100
"""Added to a preference's score, which puts it before those that no model has judged."""


def fault_of(written: Written, habit: Habit | None, limit: int) -> str:
    """Why it will not do, or nothing."""
    if written.skill and habit and habit.category:
        is_risky = usefulness.advises_risk(written.skill.body)
        return "its skill deletes, forces or asks for more rights" if is_risky else ""
    if not (rule := written.rule):
        return "its answer holds no rule"
    if len(rule) > limit:
        return f"its rule is longer than {limit} characters"
    try:
        Rule.sentence(rule)
    except Refused as refusal:
        return refusal.cause
    return usefulness.objection(_ESCALATION.sub("", rule) if _ASKS_LEAVE.match(rule) else rule)


def lesson_of(opinion: Opinion, habit: Habit) -> Lesson | SkillDraft | None:
    if not opinion.lesson:
        return None
    written = Written.model_validate_json(opinion.lesson)
    basis = f"the evidence, and written by a model ({opinion.model})"
    if written.skill:
        return SkillDraft(**written.skill.model_dump(), basis=basis)
    rule = written.rule or ""
    return Lesson(
        action=rule,
        basis=basis,
        trials=write_cases(written.cases) if written.cases else b"",
        everywhere=written.everywhere,
        warning=_LEAVES_THE_SANDBOX if _ASKS_LEAVE.match(rule) else "",
        note=_note(rule, habit),
    )


def judged(found: Sequence[Preference], opinions: Mapping[str, Opinion]) -> list[Preference]:
    """In the model's wording, and without those that it took for one task's orders."""
    kept = []
    for each in found:
        opinion = None if each.explicit else opinions.get(each.id)
        if opinion and opinion.lesson:
            rule = Written.model_validate_json(opinion.lesson).rule or each.rule
            score = each.score + _ENDORSED
            kept.append(replace(each, rule=rule, score=score, worded_by=opinion.model))
        elif opinion is None or opinion.why_not or each.sessions >= 2 * opinion.sessions:
            kept.append(each)
    return kept


def _note(rule: str, habit: Habit) -> str:
    """Many a good rule names neither, so this is for the approver to weigh."""
    unnamed = []
    names = [tool + ending for tool in _names_of_the_tool(habit) for ending in ("", "s", "ing")]
    if names and not any(words.holds(rule, name) for name in names):
        unnamed.append("the tool")
    failure = words.plain(words.meaning(habit.title)) - _VAGUE
    failure -= words.plain(words.meaning(habit.tool))
    if failure and not failure & words.plain(words.meaning(rule)):
        unnamed.append("the failure")
    return f"Its wording does not name {' or '.join(unnamed)}." if unnamed else ""


def _names_of_the_tool(habit: Habit) -> set[str]:
    """For a shell, the program that failed names the tool too."""
    if habit.type != "error" or not habit.tool:
        return set()
    commands = (calls.command(event.arguments) for event in habit.events)
    return {habit.tool, *(run.split()[0] for each in commands for run in calls.programs(each))}
