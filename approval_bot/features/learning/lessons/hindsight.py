"""Hold a lesson from the catalogue against the calls that worked, in every agent session.

They may show that it is wrong or out of date, or hold the remedy that its failures lacked.
"""

from collections.abc import Iterable

from approval_bot.capture.match import Match, literal
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.pattern import LAPSED, MOSTLY_WORKS, Resolution
from approval_bot.core.guard import Backtest
from approval_bot.features.learning.catalogue import consensus
from approval_bot.features.learning.catalogue.case import Case
from approval_bot.features.learning.catalogue.recovery import Recovery
from approval_bot.features.learning.lessons import proposing, remedies
from approval_bot.features.learning.lessons.habit import Habit, Lesson
from approval_bot.gateway.context import Gateway

CALLS_TO_LAPSE = 3


class Contradicted(Exception):
    """The calls that the lesson says cannot work have worked. The argument says how."""


async def revised(gateway: Gateway, habit: Habit, lesson: Lesson) -> Lesson:
    if not (case := habit.case):
        return lesson
    lacks_a_way = lesson.is_last_resort and case.kind.teaches_a_way
    claims_absence = lesson.is_last_resort and case.kind.absent
    if not (lacks_a_way or claims_absence or case.kind.can_lapse):
        return lesson

    # The rule may be for the whole machine, but another project's way may not work in this one.
    scope = proposing.project_for([habit], lesson, await gateway.targets())
    asked = (lesson.match, scope), (_mentions(case), case.typical[0].project)
    stopped, mentions = await _backtests(gateway, *asked)
    if claims_absence and stopped.wrongly_stopped > stopped.caught:
        raise Contradicted(MOSTLY_WORKS)
    uses = [each for each in map(case.as_recovery, mentions.last_worked) if case.is_done_by(each)]
    doubted = map(case.as_recovery, stopped.last_worked) if lesson.match else uses
    if case.kind.can_lapse and _has_lapsed(habit, case, doubted):
        raise Contradicted(LAPSED)
    usual = consensus.usual(case, uses) if lacks_a_way else {}
    return (usual and remedies.remedy(case, usual)) or lesson


def still_stands(habit: Habit, earlier: Resolution | None) -> bool:
    """Only a new failure can overturn a contradiction, so the history need not be read again."""
    return bool(earlier and earlier.is_contradicted and earlier.at > habit.events[0].at)


def _mentions(case: Case) -> Match | None:
    return Match(f"*{' '.join(map(literal, case.subject.split()))}*") if case.subject else None


async def _backtests(gateway: Gateway, *wanted: tuple[Match | None, str]) -> list[Backtest]:
    """One pass over the history answers them all. What cannot be tried has found nothing."""
    asked = [(match, project) for match, project in wanted if match]
    try:
        found = iter(await gateway.features.backtest(gateway, asked) if asked else ())
    except Refused:
        found = iter(())
    return [next(found, Backtest()) if match else Backtest() for match, _ in wanted]


def _has_lapsed(habit: Habit, case: Case, successes: Iterable[Recovery]) -> bool:
    since = (each for each in successes if each.event.at > habit.events[0].at)
    return sum(each.is_unaided(case.subject) for each in since) >= CALLS_TO_LAPSE
