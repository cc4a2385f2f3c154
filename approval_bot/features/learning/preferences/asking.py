"""Queue the preferences worth asking about, and put the next few to the approver."""

from collections.abc import Sequence
from dataclasses import replace

from approval_bot.capture.projects import is_excluded, is_in_project
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.pattern import HABIT, Outcome
from approval_bot.core.evidence.preference import Preference, State
from approval_bot.core.review import words
from approval_bot.core.times.schedule import DAY
from approval_bot.features.learning.consulting.written import judged
from approval_bot.features.learning.effect.views import also_ignored
from approval_bot.features.learning.lessons import guidance
from approval_bot.features.learning.lessons.coverage import Guidance
from approval_bot.features.learning.preferences import answers, ranking
from approval_bot.features.learning.settings import Learning, Sources
from approval_bot.features.learning.sources.scripted import prompts_among
from approval_bot.gateway.context import Gateway
from approval_bot.store import opinions, patterns, preferences, typed_messages


async def queue(gateway: Gateway) -> None:
    db, exclude = gateway.db, gateway.settings.group(Sources).exclude_projects
    messages = await typed_messages.every(db)
    scripted = set(prompts_among(messages))
    kept_out = {p for p in {message.project for message in messages} if is_excluded(p, exclude)}
    typed = [each for each in messages if each not in scripted and each.project not in kept_out]
    settled = [each for each in await preferences.every(db) if each.state is not State.QUEUED]
    found = await _not_yet_rules(gateway, ranking.candidates(typed, settled))
    await preferences.replace_queue(db, judged(found, await opinions.every(db)))


async def keep_refusals(gateway: Gateway) -> None:
    """An order that comes back often gets no card, if it was refused as a rule before."""
    db = gateway.db
    refused = [each for each in await preferences.every(db) if each.state is State.DISMISSED]
    for pattern in await patterns.with_verdict(db, HABIT) if refused else ():
        if pattern.type == "correction" and ranking.repeats(pattern.title, refused):
            await patterns.resolve(db, pattern.id, Outcome.DISMISSED, "not a rule", gateway.now())


async def propose_explicit(gateway: Gateway) -> int:
    """Give a card to each that its user marked as lasting. Gives how many."""
    settings = gateway.settings.group(Learning)
    every = await preferences.every(gateway.db)
    due = [each for each in every if each.state is State.QUEUED and each.explicit]
    proposed = 0
    # An imported history may hold dozens. The rest wait for the next run.
    for preference in sorted(due, key=lambda p: p.last_seen, reverse=True)[
        : settings.lessons_per_day
    ]:
        try:
            await answers.propose(gateway, preference)
            proposed += 1
        except Refused:
            await _ask(gateway, preference)
    return proposed


async def ask(gateway: Gateway) -> None:
    """The best that are queued, within the week's share."""
    every, week_ago = await preferences.every(gateway.db), gateway.now() - 7 * DAY
    asked = sum(each.asked_at > week_ago for each in every if each.asked_at)
    room = max(0, gateway.settings.group(Learning).questions_per_week - asked)
    for preference in [p for p in every if p.state is State.QUEUED and not p.explicit][:room]:
        await _ask(gateway, preference)


async def _ask(gateway: Gateway, preference: Preference) -> None:
    question = await answers.question(gateway, preference)
    known = await guidance.gather(gateway, [preference.project])
    if by := next((each for each in known if _says(each, preference)), None):
        question = replace(
            question, lines=(*question.lines[:2], also_ignored(by), *question.lines[2:])
        )
    async with gateway.db.transaction():
        await preferences.mark_asked(gateway.db, preference.id, gateway.now())
        await gateway.post(question)


async def _not_yet_rules(gateway: Gateway, found: Sequence[Preference]) -> list[Preference]:
    if not found:
        return []
    db = gateway.db
    known = await guidance.gather(gateway, {each.project for each in found})
    linked = {pattern for some in (await patterns.links(db)).values() for pattern in some}
    answered = linked | (await patterns.resolutions(db)).keys()
    return [
        preference
        for preference in found
        if (linked if preference.explicit else answered).isdisjoint(
            await preferences.patterns_of(db, preference.events)
        )
        and all(_is_ignored(gateway, each, preference) for each in known if _says(each, preference))
    ]


def _is_ignored(gateway: Gateway, known: Guidance, preference: Preference) -> bool:
    """The user keeps saying what a file or a skill says already, so a rule may do better."""
    often = preference.sessions >= gateway.settings.group(Learning).thresholds.feedback
    is_later = known.written is None or known.written <= preference.first_seen
    return often and is_later and not (known.key or known.declined or preference.explicit)


def _says(known: Guidance, preference: Preference) -> bool:
    """The agents concerned read it already, or the approver turned it down."""
    here = not known.project or is_in_project(preference.project, known.project)
    if not known.declined and not (
        here and set(preference.agents) <= {*(known.agents or preference.agents)}
    ):
        return False
    meant = words.meaning(preference.rule)
    return any(words.contains(passage, meant) for _, passage in known.passages)
