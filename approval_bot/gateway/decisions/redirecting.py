"""Change who gets a proposal, before it is approved or after."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from approval_bot.core import target
from approval_bot.core.bundle import is_large
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Actor, Proposal, Status, Step
from approval_bot.core.target import Audience
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import terminal_decisions
from approval_bot.gateway.intake import addressing, admission
from approval_bot.gateway.intake.admission import Examined
from approval_bot.store import audiences, bundles, history, installs, outbox, proposals


@dataclass(frozen=True)
class _Move:
    """What a change of audience needs of slow work, which is done before the transaction."""

    basis: object
    """It holds only while `_basis` gives the same."""
    proposal_id: str
    audience: Audience
    examined: Examined | None = None
    """On every target if it waits, and else on the new ones."""
    offer: Examined | None = None
    """Of an approved one, for the targets where it needs another review."""


async def is_open(gateway: Gateway, proposal: Proposal) -> bool:
    kind = gateway.features.kinds[proposal.kind]
    if not kind.lasting or proposal.status in (Status.PENDING, Status.APPROVED):
        return kind.lasting
    return proposal.status is Status.INSTALLED and await kind.in_effect(gateway, proposal)


async def has_moved_unseen(gateway: Gateway, proposal: Proposal, actor: Actor) -> bool:
    """Whether someone else has changed who gets it, and a card may still name the earlier ones."""
    db = gateway.db
    return (
        proposal.status is Status.PENDING
        and await history.last_to_redirect(db, proposal.id) not in (None, actor.id)
        and await outbox.has_outdated_card(db, proposal.id)
    )


async def redirect(
    gateway: Gateway, proposal_id: str, audience: Audience, actor: Actor
) -> Proposal | None:
    """Gives a proposal whose card must be seen, if the change shows something new to review."""
    terminal_decisions.refuse_if_off(gateway, actor)
    return await _carry_out(gateway, await _plan(gateway, proposal_id, audience), actor)


async def _plan(gateway: Gateway, proposal_id: str, audience: Audience) -> _Move:
    old = await gateway.proposal(proposal_id)
    if not await is_open(gateway, old):
        raise Refused("That is no longer waiting or installed, so nothing was changed.")
    if not (names := addressing.connected(await gateway.targets(), audience.targets)):
        raise Refused("At least one agent must get it.", "Reject it or undo it instead.")
    move = _Move(await _basis(gateway, old), old.id, audience)
    new = replace(old, targets=names, project=audience.project)
    if audience == old.audience:
        return move
    if old.status is Status.PENDING:
        return replace(move, examined=await _examine(gateway, new, names))
    had = {install.target for install in await installs.of(gateway.db, old.id)}
    if not (fresh := [name for name in names if name not in had]):
        return move
    added = await _examine(gateway, new, fresh)
    replacing = [name for name, base in added.bases.items() if base and base.hash != old.hash]
    if replacing == fresh or not set(added.proposal.warnings) <= set(old.warnings):
        return replace(move, examined=added, offer=added)
    offer = await _examine(gateway, new, replacing) if replacing else None
    return replace(move, examined=added, offer=offer)


async def _basis(gateway: Gateway, proposal: Proposal) -> object:
    """An install that finishes changes none of this."""
    status = Status.APPROVED if proposal.status is Status.INSTALLED else proposal.status
    had = {install.target for install in await installs.of(gateway.db, proposal.id)}
    return status, proposal.edition, had, [each.name for each in await gateway.targets()]


async def _carry_out(gateway: Gateway, move: _Move, actor: Actor) -> Proposal | None:
    db, audience = gateway.db, move.audience
    async with db.transaction():
        old = await gateway.proposal(move.proposal_id)
        if await _basis(gateway, old) != move.basis:
            raise Refused("It changed meanwhile, so I left it as it is.", "Try again.")
        if audience == old.audience:
            return None
        names = addressing.connected(await gateway.targets(), audience.targets)
        new = replace(old, targets=names, project=audience.project)
        if old.status is Status.PENDING and move.examined:
            new, to_review = await _move_waiting(gateway, new, move.examined)
        else:
            new = await _move_approved(gateway, old, new, move)
            to_review = await _offer(gateway, move.offer) if move.offer else None
        if new.audience != old.audience:
            await proposals.redirect(db, new)
            await audiences.redirect(db, old.key, old.audience, new.audience)
            where = ", ".join(new.targets) + (f", in {new.project}" if new.project else "")
            await history.record(db, gateway.now(), old.id, history.REDIRECTED, actor, where)
        return to_review


async def give(gateway: Gateway, proposal_id: str, target_name: str, actor: Actor) -> bool:
    """Add one target to those of something approved, if both are still there."""
    proposal = await gateway.proposal(proposal_id)
    is_possible = (
        proposal.status is not Status.PENDING
        and target_name not in proposal.targets
        and bool(addressing.connected(await gateway.targets(), [target_name]))
        and await is_open(gateway, proposal)
    )
    if is_possible:
        wider = Audience(proposal.audience.targets | {target_name}, proposal.project)
        await redirect(gateway, proposal.id, wider, actor)
    return is_possible


async def _move_waiting(
    gateway: Gateway, new: Proposal, examined: Examined
) -> tuple[Proposal, Proposal | None]:
    db = gateway.db
    before = await installs.of(db, new.id)
    for install in before:
        await installs.put(db, new.id, install.target, Step.DROPPED, None)
    bases = {name: await bundles.keep(db, base) for name, base in examined.bases.items()}
    for name, base in bases.items():
        await installs.put(db, new.id, name, Step.PLANNED, base)
    # A feature may have added warnings of its own since intake.
    warnings = tuple(dict.fromkeys((*new.warnings, *examined.proposal.warnings)))
    new = replace(new, warnings=warnings, look_alikes=examined.proposal.look_alikes)
    # An edit of a card cannot attach the file with the new diff.
    shows_another_diff = bool(set(bases.values()) - {install.base for install in before} - {None})
    return new, new if shows_another_diff else None


async def _move_approved(gateway: Gateway, old: Proposal, new: Proposal, move: _Move) -> Proposal:
    db, kind = gateway.db, gateway.features.kinds[new.kind]
    await kind.check_allowed(gateway, old)
    had = {install.target: install for install in await installs.of(db, new.id)}
    unseen = move.offer.proposal.targets if move.offer else ()
    if not (kept := tuple(name for name in new.targets if name not in unseen)):
        return old
    places = {each.name: each for each in await gateway.targets()}
    for name, install in had.items():
        if name not in kept:
            if install.step is Step.DONE and name in places:
                await kind.check_undo(gateway, old, places[name], install)
            await installs.put(db, new.id, name, Step.UNDOING, install.base)
        elif install.step is Step.UNDOING or new.project != old.project:
            await installs.put(db, new.id, name, Step.WAITING, install.base)
    for name, base in move.examined.bases.items() if move.examined else ():
        if name in kept:
            await installs.put(db, new.id, name, Step.WAITING, await bundles.keep(db, base))
    return replace(new, targets=kept)


async def _offer(gateway: Gateway, offer: Examined) -> Proposal:
    for other in await proposals.by_key(gateway.db, offer.proposal.key):
        if other.status is Status.PENDING and set(offer.proposal.targets) & set(other.targets):
            return other
    return await admission.admit(gateway, offer)


async def _examine(gateway: Gateway, proposal: Proposal, names: Collection[str]) -> Examined:
    draft = await admission.redraft(gateway, proposal)
    # The approver waits for the answer, so a large one is not scanned again without need.
    is_new = not any(install.base for install in await installs.of(gateway.db, proposal.id))
    scanned = proposal if is_new and is_large(draft.bundle) else None
    return await admission.examine(gateway, replace(draft, targets=tuple(names)), scanned=scanned)


async def within(gateway: Gateway, proposal: Proposal, project: str) -> Audience:
    """Its audience once it is only for this project, or with none, for everywhere."""
    every = await gateway.targets()
    now = [each for each in every if each.name in proposal.targets]
    its_own = target.choose(every, (), (), project)
    if project and not gateway.features.kinds[proposal.kind].heeds_project:
        return Audience(frozenset(each.name for each in its_own), project)
    agents = [agent for each in now for agent in each.agents]
    names = {each.name for each in now if each.project in ("", project)}
    if len(names) < len(now):
        general = [each for each in every if not each.project]
        names |= {each.name for each in its_own or target.choose(general, (), agents, "")}
    return Audience(frozenset(names or await addressing.default_for(gateway, "")), project)


async def projects(gateway: Gateway, proposal: Proposal) -> list[str]:
    """Those that it could be kept to, the likeliest first."""
    with_targets = [each.project for each in await gateway.targets()]
    if not gateway.features.kinds[proposal.kind].heeds_project:
        return [*filter(None, dict.fromkeys(with_targets))]
    earlier = [each.project for each in await audiences.redirection(gateway.db, proposal.key) or ()]
    recent = await audiences.recent_projects(gateway.db)
    return [*filter(None, dict.fromkeys((proposal.project, *earlier, *with_targets, *recent)))]


async def moved_by_default(
    gateway: Gateway, like: Proposal, proposer: str
) -> list[tuple[Proposal, tuple[str, ...]]]:
    """Those that wait and that `set_default` would move, each with where it would go."""
    every, before = await gateway.targets(), await audiences.defaults(gateway.db)
    after = before | {proposer: frozenset(like.targets)}
    return [
        (each, names)
        for each in await proposals.with_status(gateway.db, Status.PENDING)
        if each.by_default
        and gateway.features.kinds[each.kind].lasting
        and each.targets == addressing.default_among(every, before, each.proposer)
        and each.targets != (names := addressing.default_among(every, after, each.proposer))
    ]


async def set_default(gateway: Gateway, like: Proposal, proposer: str, actor: Actor) -> int:
    """Send what names no place where this one goes. Gives how many that wait were moved too."""
    terminal_decisions.refuse_if_off(gateway, actor)
    db = gateway.db
    moves = [
        await _plan(gateway, each.id, Audience(frozenset(names), each.project))
        for each, names in await moved_by_default(gateway, like, proposer)
    ]
    async with db.transaction():
        await audiences.set_default(db, proposer, like.targets)
        said = f"{', '.join(like.targets)} for {proposer or 'all'}"
        await history.record(db, gateway.now(), None, "set the default", actor, said)
        for move in moves:
            if await _carry_out(gateway, move, actor):
                await outbox.post_card(db, move.proposal_id, gateway.now(), silent=True)
    return len(moves)
