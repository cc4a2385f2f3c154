"""The second job: resolve each habit, or propose what would stop it."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from approval_bot.capture.projects import is_in_project
from approval_bot.core.errors import Refused
from approval_bot.core.evidence.pattern import HABIT, Outcome
from approval_bot.core.proposal import Draft, Status
from approval_bot.core.times.schedule import DAY
from approval_bot.features.learning.consulting import written
from approval_bot.features.learning.effect import ignored
from approval_bot.features.learning.lessons import (
    coverage,
    drafting,
    guidance,
    hindsight,
    proposing,
)
from approval_bot.features.learning.lessons.coverage import Guidance
from approval_bot.features.learning.lessons.drafting import Teaching
from approval_bot.features.learning.lessons.habit import Habit, Lesson, SkillDraft
from approval_bot.features.learning.names import ROUTE
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.context import Gateway
from approval_bot.store import opinions, patterns, proposals
from approval_bot.store.opinions import Opinion

log = logging.getLogger(__name__)


@dataclass
class Harvest:
    gateway: Gateway
    proposed: int = 0
    resolved: int = 0
    _known: list[Guidance] = field(default_factory=list)
    _opinions: dict[str, Opinion] = field(default_factory=dict)
    _room: int = 0

    async def run(self) -> None:
        db, now = self.gateway.db, self.gateway.now()
        settings = self.gateway.settings.group(Learning)
        settled = await patterns.resolutions(db)
        self._opinions = await opinions.every(db)
        taught = [subject for subject, opinion in self._opinions.items() if opinion.lesson]
        below = [each for each in await patterns.several(db, taught) if each.verdict != HABIT]
        raised = [
            pattern
            for pattern in (*await patterns.with_verdict(db, HABIT), *below)
            if pattern.id not in settled or settled[pattern.id].outcome is not Outcome.DISMISSED
        ]
        habits = [await proposing.habit_of(db, p, now - settings.thresholds.window) for p in raised]
        due = (
            h for h in habits if h.events and not hindsight.still_stands(h, settled.get(h.pattern))
        )
        habits = sorted(due, key=lambda h: h.cost, reverse=True)
        room = settings.lessons_per_day - await patterns.proposed_since(db, ROUTE, now - DAY)
        await self.teach(habits, room)

    async def teach(self, habits: Sequence[Habit], room: int) -> None:
        """Take them in this order, and make at most `room` proposals."""
        if not habits:
            return
        db, self._room = self.gateway.db, room
        self._known = await guidance.gather(self.gateway, {p for s in habits for p in s.projects})

        keys = defaultdict(list)
        for key, linked in (await patterns.links(db)).items():
            for pattern in linked:
                keys[pattern].append(key)
        topics: dict[str, list[Habit]] = defaultdict(list)
        for habit in habits:
            if not await self._has_a_proposal(habit, keys[habit.pattern]):
                topics[self._topic_of(habit)].append(habit)
        for topic in topics.values():
            try:
                await self._harvest(topic)
            except (LookupError, ValueError, TypeError, AttributeError):
                # Odd evidence costs its own lesson, and not the whole night's.
                log.exception("No lesson could be made of pattern %s", topic[0].pattern)
                await self._resolve(topic[0], Outcome.NO_FIX, "its lesson could not be written")

    def _topic_of(self, habit: Habit) -> str:
        """Patterns for which a model wrote one lesson share a card."""
        opinion = self._opinions.get(habit.pattern)
        return habit.category or (opinion and opinion.lesson) or habit.pattern

    async def _has_a_proposal(self, habit: Habit, keys: Sequence[str]) -> bool:
        """A pattern gets one proposal. Whatever became of that, it is not made again."""
        if await self._has_outgrown_its_rules(habit, keys):
            return False
        for each in self._known:
            if each.key in keys:
                if each.declined:
                    await self._cover(habit, each)
                return True
        for key in keys:
            for proposal in await proposals.by_key(self.gateway.db, key):
                if proposal.status in (Status.REJECTED, Status.UNDONE):
                    why = f"{proposal.kind} {proposal.id} was {proposal.status}"
                    await self._resolve(habit, Outcome.DECLINED, why)
                if proposal.status is not Status.WITHDRAWN:
                    return True
        return False

    async def _has_outgrown_its_rules(self, habit: Habit, keys: Sequence[str]) -> bool:
        """They were approved for some projects, and the mistake has since been made in another."""
        every = [one for key in keys for one in await proposals.by_key(self.gateway.db, key)]
        made = [one for one in every if one.status not in (Status.WITHDRAWN, Status.SUPERSEDED)]
        is_declined = any(each.declined for each in self._known if each.key in keys)
        # One with an edition holds where the approver chose.
        is_settled = any(
            p.status is not Status.INSTALLED or p.edition or not p.project for p in made
        )
        if not made or is_declined or is_settled:
            return False
        return not all(
            any(is_in_project(folder, one.project) for one in made) for folder in habit.projects
        )

    async def _harvest(self, topic: Sequence[Habit]) -> None:
        """The habits of one category or of one written lesson, or else one habit."""
        taught: list[tuple[Habit, Teaching]] = []
        for habit in topic:
            if teaching := await self._find(habit):
                taught.append((habit, teaching))
        if not taught:
            return
        habit, teaching = taught[0]
        lesson = teaching.lessons[0]
        pairs = [(s, each) for s, found in taught for each in found.lessons]
        several = len({each.action for _, each in pairs}) > 1 or teaching.has_steps
        if (habit.category and several) or (drafting.needs_skill(lesson) and teaching.is_written):
            pairs = pairs if habit.category else pairs[:1]
            draft = proposing.skill(drafting.draft_skill(pairs, self.gateway.now().date()))
        elif teaching.fix and teaching.has_steps:
            draft = proposing.capsule(habit, lesson, teaching.fix)
        else:
            try:
                draft = proposing.gene(habit, lesson)
            except Refused as refusal:
                await self._resolve(habit, Outcome.NO_FIX, refusal.cause)
                return
        await self._propose(draft, [habit for habit, _ in taught], lesson)

    async def _find(self, habit: Habit) -> Teaching | None:
        """Its lessons that are new. A habit with none is resolved here."""
        teaching = drafting.find_lessons(habit)
        covers = [coverage.cover(habit, each, self._known) for each in teaching.lessons or [None]]
        if covers[0] and (all(covers) or not habit.category):
            await self._cover(habit, covers[0])
            return None
        new = tuple(each for each, by in zip(teaching.lessons, covers, strict=False) if not by)
        why_not = teaching.why_not
        opinion = self._opinions.get(habit.pattern)
        is_closed = teaching.is_settled and not teaching.lessons
        if opinion and not is_closed and (answer := written.lesson_of(opinion, habit)):
            return await self._take(habit, answer)
        if opinion:
            why_not = f"{why_not}; the model gave none: {opinion.why_not or 'nothing to learn'}"
        if not new:
            outcome = Outcome.HOST_EXPLAINS if teaching.host_explains else Outcome.NO_FIX
            await self._resolve(habit, outcome, why_not)
            return None
        if teaching.is_settled and self._room > 0:
            return await self._in_hindsight(habit, new[0])
        return replace(teaching, lessons=new)

    async def _in_hindsight(self, habit: Habit, lesson: Lesson) -> Teaching | None:
        try:
            return await self._take(habit, await hindsight.revised(self.gateway, habit, lesson))
        except hindsight.Contradicted as how:
            await self._resolve(habit, Outcome.NO_FIX, str(how))
            return None

    async def _take(self, habit: Habit, answer: Lesson | SkillDraft) -> Teaching | None:
        """What a model wrote, or the history revised."""
        if isinstance(answer, SkillDraft):
            await self._propose(proposing.skill(answer), [habit])
        elif by := coverage.cover(habit, answer, self._known):
            await self._cover(habit, by)
        else:
            return Teaching((answer,), is_settled=True)
        return None

    async def _propose(
        self, draft: Draft, habits: Sequence[Habit], lesson: Lesson | None = None
    ) -> None:
        outcome, why = Outcome.HELD, "its lesson waits its turn, so that few cards come at once"
        if self._room > 0:
            try:
                proposal, is_new = await proposing.submit(self.gateway, draft, habits, lesson)
            except Refused as refusal:
                outcome, why = Outcome.DECLINED, refusal.cause
            else:
                self.proposed += is_new
                self._room -= is_new
                said = guidance.of_proposal(self.gateway, proposal, await self.gateway.targets())
                self._known[:0] = filter(None, [said])
                return
        for habit in habits:
            await self._resolve(habit, outcome, why)

    async def _cover(self, habit: Habit, by: Guidance) -> None:
        if by.key:
            await patterns.link(self.gateway.db, by.key, habit.pattern)
        if by.declined:
            await self._resolve(habit, Outcome.DECLINED, f"{by.kind} {by.name} was {by.declined}")
        else:
            but = ", which is being ignored" * await ignored.escalate(self.gateway, habit, by)
            await self._resolve(habit, Outcome.COVERED, f"covered by {by.kind} {by.name}{but}")

    async def _resolve(self, habit: Habit, outcome: Outcome, why: str) -> None:
        db, now = self.gateway.db, self.gateway.now()
        news = await patterns.resolve(db, habit.pattern, outcome, why, now)
        self.resolved += news and outcome in (Outcome.COVERED, Outcome.DECLINED)
