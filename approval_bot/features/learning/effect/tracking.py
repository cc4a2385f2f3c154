"""Follow each learned rule after its install: who had it, and whether the mistake came back."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from approval_bot.core.evidence.effect import Measurement, Result
from approval_bot.core.evidence.pattern import Pattern
from approval_bot.core.gene import Gene, Health
from approval_bot.core.proposal import BOT, Proposal, Status, Step
from approval_bot.core.target import readers
from approval_bot.core.wording import duration
from approval_bot.features.learning import views
from approval_bot.features.learning.effect.comparison import Effect, measure
from approval_bot.features.learning.lessons.coverage import is_within
from approval_bot.features.learning.patterns.verdicts import occurrences
from approval_bot.features.learning.settings import Learning, kept_since
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.install import gene_files
from approval_bot.gateway.intake import addressing, admission
from approval_bot.gateway.kinds import retirement
from approval_bot.store import effects, events, genes, history, installs, patterns, proposals


class Session(NamedTuple):
    id: str
    agent: str
    project: str
    began: datetime
    last: datetime
    tools: frozenset[str]


@dataclass(frozen=True)
class Tracked:
    proposal: Proposal
    gene: Gene | None
    patterns: Sequence[Pattern]
    installed: datetime
    loaded: bool
    """As far as we know: it fits the boot block, and no host has said that it is missing."""
    agents: tuple[str, ...]

    def reaches(self, agent: str, project: str) -> bool:
        scope = self.proposal.project
        in_project = not scope or not project or is_within(project, scope)
        return in_project and (not self.agents or agent in self.agents)


async def track(gateway: Gateway) -> None:
    rules = await _tracked(gateway)
    if not rules:
        return
    window = gateway.settings.group(Learning).thresholds.window
    rows = await events.sessions(gateway.db, min(rule.installed for rule in rules) - window)
    read = datetime.fromisoformat
    sessions = [
        Session(session, agent, project, read(began), read(last), frozenset(json.loads(tools)))
        for session, agent, project, began, last, tools in rows
    ]
    for rule in rules:
        effect = await _measure(gateway, rule, sessions)
        if rule.patterns[0].type != "positive":
            await _record(gateway, rule, effect)


async def _tracked(gateway: Gateway) -> list[Tracked]:
    db, targets = gateway.db, await gateway.targets()
    blocks = [await gene_files.block_of(gateway, target) for target in targets]
    shown = {gene.id for block in blocks for gene in block.included}
    every = await genes.every(db)
    in_force = {gene.key: gene for gene in every if gene.in_force}
    taken_out = {gene.key for gene in every} - in_force.keys()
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
            agents = readers(proposal.targets, targets)
            found = await patterns.several(db, linked)
            # Times are kept to the second: that of the install counts as after it.
            installed = max(min(times) - timedelta(seconds=1), proposal.created_at)
            rules.append(Tracked(proposal, gene, found, installed, loaded, agents))
    return rules


async def _standing(gateway: Gateway, key: str) -> Proposal | None:
    for proposal in await proposals.by_key(gateway.db, key):
        if proposal.status is Status.INSTALLED:
            kind = gateway.features.kinds[proposal.kind]
            return proposal if kind.lasting and await kind.in_effect(gateway, proposal) else None
    return None


async def _measure(gateway: Gateway, rule: Tracked, sessions: Sequence[Session]) -> Effect:
    db, now, limits = gateway.db, gateway.now(), gateway.settings.group(Learning).thresholds
    ids, type_ = [pattern.id for pattern in rule.patterns], rule.patterns[0].type
    tools = await events.tools_of(db, ids) - {""} if type_ == "error" else set()
    stretches = await patterns.exposures(db, rule.proposal.id, rule.loaded, now)
    ends, earliest = [until for until, _ in stretches[:-1]], rule.installed - limits.window
    users, had_it, outside = set(), {}, set()
    for session, agent, project, began, last, used in sessions:
        if not rule.reaches(agent, project):
            outside.add(session)
            continue
        if began > rule.installed:
            had_it[session] = stretches[bisect_left(ends, began)][1]
        if last > earliest and (not used.isdisjoint(tools) if tools else used):
            users.add(session)

    every = sorted(seen for some in (await events.sightings(db, ids)).values() for seen in some)
    seen = [s for s in every if s.session not in outside and rule.reaches(s.agent, "")]
    if rule.gene and seen:
        since = [s for s in seen if s.at > rule.proposal.created_at]
        count = rule.proposal.provenance.occurrences + len([*occurrences(since, limits.burst)])
        await genes.set_seen(db, rule.gene.id, count, max(seen[-1].at, rule.gene.last_seen))
    seen = [s for s in seen if s.session or rule.loaded or s.at <= rule.installed]

    baseline, kept = None, await effects.get(db, rule.proposal.id)
    if kept and rule.installed - limits.window < kept_since(gateway.settings, now):
        baseline = kept.before, kept.seen_before
    return measure(type_, seen, users, had_it, rule.installed, limits, now, baseline)


async def _record(gateway: Gateway, rule: Tracked, effect: Effect) -> None:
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
        # The approver may have taken the gene out since it was read.
        if rule.gene and (gene := await genes.get(db, rule.gene.id)) and gene.in_force:
            await genes.set_status(db, gene.id, Health.STALE if failing else Health.ACTIVE, now)
        if failing and not (was and was.result is Result.NOT_WORKING):
            await history.record(db, now, rule.proposal.id, "escalated", BOT, str(effect))
            await gateway.post(views.not_working(rule.proposal, rule.gene, str(effect)))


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
