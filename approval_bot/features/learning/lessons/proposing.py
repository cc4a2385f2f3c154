"""Wrap a lesson and its evidence as a draft for the gateway."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.evidence.pattern import Outcome, Pattern
from approval_bot.core.gene import Rule
from approval_bot.core.proposal import Draft, Proposal, Provenance
from approval_bot.core.target import Target
from approval_bot.features.learning import calls, views
from approval_bot.features.learning.lessons import capsules
from approval_bot.features.learning.lessons.coverage import is_within
from approval_bot.features.learning.lessons.drafting import opening, skill_text
from approval_bot.features.learning.lessons.fixes import Fix
from approval_bot.features.learning.lessons.signal import Lesson, Signal, SkillDraft
from approval_bot.features.learning.names import ROUTE
from approval_bot.features.learning.patterns.fingerprint import fingerprint
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import admission
from approval_bot.store import events, patterns
from approval_bot.store.database import Database

MAX_EVIDENCE = 100


async def signal_of(db: Database, pattern: Pattern, since: datetime) -> Signal:
    return Signal(
        pattern=pattern.id,
        type=pattern.type,
        title=pattern.title,
        tool=pattern.tool,
        category=pattern.category,
        count=pattern.recent.count,
        sessions=pattern.recent.sessions,
        events=tuple(await events.evidence(db, pattern.id, since, MAX_EVIDENCE)),
    )


def gene(signal: Signal, lesson: Lesson, *, worked: bool = False) -> Draft:
    """One that `worked` was seen to succeed, so once approved it is a capsule too."""
    rule = Rule.of(lesson.condition, lesson.action, lesson.check)
    provenance = Provenance(
        type=signal.type,
        origin=signal.title,
        context=signal.events[0].context[:200],
        occurrences=signal.count,
        last_seen=signal.events[0].at,
        pattern=signal.pattern,
        worked=worked,
    )
    bundle = rule.bundle(lesson.trials or None)
    return Draft("gene", bundle, provenance=provenance, reason=lesson.basis)


def skill(draft: SkillDraft) -> Draft:
    bundle = Bundle.of([File("SKILL.md", skill_text(draft).encode(errors="replace"))])
    return Draft("skill", bundle, reason=draft.basis)


def capsule(signal: Signal, lesson: Lesson, fix: Fix) -> Draft:
    problem = f"{opening(lesson.condition)} and it fails with “{signal.title}”"
    steps = [*fix.change.steps, "repeat the call that failed"]
    return replace(capsules.draft(problem, steps), reason=lesson.basis)


async def submit(gateway: Gateway, draft: Draft, signals: Sequence[Signal]) -> admission.Submitted:
    """Propose it to the agents and the project that the signals come from."""
    agent, *others = sorted({agent for signal in signals for agent in signal.agents})
    draft = replace(
        draft,
        agent=agent,
        other_agents=tuple(others),
        project=_project(signals, await gateway.targets()),
        route=ROUTE,
        reason=f"Learned from {draft.reason}.",
        evidence=views.evidence(signals, gateway.now()),
    )
    return await admission.submit(gateway, draft, record=partial(_record, gateway, signals))


async def _record(gateway: Gateway, signals: Sequence[Signal], proposal: Proposal) -> None:
    db, why = gateway.db, f"proposed as {proposal.kind} {proposal.id}"
    async with db.transaction():
        for signal in signals:
            await patterns.link(db, proposal.key, signal.pattern)
            await patterns.resolve(db, signal.pattern, Outcome.PROPOSED, why, gateway.now())


def _project(signals: Sequence[Signal], targets: Sequence[Target]) -> str:
    """The one project that the lesson is about, if there is one."""
    folders = {folder for signal in signals for folder in signal.projects or ("",)}
    root = min(folders, key=len)
    if not root or not all(is_within(folder, root) for folder in folders):
        return ""
    # An agent that always works in its own workspace has no projects to tell apart.
    if any(str(target.boot_file.parent) == root for target in targets if not target.project):
        return ""
    return "" if all(map(_about_a_tool, signals)) else root


def _about_a_tool(signal: Signal) -> bool:
    """A host's tool behaves the same in every project; commands, files and people do not."""
    return (
        signal.type == "error"
        and calls.family(signal.tool) != calls.SHELL
        and fingerprint(signal.title).kind != "file"
        and not any(event.hint for event in signal.events)
    )
