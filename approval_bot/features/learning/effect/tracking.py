"""Follow each learned rule after its install: who had it, and whether the mistake came back."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from approval_bot.capture.match import is_shell
from approval_bot.capture.projects import is_in_project
from approval_bot.core.evidence.effect import Measurement, Result
from approval_bot.core.evidence.pattern import Pattern, Sighting
from approval_bot.core.gene import Gene, Health
from approval_bot.core.proposal import BOT, Proposal, Status, Step
from approval_bot.core.target import Target
from approval_bot.core.wording import duration
from approval_bot.features.learning.effect import views
from approval_bot.features.learning.effect.comparison import Before, Effect, measure
from approval_bot.features.learning.patterns.verdicts import occurrences, tally
from approval_bot.features.learning.settings import Learning, kept_since
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.install import room
from approval_bot.gateway.intake import addressing, admission
from approval_bot.gateway.kinds import retirement
from approval_bot.store import (
    effects,
    events,
    genes,
    guard_stops,
    guards,
    history,
    installs,
    last_times,
    patterns,
    proposals,
)
from approval_bot.store.last_times import Occasion
from approval_bot.store.targets import Absence, absences


class Session(NamedTuple):
    id: str
    agent: str
    project: str
    began: datetime
    last: datetime
    tools: frozenset[str]

    def used(self, tools: set[str]) -> bool:
        """Any at all, if none is named. One shell is as good as another host's."""
        if any(map(is_shell, tools)) and any(map(is_shell, self.tools)):
            return True
        return not self.tools.isdisjoint(tools) if tools else bool(self.tools)


@dataclass(frozen=True)
class Tracked:
    proposal: Proposal
    gene: Gene | None
    patterns: Sequence[Pattern]
    installed: datetime
    loaded: bool
    """As far as we know: it fits the boot block, and no host has said that it is missing."""
    agents: tuple[str, ...]
    enforced: bool
    away: Sequence[Absence]
    stopped: int
    """The calls that its guards stopped."""

    def was_away(self, agent: str, at: datetime) -> bool:
        return any(each.covers(agent, at) for each in self.away)

    def reaches(self, agent: str, project: str) -> bool:
        scope = self.proposal.project
        in_project = not scope or not project or _is_in_project(project, scope)
        return in_project and (not self.agents or agent in self.agents)


_is_in_project = lru_cache(maxsize=4096)(is_in_project)


async def track(gateway: Gateway) -> None:
    rules = await _tracked(gateway)
    if not rules:
        return
    window = gateway.settings.group(Learning).thresholds.window
    rows = await events.sessions(gateway.db, min(r.proposal.created_at for r in rules) - window)
    read = datetime.fromisoformat
    sessions = [
        Session(session, agent, project, read(began), read(last), frozenset(json.loads(tools)))
        for session, agent, project, began, last, tools in rows
    ]
    for rule in rules:
        await _measure(gateway, rule, sessions)


async def _tracked(gateway: Gateway) -> list[Tracked]:
    db, now = gateway.db, await room.of(gateway)
    every, targets = now.genes, now.targets
    shown = {gene.id for block in now.blocks_on() for gene in block.included}
    in_force = {gene.key: gene for gene in every if gene.in_force}
    taken_out = {gene.key for gene in every} - in_force.keys()
    standing, stops = await guards.standing(db), await guard_stops.tallies(db)
    connected = await gateway.connected()
    rules = []
    for key, linked in (await patterns.links(db)).items():
        gene = in_force.get(key)
        proposal = await gateway.proposal(gene.id) if gene else await _standing(gateway, key)
        if proposal is None or key in taken_out:
            continue
        done = [each for each in await installs.of(db, proposal.id) if each.step is Step.DONE]
        if times := [each.done_at for each in done if each.done_at]:
            loaded = any(each.loaded is not False for each in done) and (
                not gene or gene.id in shown
            )
            enforced = not connected.isdisjoint(now.guarded.get(proposal.id, ()))
            spells = await absences(db, proposal.targets)
            # A skill stays with a host that is disconnected. Rules and guards leave it.
            away = spells if gene or any(one.id == proposal.id for one in standing) else []
            stopped = sum(stops[one.id].stopped for one in standing if one.rule == proposal.id)
            agents = _ever_read_by(proposal, targets, spells)
            found = await patterns.several(db, linked)
            # Times are kept to the second: that of the install counts as after it.
            installed = max(min(times) - timedelta(seconds=1), proposal.created_at)
            rules.append(
                Tracked(
                    proposal,
                    gene,
                    found,
                    installed,
                    loaded or enforced,
                    agents,
                    enforced,
                    away,
                    stopped,
                )
            )
    return rules


def _ever_read_by(
    proposal: Proposal, targets: Sequence[Target], spells: Sequence[Absence]
) -> tuple[str, ...]:
    """Empty for anybody. Past sessions count the same while their host is disconnected."""
    lists = [each.agents or ("",) for each in targets if each.name in proposal.targets]
    agents = {each.agent for each in spells}.union(*lists)
    return () if "" in agents else tuple(agents)


async def _standing(gateway: Gateway, key: str) -> Proposal | None:
    for proposal in await proposals.by_key(gateway.db, key):
        if proposal.status is Status.INSTALLED:
            kind = gateway.features.kinds[proposal.kind]
            return proposal if kind.lasting and await kind.in_effect(gateway, proposal) else None
    return None


async def _measure(gateway: Gateway, rule: Tracked, sessions: Sequence[Session]) -> None:
    db, now, limits = gateway.db, gateway.now(), gateway.settings.group(Learning).thresholds
    ids, type_ = [pattern.id for pattern in rule.patterns], rule.patterns[0].type
    every = sorted(seen for some in (await events.sightings(db, ids)).values() for seen in some)
    outside = {each.id for each in sessions if not rule.reaches(each.agent, each.project)}
    seen = [s for s in every if s.session not in outside and rule.reaches(s.agent, "")]
    if rule.gene and seen:
        since = [s for s in seen if s.at > rule.proposal.created_at]
        count = rule.proposal.provenance.occurrences + len([*occurrences(since, limits.burst)])
        await genes.set_seen(db, rule.gene.id, count, max(seen[-1].at, rule.gene.last_seen))
    if type_ == "positive":
        return

    tools = await events.tools_of(db, ids) - {""} if type_ == "error" else set()
    users = [each for each in sessions if each.used(tools)]
    had_it = await _sessions_with(gateway, rule, sessions) - outside
    unnamed = [s for s in seen if not s.session and rule.loaded and s.at > rule.installed]
    unnamed = [s for s in unnamed if not rule.was_away(s.agent, s.at)]
    later = sorted([*unnamed, *(s for s in seen if s.session in had_it)])
    before = await _before(gateway, rule, [s for s in every if s.session not in had_it], users)
    with_it = [each for each in users if each.id in had_it]
    effect = measure(
        type_, before, later, {each.id for each in with_it}, rule.installed, limits, now
    )
    effect = replace(effect, stopped=rule.stopped)
    await _record(gateway, rule, effect, _avoided(effect, with_it, later, now))


async def _sessions_with(gateway: Gateway, rule: Tracked, sessions: Sequence[Session]) -> set[str]:
    """One that began before the install did not have the rule, however late it failed."""
    stretches = await patterns.exposures(gateway.db, rule.proposal.id, rule.loaded, gateway.now())
    ends = [until for until, _ in stretches[:-1]]
    return {
        each.id
        for each in sessions
        if each.began > rule.installed and stretches[bisect_left(ends, each.began)][1]
        if not rule.was_away(each.agent, each.began)
    }


async def _before(
    gateway: Gateway, rule: Tracked, every: Sequence[Sighting], users: Sequence[Session]
) -> Before:
    """What the card counted: the mistakes up to its day, whoever has the rule now."""
    limits, asked = gateway.settings.group(Learning).thresholds, rule.proposal.created_at
    start, kept = asked - limits.window, await effects.get(gateway.db, rule.proposal.id)
    if kept and start < kept_since(gateway.settings, gateway.now()):
        return Before(kept.before, kept.seen_before, kept.before.sessions > 0)
    ever = [seen for seen in every if seen.at <= asked]
    cited = [seen for seen in ever if seen.at > start]
    # The card of a rule that was taught, or that replaced another, looked further back.
    if tally(cited, limits.burst).count < rule.proposal.provenance.occurrences:
        cited = ever
    # A rule may have been written before its mistake was first seen, and approved after.
    cited = cited or [seen for seen in every if seen.at <= rule.installed]
    failed = {seen.session for seen in cited}
    alike = {(each.agent, each.project) for each in users if each.id in failed}
    chances = {
        each.id
        for each in users
        if start < each.last
        and each.began <= asked
        and ((each.agent, each.project) in alike or rule.reaches(each.agent, each.project))
    }
    return Before.of(cited, chances, limits)


def _avoided(
    effect: Effect, with_it: Sequence[Session], later: Sequence[Sighting], now: datetime
) -> int:
    """How many more of this week's sessions would have failed at the old rate. Luck earns none."""
    if effect.result not in (Result.WORKS, Result.HELPS):
        return 0
    week = {each.id for each in with_it if each.began > now - timedelta(days=7)}
    return max(0, int(effect.before.rate * len(week)) - len(week & {s.session for s in later}))


async def _record(gateway: Gateway, rule: Tracked, effect: Effect, avoided: int) -> None:
    db, now = gateway.db, gateway.now()
    failing = effect.result is Result.NOT_WORKING
    found = Measurement(
        effect.result,
        str(effect),
        effect.before,
        effect.after,
        effect.seen_before,
        effect.recurrences.count,
    )
    async with db.transaction():
        was = await effects.get(db, rule.proposal.id)
        await effects.save(db, rule.proposal.id, found)
        await effects.set_avoided(db, rule.proposal.id, avoided, now)
        # The approver may have taken the gene out since it was read.
        if rule.gene and (gene := await genes.get(db, rule.gene.id)) and gene.in_force:
            await genes.set_status(db, gene.id, Health.STALE if failing else Health.ACTIVE, now)
        if failing and not (was and was.result is Result.NOT_WORKING):
            await history.record(db, now, rule.proposal.id, "escalated", BOT, str(effect))
            await last_times.unmark(db, Occasion.LEFT_ALONE, rule.proposal.id)
            since = rule.installed.astimezone(now.tzinfo)
            is_short = gateway.features.kinds[rule.proposal.kind].is_short
            can_enforce = bool(rule.gene) and not rule.enforced
            await gateway.post(
                views.not_working(
                    rule.proposal, effect, since, is_short=is_short, can_enforce=can_enforce
                )
            )


async def retire_quiet(gateway: Gateway) -> None:
    """Propose to retire the genes whose failure has long been quiet, a few a day."""
    settings, now = gateway.settings.group(Learning), gateway.now()
    room = settings.lessons_per_day
    for gene in await genes.every(gateway.db):
        quiet = now - max(gene.promoted_at, gene.last_seen)
        if room < 1 or not gene.in_force or quiet < timedelta(days=settings.retire_after_days):
            continue
        reason = (
            f"What it guards against has not been seen for {duration(quiet)}. "
            "That may be because it works: reject this to keep it."
        )
        draft = await addressing.still_connected(gateway, retirement.of_gene(gene, reason))
        if await proposals.by_key(gateway.db, draft.key):
            continue
        proposal, _ = await admission.submit(gateway, draft)
        room -= 1
        if settings.retire_automatically:
            await decide.approve(gateway, proposal.id, BOT)
