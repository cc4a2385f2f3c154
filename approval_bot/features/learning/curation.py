"""What the approver can do about genes and about patterns that have no lesson."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.effect import Measurement
from approval_bot.core.evidence.pattern import HABIT, Outcome, Pattern
from approval_bot.core.evidence.preference import State
from approval_bot.core.gene import LEFT_OUT, Gene, Health, is_rewording
from approval_bot.core.proposal import Actor, Installed, Proposal
from approval_bot.features.learning import views
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import authoring, terminal_decisions
from approval_bot.gateway.install import room
from approval_bot.store import effects, genes, history, patterns, preferences

ACTIONS = {
    "resolve": Health.RESOLVED,
    "wont-fix": Health.WONT_FIX,
    "disable": Health.DISABLED,
    "delete": Health.DELETED,
    "enable": Health.ACTIVE,
}


async def listed(gateway: Gateway, wanted: str = "") -> list[dict[str, Any]]:
    """Genes in Feedback Learning's schema, with their effect: those that need a look first.

    `wanted` is a status, a type, an event source, an agent or any words of the rule.
    """
    db, wanted = gateway.db, wanted.strip().casefold()
    measured, links = await effects.every(db), await patterns.links(db)
    linked = await patterns.several(db, [each for some in links.values() for each in some])
    sources, found = {pattern.id: pattern.source for pattern in linked}, []
    connected = await gateway.connected()
    for gene in reversed((await room.of(gateway)).marked()):
        labels = [gene.id, gene.type, *gene.agents, *map(sources.get, links.get(gene.key, ()))]
        if gene.type == "error":
            labels.append("exec_fail")
        text = f"{gene.rule.text} {gene.origin} {gene.project}".casefold()
        if wanted in (*Health, LEFT_OUT):
            shown = wanted == (LEFT_OUT if gene.left_out else gene.status)
        else:
            labelled = wanted in (str(label).casefold() for label in labels)
            shown = gene.status is not Health.DELETED and (labelled or wanted in text)
        if shown:
            is_read = not connected.isdisjoint(gene.targets)
            more = {"effect": _effect(gene, measured, links), "connected": is_read}
            found.append(gene.as_json() | more)
    return sorted(found, key=lambda g: (g["status"] != Health.STALE, not g["active"]))


def _effect(
    gene: Gene, measured: Mapping[str, Measurement], links: Mapping[str, object]
) -> dict[str, Any] | None:
    if found := measured.get(gene.id):
        return asdict(found) | {"result": found.result.value}
    if gene.key in links and gene.type != "positive":
        return {"result": "too early", "text": "too early: not measured yet"}
    return None


async def find(gateway: Gateway, gene_id: str) -> Gene:
    wanted = gene_id.strip().casefold()
    for gene in await genes.every(gateway.db):
        if wanted and wanted in (gene.id, gene.imported_id.casefold()):
            return gene
    raise Refused(f"No rule has the id {gene_id[:40]!r}.", "List the rules to see their ids.")


async def set_status(gateway: Gateway, gene_id: str, status: Health, actor: Actor) -> Gene:
    """Any status but active takes it out of the boot block, and it is not learned again."""
    terminal_decisions.refuse_if_off(gateway, actor)
    db, now = gateway.db, gateway.now()
    async with db.transaction():
        gene = replace(await find(gateway, gene_id), status=status)
        if await genes.set_status(db, gene.id, status, now):
            await history.record(db, now, gene.id, f"marked {status}", actor)
            await terminal_decisions.announce(gateway, actor, views.gene_changed(gene, actor))
    return gene


async def reword(gateway: Gateway, gene_id: str, text: str, actor: Actor) -> Proposal:
    """Propose a new wording for an installed gene. Once approved, it takes the old one's place."""
    refuse_if_no_rule(text)
    gene = await find(gateway, gene_id)
    item = Installed("gene", gene.rule.text, gene.id, gene.targets, locked=False)
    return await authoring.revise(gateway, item, text, actor)


async def questions(gateway: Gateway) -> list[Pattern]:
    """The best habits with no known fix not yet asked about, within the week's share."""
    db = gateway.db
    resolutions = await patterns.resolutions(db)
    week_ago = gateway.now() - timedelta(days=7)
    asked = sum(each.asked_at > week_ago for each in resolutions.values() if each.asked_at)
    room = max(0, gateway.settings.group(Learning).questions_per_week - asked)
    open_ = [
        r.pattern
        for r in resolutions.values()
        if r.outcome is Outcome.NO_FIX and not (r.asked_at or r.is_contradicted)
    ]
    found = [
        p for p in await patterns.several(db, open_) if p.verdict == HABIT and p.type != "positive"
    ]
    return sorted(found, key=lambda pattern: pattern.rank, reverse=True)[:room]


async def teach(gateway: Gateway, pattern_id: str, text: str, actor: Actor) -> Proposal:
    """Make a gene of the approver's answer. It gets a card, which shows its exact words."""
    from approval_bot.features.learning.lessons import drafting, proposing
    from approval_bot.features.learning.preferences import answers

    refuse_if_no_rule(text)
    if preference := await preferences.get(gateway.db, pattern_id):
        return await answers.propose(gateway, preference, text)
    pattern = await find_pattern(gateway, pattern_id)
    habit = await proposing.habit_of(gateway.db, pattern, datetime.fromtimestamp(0, UTC))
    if not habit.events:
        raise Refused("Its events are no longer kept.", "Propose your sentence as a new rule.")
    habit = replace(habit, count=pattern.total.count, sessions=pattern.total.sessions)
    draft = proposing.gene(habit, drafting.from_answer(habit, text.strip(), actor))
    return (await proposing.submit(gateway, replace(draft, by_approver=True), [habit])).proposal


async def dismiss(gateway: Gateway, pattern_id: str, actor: Actor) -> Pattern:
    from approval_bot.features.learning.preferences import answers

    terminal_decisions.refuse_if_off(gateway, actor)
    db, now = gateway.db, gateway.now()
    async with db.transaction():
        if preference := await preferences.get(db, pattern_id):
            is_news = await answers.refuse(gateway, preference)
            pattern = replace(preference, state=State.DISMISSED).as_pattern()
        else:
            pattern, why = await find_pattern(gateway, pattern_id), "dismissed for good"
            is_news = await patterns.resolve(db, pattern.id, Outcome.DISMISSED, why, now)
        if is_news:
            await history.record(db, now, None, "dismissed a pattern", actor, pattern.title)
            await terminal_decisions.announce(gateway, actor, views.dismissed(pattern))
    return pattern


async def find_pattern(gateway: Gateway, pattern_id: str) -> Pattern:
    for pattern in await patterns.several(gateway.db, [pattern_id.strip().lower()]):
        return pattern
    raise Refused(f"No pattern has the id {pattern_id[:40]!r}.", "See `approval-bot patterns`.")


def refuse_if_no_rule(text: str) -> None:
    """A question or an "ok" only answers the message."""
    from approval_bot.core.talk.remarks import Remark, read

    if read(text) in (Remark.SMALL_TALK, Remark.QUESTION) and not is_rewording(text):
        raise Refused("Nothing was changed.", "Reply with what the agent should do, as a sentence.")
