"""The second job: resolve each signal, or propose what would stop it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.pattern import SIGNAL, Outcome
from approval_bot.core.proposal import Draft, Status
from approval_bot.core.times.schedule import DAY
from approval_bot.features.learning.lessons import coverage, drafting, known, proposing, usefulness
from approval_bot.features.learning.lessons.coverage import Known
from approval_bot.features.learning.lessons.drafting import Finding
from approval_bot.features.learning.lessons.signal import (
    Lesson,
    NothingToLearn,
    NotWritten,
    Signal,
    SkillDraft,
    Writer,
)
from approval_bot.features.learning.names import ROUTE
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.context import Gateway
from approval_bot.store import patterns, proposals


@dataclass
class Harvest:
    gateway: Gateway
    writer: Writer | None = None
    proposed: int = 0
    resolved: int = 0
    _known: list[Known] = field(default_factory=list)
    _room: int = 0

    async def run(self) -> None:
        db, now = self.gateway.db, self.gateway.now()
        settings = self.gateway.settings.group(Learning)
        settled = await patterns.resolutions(db)
        raised = [
            pattern
            for pattern in await patterns.with_verdict(db, SIGNAL)
            if pattern.id not in settled or settled[pattern.id].outcome is not Outcome.DISMISSED
        ]
        raised.sort(key=lambda pattern: pattern.rank, reverse=True)
        signals = [
            await proposing.signal_of(db, p, now - settings.thresholds.window) for p in raised
        ]
        signals = [signal for signal in signals if signal.events]
        if not signals:
            return
        self._known = await known.gather(self.gateway, {p for s in signals for p in s.projects})
        self._room = settings.lessons_per_day - await patterns.proposed_since(db, ROUTE, now - DAY)

        keys = defaultdict(list)
        for key, linked in (await patterns.links(db)).items():
            for pattern in linked:
                keys[pattern].append(key)
        topics: dict[str, list[Signal]] = defaultdict(list)
        for signal in signals:
            if not await self._has_a_proposal(signal, keys[signal.pattern]):
                topics[signal.category or signal.pattern].append(signal)
        for topic in topics.values():
            await self._harvest(topic)

    async def _has_a_proposal(self, signal: Signal, keys: Sequence[str]) -> bool:
        """A pattern gets one proposal. Whatever became of that, it is not made again."""
        for each in self._known:
            if each.key in keys:
                if each.declined:
                    await self._cover(signal, each)
                return True
        for key in keys:
            for proposal in await proposals.by_key(self.gateway.db, key):
                if proposal.status in (Status.REJECTED, Status.UNDONE):
                    why = f"{proposal.kind} {proposal.id} was {proposal.status}"
                    await self._resolve(signal, Outcome.DECLINED, why)
                if proposal.status is not Status.WITHDRAWN:
                    return True
        return False

    async def _harvest(self, topic: Sequence[Signal]) -> None:
        """The signals of one category, or one signal that has none."""
        taught: list[tuple[Signal, Finding]] = []
        for signal in topic:
            if finding := await self._find(signal):
                taught.append((signal, finding))
        if not taught:
            return
        signal, finding = taught[0]
        lesson = finding.lessons[0]
        pairs = [(s, each) for s, found in taught for each in found.lessons]
        several = len({each.action for _, each in pairs}) > 1 or finding.has_steps
        if (signal.category and several) or (drafting.needs_skill(lesson) and not finding.fix):
            pairs = pairs if signal.category else pairs[:1]
            draft = proposing.skill(drafting.draft_skill(pairs, self.gateway.now().date()))
        elif finding.fix and finding.has_steps:
            draft = proposing.capsule(signal, lesson, finding.fix)
        else:
            worked = bool(finding.fix) or signal.type == "positive"
            try:
                draft = proposing.gene(signal, lesson, worked=worked)
            except Refused as refusal:
                await self._resolve(signal, Outcome.NO_FIX, refusal.cause)
                return
        await self._propose(draft, [signal for signal, _ in taught])

    async def _find(self, signal: Signal) -> Finding | None:
        """Its lessons that are new. A signal with none is resolved here."""
        finding = drafting.find_lessons(signal)
        covers = [coverage.cover(signal, each, self._known) for each in finding.lessons or [None]]
        if covers[0] and (all(covers) or not signal.category):
            await self._cover(signal, covers[0])
            return None
        new = tuple(each for each, by in zip(finding.lessons, covers, strict=False) if not by)
        why_not = finding.why_not
        # What a person or an agent wrote down needs no model.
        if self.writer and self._room > 0 and (finding.fix or not new):
            answer = await self.writer(signal, coverage.nearest(signal, self._known))
            if isinstance(answer, SkillDraft) and not usefulness.advises_risk(answer.body):
                await self._propose(proposing.skill(answer), [signal])
                return None
            if isinstance(answer, Lesson) and not usefulness.objection(answer.action):
                if by := coverage.cover(signal, answer, self._known):
                    await self._cover(signal, by)
                    return None
                return Finding((answer,))
            if isinstance(answer, NothingToLearn | NotWritten):
                why_not = f"{why_not}; the model gave none: {answer.why}"
        if not new:
            await self._resolve(signal, Outcome.NO_FIX, why_not)
        return Finding(new, finding.fix) if new else None

    async def _propose(self, draft: Draft, signals: Sequence[Signal]) -> None:
        outcome, why = Outcome.HELD, "its lesson waits its turn, so that few cards come at once"
        if self._room > 0:
            try:
                proposal, is_new = await proposing.submit(self.gateway, draft, signals)
            except Refused as refusal:
                outcome, why = Outcome.DECLINED, refusal.cause
            else:
                self.proposed += is_new
                self._room -= is_new
                self._known[:0] = filter(None, [known.of_proposal(self.gateway, proposal)])
                return
        for signal in signals:
            await self._resolve(signal, outcome, why)

    async def _cover(self, signal: Signal, by: Known) -> None:
        if by.key:
            await patterns.link(self.gateway.db, by.key, signal.pattern)
        if by.declined:
            await self._resolve(signal, Outcome.DECLINED, f"{by.kind} {by.name} was {by.declined}")
        else:
            await self._resolve(signal, Outcome.COVERED, f"covered by {by.kind} {by.name}")

    async def _resolve(self, signal: Signal, outcome: Outcome, why: str) -> None:
        db, now = self.gateway.db, self.gateway.now()
        news = await patterns.resolve(db, signal.pattern, outcome, why, now)
        self.resolved += news and outcome in (Outcome.COVERED, Outcome.DECLINED)
