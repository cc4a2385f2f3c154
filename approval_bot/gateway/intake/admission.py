"""A draft becomes a proposal, or turns out to be one that we have."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import NamedTuple

from approval_bot.core import naming, target
from approval_bot.core.bundle import Bundle, is_large
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Actor, Draft, LookAlike, Proposal, Status, Step
from approval_bot.core.review.warnings import Finding, scan
from approval_bot.core.times.schedule import DAY
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import addressing
from approval_bot.gateway.kinds.base import Kind, Repeat
from approval_bot.gateway.runtime import children
from approval_bot.store import bundles, cards, former_keys, history, installs, proposals


class Submitted(NamedTuple):
    proposal: Proposal
    is_new: bool


@dataclass(frozen=True)
class Examined:
    """A proposal that is ready to be stored."""

    draft: Draft
    proposal: Proposal
    bases: dict[str, Bundle | None]


async def submit(
    gateway: Gateway,
    draft: Draft,
    proposal_id: str = "",
    record: Callable[[Proposal], Awaitable[None]] | None = None,
) -> Submitted:
    """Take a draft, or refuse it. It is slow, so only a chat command calls it in a transaction.

    What `record` writes about the proposal commits with it.
    """
    db = gateway.db
    kind = gateway.features.kinds[draft.kind]
    draft = await asyncio.to_thread(kind.prepare, draft)
    draft = replace(draft, key=await former_keys.in_use(db, draft.key))
    await kind.check_allowed(gateway, draft)
    agents = (draft.agent, *draft.other_agents)
    usual = kind.usual_targets(draft, await gateway.targets())
    draft = await addressing.addressed(gateway, replace(draft, targets=draft.targets or usual))
    # A transaction keeps others out by itself, and whoever holds the lock may be waiting for it.
    async with nullcontext() if db.in_transaction else gateway.lock("intake"):
        twin = await _twin(gateway, draft)
        examined = twin or await examine(gateway, draft, proposal_id)
        async with db.transaction():
            proposal = (
                await admit(gateway, examined) if isinstance(examined, Examined) else examined
            )
            await proposals.add_proposers(db, proposal.id, agents)
            if proposal_id:
                await proposals.note_letter(db, proposal_id, gateway.now(), proposal.id)
            if record:
                await record(proposal)
    return Submitted(proposal, twin is None)


async def _twin(gateway: Gateway, draft: Draft) -> Proposal | None:
    """The earlier proposal that this one merely repeats."""
    if not (earlier := await proposals.by_key(gateway.db, draft.key)):
        return None
    kind = gateway.features.kinds[draft.kind]
    essence, repeat = await asyncio.to_thread(kind.essence, draft.bundle), kind.repeat(draft)
    for other in [other for other in earlier if set(draft.targets) <= set(other.targets)]:
        alike = other.essence == essence
        if alike and repeat is Repeat.BYTES and other.status in (Status.REJECTED, Status.UNDONE):
            alike = await _is_laid_out_alike(gateway, draft, other)
        # A rewording answers for its original while it stands, except to the approver.
        stands = not draft.is_approvers and other.status not in (Status.REJECTED, Status.UNDONE)
        same = draft.bundle.hash in (other.hash, *(other.reworded_from if stands else ()))
        same = same or (alike and repeat is not Repeat.BYTES)
        match other.status:
            case Status.PENDING | Status.APPROVED if same:
                return other
            case Status.INSTALLED if same:
                if await kind.in_effect(gateway, other):
                    return other
            # A nightly job rewrites its text without having read why it was turned down.
            case Status.REJECTED | Status.UNDONE if (
                draft.bundle.hash == other.hash
                if draft.is_approvers
                else same or alike or (repeat is Repeat.NIGHTLY and other is earlier[0])
            ):
                return other
    return None


async def _is_laid_out_alike(gateway: Gateway, draft: Draft, other: Proposal) -> bool:
    """Indentation, or a space or a capital in code, may be the very thing that was mended."""
    if draft.bundle.hash == other.hash:
        return True
    pair = (draft.bundle, await bundles.get(gateway.db, other.hash))
    return len({await asyncio.to_thread(naming.layout, bundle) for bundle in pair}) == 1


async def examine(
    gateway: Gateway, draft: Draft, proposal_id: str = "", scanned: Proposal | None = None
) -> Examined:
    """The slow half of intake, which decides nothing: what it replaces, warnings, look-alikes.

    `scanned` is a proposal of the same bytes that replaced nothing, whose findings still hold.
    """
    kind = gateway.features.kinds[draft.kind]
    on = [await gateway.target(name) for name in draft.targets]
    try:
        bases = {each.name: await kind.current(gateway, draft, each) for each in on}
    except OSError as error:
        raise Refused(
            f"What it would replace cannot be read. {explain(error)}", "Check the permissions."
        ) from None
    earlier = [
        (bases[t.name], await kind.approved(gateway, draft, t)) for t in on if kind.is_diffed
    ]
    versions = dict.fromkeys(earlier or [(None, None)])
    scans = [
        scanned.warnings
        if scanned and not any(each)
        else await _scan(gateway, kind.prose(draft.bundle), *each)
        for each in versions
    ]
    essence = scanned.essence if scanned else await asyncio.to_thread(kind.essence, draft.bundle)
    proposal = Proposal(
        id=proposal_id or naming.new_id(),
        kind=draft.kind,
        name=draft.name,
        key=draft.key,
        summary=draft.summary,
        hash=draft.bundle.hash,
        essence=essence,
        agent=draft.agent,
        account=draft.account,
        route=draft.route,
        reason=draft.reason,
        project=draft.project,
        targets=draft.targets,
        evidence=draft.evidence,
        subject=draft.subject,
        provenance=draft.provenance,
        reworded_from=draft.reworded_from,
        by_approver=draft.by_approver,
        by_default=draft.by_default,
        warnings=tuple(dict.fromkeys(finding for found in scans for finding in found)),
        look_alikes=await _look_alikes(gateway, kind, draft, on) if kind.lasting else (),
        created_at=gateway.now(),
    )
    for bundle in filter(None, (draft.bundle, *bases.values())):
        if is_large(bundle):
            await bundles.put_ahead(gateway.db, bundle)
    return Examined(draft, proposal, bases)


async def _scan(gateway: Gateway, bundle: Bundle, *earlier: Bundle | None) -> Sequence[Finding]:
    """A large one may also come from a host's queue or a rewording, or be what is replaced."""
    if is_large(bundle, *earlier) and not gateway.is_in_child:
        return await children.call(scan, bundle, *earlier)
    return await asyncio.to_thread(scan, bundle, *earlier)


async def _look_alikes(
    gateway: Gateway, kind: Kind, draft: Draft, on: list[target.Target]
) -> tuple[LookAlike, ...]:
    from approval_bot.core.review import similarity  # Loaded late, to keep the idle bot small.

    undecided = (Status.PENDING, Status.APPROVED, Status.REJECTED)
    rows = await proposals.to_compare(gateway.db, draft.kind, undecided, draft.key)
    known = [similarity.Known(*row) for row in rows]
    for peer in await kind.peers(gateway, draft, on):
        known.append(similarity.Known(peer.name, peer.text, "installed", peer.id))
    found = await asyncio.to_thread(similarity.look_alikes, draft.name, draft.summary, known)
    return tuple(LookAlike(f.known.name, f.known.state, f.known.ref, f.opposite) for f in found)


async def admit(gateway: Gateway, examined: Examined) -> Proposal:
    """Store it, in the caller's transaction. It supersedes its older revisions."""
    db, now, new = gateway.db, gateway.now(), examined.proposal
    older = [
        other
        for other in await proposals.by_key(db, new.key)
        if other.status is Status.PENDING and set(other.targets) <= set(new.targets)
    ]
    if older:
        new = replace(
            new,
            replaces=older[0].id,
            created_at=min(other.created_at for other in older),
            snoozed_until=older[0].snoozed_until,
        )
    held_until = now + DAY if examined.draft.hold else cards.AT_ONCE
    card_due = max(new.snoozed_until or held_until, held_until)
    await bundles.put(db, examined.draft.bundle)
    await proposals.add(db, new, card_due)
    for name, base in examined.bases.items():
        await installs.put(db, new.id, name, Step.PLANNED, await bundles.keep(db, base))
    proposer = Actor(new.agent or new.account, new.route, new.account)
    await history.record(db, now, new.id, "proposed", proposer, new.reason)
    for other in older:
        await proposals.move(db, other, Status.SUPERSEDED, replaced_by=new.id)
        await proposals.add_proposers(db, new.id, await proposals.proposers(db, other.id))
        await history.record(db, now, other.id, "superseded", proposer, f"by {new.id}")
    return new


async def redraft(gateway: Gateway, proposal: Proposal) -> Draft:
    """The draft that would make this proposal again."""
    return Draft(
        proposal.kind,
        await bundles.get(gateway.db, proposal.hash),
        name=proposal.name,
        key=proposal.key,
        summary=proposal.summary,
        agent=proposal.agent,
        reason=proposal.reason,
        targets=proposal.targets,
        project=proposal.project,
        route=proposal.route,
        account=proposal.account,
        evidence=proposal.evidence,
        subject=proposal.subject,
        provenance=proposal.provenance,
        reworded_from=proposal.reworded_from,
        by_approver=proposal.by_approver,
        by_default=proposal.by_default,
    )


def reworded(gateway: Gateway, draft: Draft, text: str) -> Draft:
    """The same draft in the approver's words."""
    kind = gateway.features.kinds[draft.kind]
    if kind.rewording is None:
        raise Refused("This cannot be reworded.", "Reject it with a reason instead.")
    old = kind.prepare(draft)
    new = kind.prepare(replace(draft, bundle=kind.rewording(draft.bundle, text)))
    if new.bundle == old.bundle:
        raise Refused("That is its wording already.")
    if new.key != old.key:
        raise Refused("Its name cannot be changed here.", "Reject it, and ask for another name.")
    wordings = (*draft.reworded_from, draft.bundle.hash)
    return replace(new, key=draft.key or new.key, reworded_from=wordings)


async def withdraw(gateway: Gateway, proposal: Proposal, actor: Actor, reason: str) -> bool:
    """Close a pending proposal that its source has settled or changed."""
    db, now = gateway.db, gateway.now()
    async with db.transaction():
        if moved := await proposals.move(db, proposal, Status.WITHDRAWN, (actor, now, reason)):
            await history.record(db, now, proposal.id, "withdrawn", actor, reason)
    return moved
