"""Wrap a lesson and its evidence as a draft for the gateway."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.evidence.pattern import Outcome, Pattern
from approval_bot.core.gene import Rule
from approval_bot.core.guard import Backtest
from approval_bot.core.proposal import Draft, Proposal, Provenance
from approval_bot.core.target import Target, is_workspace
from approval_bot.features.learning import calls
from approval_bot.features.learning.lessons import capsules
from approval_bot.features.learning.lessons.coverage import is_within
from approval_bot.features.learning.lessons.drafting import as_one_sentence, opening, skill_text
from approval_bot.features.learning.lessons.evidence import evidence
from approval_bot.features.learning.lessons.fixes import Fix
from approval_bot.features.learning.lessons.guard_offer import with_guard
from approval_bot.features.learning.lessons.habit import Habit, Lesson, SkillDraft
from approval_bot.features.learning.names import ROUTE
from approval_bot.features.learning.patterns.fingerprint import fingerprint
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import admission
from approval_bot.store import events, guards, patterns
from approval_bot.store.database import Database

MAX_EVIDENCE = 100


async def habit_of(db: Database, pattern: Pattern, since: datetime) -> Habit:
    return Habit(
        pattern=pattern.id,
        type=pattern.type,
        title=pattern.title,
        tool=pattern.tool,
        category=pattern.category,
        count=pattern.recent.count,
        sessions=pattern.recent.sessions,
        events=tuple(await events.evidence(db, pattern.id, since, MAX_EVIDENCE)),
    )


def gene(habit: Habit, lesson: Lesson) -> Draft:
    """One that was seen to work is a capsule too, once it is approved."""
    if lesson.condition and not lesson.is_one_sentence:
        rule = Rule.of(lesson.condition, lesson.action, lesson.check)
    else:
        rule = Rule.sentence(as_one_sentence(lesson))
    provenance = Provenance(
        type=habit.type,
        origin=habit.title,
        context=habit.events[0].context[:200],
        occurrences=habit.count,
        last_seen=habit.events[0].at,
        pattern=habit.pattern,
        worked=lesson.worked,
    )
    bundle = rule.bundle(lesson.trials or None)
    return Draft("gene", bundle, provenance=provenance, reason=lesson.basis)


def skill(draft: SkillDraft) -> Draft:
    bundle = Bundle.of([File("SKILL.md", skill_text(draft).encode(errors="replace"))])
    return Draft("skill", bundle, reason=draft.basis)


def capsule(habit: Habit, lesson: Lesson, fix: Fix) -> Draft:
    problem = f"{opening(lesson.condition or 'making a call')} and it fails with “{habit.title}”"
    steps = [*fix.change.steps, "repeat the call that failed"]
    return replace(capsules.draft(problem, steps), reason=lesson.basis)


async def submit(
    gateway: Gateway, draft: Draft, habits: Sequence[Habit], lesson: Lesson | None = None
) -> admission.Submitted:
    """Propose it to the agents and the project that the habits come from."""
    agent, *others = sorted({agent for habit in habits for agent in habit.agents})
    warnings = [f"⚠️ {lesson.warning}"] if lesson and lesson.warning else []
    notes = [lesson.note] if lesson and lesson.note else []
    draft = replace(
        draft,
        agent=agent,
        other_agents=tuple(others),
        project=project_for(habits, lesson, await gateway.targets()),
        route=ROUTE,
        reason=f"Learned from {draft.reason}.",
        evidence=(*warnings, *evidence(habits, gateway.now()), *notes),
    )
    draft, tried = await with_guard(gateway, draft, habits, lesson)
    return await admission.submit(gateway, draft, record=partial(_record, gateway, habits, tried))


async def _record(
    gateway: Gateway, habits: Sequence[Habit], tried: Backtest | None, proposal: Proposal
) -> None:
    db, why = gateway.db, f"proposed as {proposal.kind} {proposal.id}"
    async with db.transaction():
        if tried and await guards.backtest(db, proposal) is None:
            await guards.save_backtest(db, proposal, tried)
        for habit in habits:
            await patterns.link(db, proposal.key, habit.pattern)
            await patterns.resolve(db, habit.pattern, Outcome.PROPOSED, why, gateway.now())


def project_for(habits: Sequence[Habit], lesson: Lesson | None, targets: Sequence[Target]) -> str:
    """The one project that the lesson is about, if there is one."""
    everywhere = lesson.everywhere if lesson else None
    if everywhere is None:
        everywhere = all(map(_about_a_tool, habits))
    if everywhere:
        return ""
    folders = {folder for habit in habits for folder in habit.projects or ("",)}
    root = min(folders, key=len)
    if not root or not all(is_within(folder, root) for folder in folders):
        return ""
    return "" if is_workspace(root, targets) else root


def _about_a_tool(habit: Habit) -> bool:
    """A host's tool behaves the same in every project; commands, files and people do not."""
    return (
        habit.type == "error"
        and calls.family(habit.tool) != calls.SHELL
        and fingerprint(habit.title).kind != "file"
        and not any(event.hint for event in habit.events)
    )
