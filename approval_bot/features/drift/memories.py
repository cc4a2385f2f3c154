"""Memories that record feedback or a preference are put to the approver, in one message a day."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Status
from approval_bot.core.surroundings.memories import Memory, memories_in
from approval_bot.core.surroundings.places import Sort
from approval_bot.features.drift import alarms, notices
from approval_bot.features.drift.views import BeforeAndAfter
from approval_bot.gateway.context import Gateway
from approval_bot.hosts.surroundings import surroundings_of, text_at
from approval_bot.store import bundles, drifts, genes, proposals
from approval_bot.store.drifts import Drift, Remedy

MESSAGES_A_WEEK = 3
"""After so many, even a day's first memory joins the last message."""
_WEEK = timedelta(days=7)
_MOST_DECIDED = 100


async def sort_out(gateway: Gateway, change: BeforeAndAfter) -> tuple[list[Drift], int]:
    """The new memories that need the approver, and the number of plain notes besides."""
    db, drift = gateway.db, change.drift
    if drift.sort not in (Sort.MEMORY, Sort.DIARY):
        return [], 0
    known = {memory.text for memory in memories_in(alarms.text_of(change.before))}
    new = [one for one in memories_in(alarms.text_of(change.after)) if one.text not in known]
    placeholder = surroundings_of(await gateway.target(drift.target)).memory_placeholder
    if not change.before and placeholder in {memory.text for memory in new}:
        return [], 0
    if drift.sort is Sort.DIARY or not new:
        return [], len(new)
    approved, asked = await _just_approved(gateway, drift.target), []
    new = [one for one in dict.fromkeys(new) if " ".join(one.text.split()) not in approved]
    rules = await genes.in_force(db)
    for memory in new:
        against = alarms.contradictions([memory.gist, memory.text], rules, drift.project)
        if memory.is_preference or against:
            text = await bundles.put(db, _as_bundle(memory))
            one = replace(drift, id=new_id(), before=None, after=text, remedy=Remedy.FORGET)
            asked.append(replace(one, alarms=against))
    return asked, len(new) - len(asked)


def _as_bundle(memory: Memory) -> Bundle:
    return Bundle.of([File("memory", memory.text.encode())])


async def _just_approved(gateway: Gateway, target: str) -> str:
    """A memory that came through the gate, as those in Hermes' queue do, is not asked twice."""
    texts = []
    for one in await proposals.latest_decided(gateway.db, gateway.now() - _WEEK, _MOST_DECIDED):
        is_in_force = one.status in (Status.APPROVED, Status.INSTALLED) and target in one.targets
        if is_in_force and not gateway.features.kinds[one.kind].lasting:
            texts.append(alarms.text_of(await bundles.get(gateway.db, one.hash)))
    return " ".join(" ".join(texts).replace("\\n", " ").replace('\\"', '"').split())


async def ask(gateway: Gateway, asked: Sequence[Drift]) -> None:
    if not asked:
        return
    now = gateway.now()
    sent = await drifts.notices_since(gateway.db, now - _WEEK, of_memories=True)
    days = {datetime.fromisoformat(row["at"]).astimezone(now.tzinfo).date() for row in sent}
    notice = sent[-1]["notice"] if now.date() in days or len(sent) >= MESSAGES_A_WEEK else new_id()
    for drift in asked:
        await drifts.add(gateway.db, replace(drift, notice=notice))
    await notices.redraw(gateway, notice)


async def close_those_gone(gateway: Gateway) -> None:
    gone = []
    for drift in await drifts.waiting(gateway.db):
        if drift.is_memory:
            there = {_as_bundle(one).hash for one in memories_in(text_at(drift.path))}
            gone += [] if drift.after in there else [drift]
    await notices.close(gateway, gone, "no longer there")
