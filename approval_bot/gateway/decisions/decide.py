"""The approver's decisions. Each takes effect once, however often it is asked for."""

from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto
from typing import NamedTuple

from approval_bot.core.errors import Refused
from approval_bot.core.proposal import TERMINAL, Actor, Proposal, Status, Step
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import redirecting, terminal_decisions
from approval_bot.gateway.install import moved_places
from approval_bot.gateway.intake import admission
from approval_bot.store import history, installs, outbox, proposals, replacements

MAX_REASON = 1000
MAX_SNOOZE_DAYS = 90


class Result(Enum):
    DONE = auto()
    ALREADY = auto()
    """It was no longer open to this decision."""
    WARNED = auto()
    """It has warnings, so the same person must confirm."""


class Decision(NamedTuple):
    result: Result
    proposal: Proposal


async def approve(
    gateway: Gateway, proposal_id: str, actor: Actor, *, confirming: bool = False
) -> Decision:
    db = gateway.db
    async with db.transaction():
        proposal = await _open(gateway, proposal_id, actor)
        if proposal.status is not Status.PENDING:
            return Decision(Result.ALREADY, proposal)
        await gateway.features.kinds[proposal.kind].check_allowed(gateway, proposal)
        await moved_places.before_approving(gateway, proposal)
        if proposal.warnings and not (
            confirming and await history.has_seen_warnings(db, proposal.id, actor)
        ):
            await history.record(db, gateway.now(), proposal.id, "warned", actor)
            return Decision(Result.WARNED, proposal)
        await installs.advance(db, proposal.id, [Step.PLANNED], Step.WAITING)
        return await _decide(gateway, proposal, Status.APPROVED, actor)


async def reject(gateway: Gateway, proposal_id: str, actor: Actor, reason: str = "") -> Decision:
    """A reason given for what is rejected already is added to it."""
    db, reason = gateway.db, reason.strip()[:MAX_REASON]
    async with db.transaction():
        proposal = await _open(gateway, proposal_id, actor)
        if proposal.status is Status.PENDING:
            return await _decide(gateway, proposal, Status.REJECTED, actor, reason)
        explains = proposal.status is Status.REJECTED and reason
        if explains and await proposals.set_reason(db, proposal.id, reason):
            await history.record(db, gateway.now(), proposal.id, "gave a reason", actor, reason)
            return Decision(Result.DONE, replace(proposal, decision_reason=reason))
        return Decision(Result.ALREADY, proposal)


async def undo(gateway: Gateway, proposal_id: str, actor: Actor) -> Decision:
    """Take back an approval, and bring back what it replaced; or take back a rejection."""
    db = gateway.db
    proposal = await _open(gateway, proposal_id, actor)
    if proposal.status is Status.REJECTED:
        return await reopen(gateway, proposal.id, actor)
    kind = gateway.features.kinds[proposal.kind]
    connected = {target.name: target for target in await gateway.targets()}
    for install in await installs.of(db, proposal.id):
        if install.step is Step.DONE and install.target in connected:
            await kind.check_undo(gateway, proposal, connected[install.target], install)
    async with db.transaction():
        proposal = await gateway.proposal(proposal.id)
        if proposal.status not in (Status.APPROVED, Status.INSTALLED):
            return Decision(Result.ALREADY, proposal)
        # One that is still waiting may be in place already, if a crash came before its record.
        await installs.advance(db, proposal.id, [Step.WAITING, Step.DONE], Step.UNDOING)
        for retirement in await replacements.of(db, proposal.id):
            await proposals.touch(db, (await undo(gateway, retirement, actor)).proposal.subject)
        for displaced, target in await replacements.take_displaced(db, proposal.id):
            await redirecting.give(gateway, displaced, target, actor)
        return await _decide(gateway, proposal, Status.UNDONE, actor)


async def reopen(gateway: Gateway, proposal_id: str, actor: Actor) -> Decision:
    db = gateway.db
    async with db.transaction():
        proposal = await _open(gateway, proposal_id, actor)
        rewordings = await rewordings_of(gateway, proposal)
        if proposal.status not in (Status.REJECTED, Status.UNDONE) and not rewordings:
            return Decision(Result.ALREADY, proposal)
        if any(install.step is Step.UNDOING for install in await installs.of(db, proposal.id)):
            raise Refused("Its undo has not finished.", "Try again once it has.")
        for other in rewordings:
            if other.status is Status.PENDING:
                await proposals.move(db, other, Status.SUPERSEDED, replaced_by=proposal.id)
                await history.record(db, gateway.now(), other.id, "superseded", actor, proposal.id)
        for other in await proposals.by_key(db, proposal.key):
            if other.status is Status.PENDING and set(other.targets) & set(proposal.targets):
                raise Refused(f"Another revision, {other.id}, is waiting.", "Decide that first.")
        await proposals.move(db, proposal, Status.PENDING)
        await installs.advance(db, proposal.id, [Step.UNDONE], Step.PLANNED)
        await history.record(db, gateway.now(), proposal.id, "reopened", actor)
        if actor.route == TERMINAL or not await outbox.has_card(db, proposal.id):
            await outbox.post_card(db, proposal.id, gateway.now(), silent=True)
        return Decision(Result.DONE, await gateway.proposal(proposal.id))


async def rewordings_of(gateway: Gateway, original: Proposal) -> list[Proposal]:
    """What the approver made of one that they reworded. While there is any, it can be reopened."""
    if original.status is not Status.SUPERSEDED or original.decided_at:
        return []
    return [
        other
        for other in await proposals.by_key(gateway.db, original.key)
        if original.hash in other.reworded_from
    ]


async def snooze(gateway: Gateway, proposal_id: str, actor: Actor, days: int) -> Decision:
    """Its card comes again then. It stays in every list and digest meanwhile."""
    if not 1 <= days <= MAX_SNOOZE_DAYS:
        raise Refused(f"A snooze lasts from 1 to {MAX_SNOOZE_DAYS} days.")
    db, until = gateway.db, gateway.now() + timedelta(days=days)
    async with db.transaction():
        proposal = await _open(gateway, proposal_id, actor)
        if proposal.status is not Status.PENDING:
            return Decision(Result.ALREADY, proposal)
        await proposals.snooze(db, proposal.id, until)
        await history.record(db, gateway.now(), proposal.id, "snoozed", actor, f"{until:%Y-%m-%d}")
        return Decision(Result.DONE, replace(proposal, snoozed_until=until))


async def reword(gateway: Gateway, proposal_id: str, actor: Actor, text: str) -> Decision:
    """Make a new revision of a pending proposal, which then needs its own approval."""
    old = await _open(gateway, proposal_id, actor)
    if gateway.features.kinds[old.kind].rewording and old.status is not Status.PENDING:
        return Decision(Result.ALREADY, old)
    draft = admission.reworded(gateway, await admission.redraft(gateway, old), text)
    examined = await admission.examine(gateway, draft)
    async with gateway.db.transaction():
        if (old := await gateway.proposal(old.id)).status is not Status.PENDING:
            return Decision(Result.ALREADY, old)
        new = await admission.admit(gateway, examined)
        await history.record(gateway.db, gateway.now(), new.id, "reworded", actor, f"from {old.id}")
    return Decision(Result.DONE, new)


async def _open(gateway: Gateway, proposal_id: str, actor: Actor) -> Proposal:
    terminal_decisions.refuse_if_off(gateway, actor)
    return await gateway.proposal(proposal_id)


async def _decide(
    gateway: Gateway, proposal: Proposal, status: Status, actor: Actor, reason: str = ""
) -> Decision:
    now = gateway.now()
    await proposals.move(gateway.db, proposal, status, (actor, now, reason))
    await history.record(gateway.db, now, proposal.id, status.value, actor, reason)
    decided = replace(
        proposal,
        status=status,
        decided_at=now,
        decided_by=actor.name,
        decided_via=actor.route,
        decision_reason=reason,
    )
    await terminal_decisions.announce(gateway, actor, decided)
    return Decision(Result.DONE, decided)
