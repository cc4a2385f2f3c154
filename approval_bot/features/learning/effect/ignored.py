"""Escalate a skill or an instruction that covers a mistake which goes on all the same."""

from approval_bot.core.evidence.pattern import Tally
from approval_bot.core.times.schedule import DAY
from approval_bot.features.learning.effect import views
from approval_bot.features.learning.lessons import drafting
from approval_bot.features.learning.lessons.coverage import Guidance
from approval_bot.features.learning.lessons.habit import Habit
from approval_bot.features.learning.patterns.verdicts import tally
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.context import Gateway
from approval_bot.store import events, held_words, last_times, proposals
from approval_bot.store.last_times import Occasion


async def escalate(gateway: Gateway, habit: Habit, by: Guidance) -> bool:
    """Whether it is being ignored. The approver is told once, and of only a few a week."""
    db, now, settings = gateway.db, gateway.now(), gateway.settings.group(Learning)
    # What came through the gate is followed by its effect.
    if by.key or habit.type == "positive":
        return False
    seen = await _despite(gateway, habit, by)
    if not settings.thresholds.met(habit.type, seen):
        return False
    async with db.transaction():
        told = await last_times.count_since(db, Occasion.IGNORED, now - 7 * DAY)
        if told < settings.questions_per_week and not await last_times.get(
            db, Occasion.IGNORED, habit.pattern
        ):
            await last_times.mark(db, Occasion.IGNORED, now, habit.pattern)
            lessons = drafting.find_lessons(habit).lessons
            lesson = lessons[0].action if lessons else ""
            held = await held_words.hold(db, lesson, now)
            await gateway.post(views.ignored(habit, by, seen, lesson, held))
    return True


async def _despite(gateway: Gateway, habit: Habit, by: Guidance) -> Tally:
    """A skill is not blamed for what came before it. An instruction's age cannot be known."""
    limits = gateway.settings.group(Learning).thresholds
    versions = await proposals.by_key(gateway.db, f"{by.kind}:{by.name}")
    starts = (gateway.now() - limits.window, by.written, *(each.decided_at for each in versions))
    since = max(filter(None, starts))
    every = (await events.sightings(gateway.db, [habit.pattern]))[habit.pattern]
    return tally([seen for seen in every if seen.at >= since], limits.burst)
