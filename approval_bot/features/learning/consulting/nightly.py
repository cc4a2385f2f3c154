"""One request to each model that may be asked, within the budgets. Its opinions are stored."""

from collections.abc import Iterator, Sequence

from approval_bot.core.errors import Refused
from approval_bot.core.times.schedule import DAY
from approval_bot.core.trouble import Area
from approval_bot.features.learning.consulting import advisers, consent, reply
from approval_bot.features.learning.consulting.advisers import Adviser
from approval_bot.features.learning.consulting.request import Request
from approval_bot.features.learning.consulting.topics import Agenda, Topic
from approval_bot.features.learning.consulting.written import fault_of
from approval_bot.features.learning.names import ROUTE
from approval_bot.features.learning.preferences import asking
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.context import Gateway
from approval_bot.llm.errors import BadReply
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_calls, opinions, patterns
from approval_bot.store.opinions import Opinion

_TROUBLE = "lessons from a model"
_PREFERENCES_SHARE = 0.2


async def consult(gateway: Gateway) -> None:
    settings = gateway.settings.usable(ModelSettings)
    problems = []
    if settings and settings.max_model_calls_per_day and await _has_room_for_cards(gateway):
        found = await advisers.available(gateway, settings)
        if found:
            await asking.queue(gateway)
        # With more models than calls a day, they take turns at being first.
        first = gateway.now().toordinal() % (len(found) or 1)
        for adviser in found[first:] + found[:first]:
            try:
                await _consult(gateway, adviser, settings)
            except Refused as refusal:
                problems.append(f"The model ({adviser.name}) gave no lessons. {refusal.cause}")
    await gateway.troubles.record(Area.OTHER, _TROUBLE, " ".join(problems))


async def _has_room_for_cards(gateway: Gateway) -> bool:
    proposed = await patterns.proposed_since(gateway.db, ROUTE, gateway.now() - DAY)
    return proposed < gateway.settings.group(Learning).lessons_per_day


async def _consult(gateway: Gateway, adviser: Adviser, settings: ModelSettings) -> None:
    agenda, request = Agenda(gateway, adviser), Request(settings)
    await request.fill(agenda.preferences(), _PREFERENCES_SHARE)
    await request.fill(agenda.failures())
    if agenda.withheld_words:
        await consent.ask_once(gateway, settings)
    if not (payer := await _charge(gateway, request.topics, settings.max_model_calls_per_day)):
        return
    try:
        text = await adviser.ask(gateway, request.prompt, reply.SCHEMA)
    except Refused as refusal:
        if not isinstance(refusal, BadReply):
            await model_calls.release(gateway.db, payer)
        raise
    given = list(_opinions(text, request.topics, adviser.name, settings.max_lesson_chars))
    if not given:
        raise BadReply("Its reply was cut off, or is not in the form that was asked for.")
    await opinions.save(gateway.db, given)


async def _charge(gateway: Gateway, topics: Sequence[Topic], most_a_day: int) -> str:
    """Take one call from the day and from an agent session, and give that. Empty if none can."""
    db, today = gateway.db, gateway.now().astimezone(gateway.settings.zone).date()
    async with db.transaction():
        if await model_calls.lessons_on(db, today) < most_a_day:
            for session in (each for topic in topics for each in topic.sessions):
                if await model_calls.charge(db, today, session):
                    return session
    return ""


def _opinions(text: str, topics: Sequence[Topic], model: str, limit: int) -> Iterator[Opinion]:
    lessons, is_whole = list(reply.lessons_in(text)), reply.is_whole(text)
    for number, topic in enumerate(topics, 1):
        seen = (topic.subject, topic.clues, len(topic.sessions), model)
        its = [lesson for lesson in lessons if number in lesson.about]
        faults = [fault_of(lesson, topic.habit, limit) for lesson in its]
        if "" in faults:
            lesson = its[faults.index("")]
            if not (topic.habit and topic.habit.category):
                lesson = lesson.model_copy(update={"skill": None})
            yield Opinion(*seen, lesson=lesson.model_dump_json(exclude_unset=True))
        elif faults or is_whole:
            yield Opinion(*seen, why_not=next(iter(faults), ""))
