"""Change who gets a proposal, before it is approved or after."""

from collections.abc import Collection
from dataclasses import replace

from approval_bot.core import target
from approval_bot.core.bundle import Bundle, is_large
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Actor, Proposal, Status, Step
from approval_bot.core.target import Audience
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions import terminal_decisions
from approval_bot.gateway.intake import addressing, admission
from approval_bot.gateway.intake.admission import Examined
from approval_bot.store import audiences, bundles, history, installs, outbox, proposals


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
    db = gateway.db
    async with db.transaction():
        old = await gateway.proposal(proposal_id)
        if not await is_open(gateway, old):
            raise Refused("That is no longer waiting or installed, so nothing was changed.")
        if not (names := addressing.connected(await gateway.targets(), audience.targets)):
            raise Refused("At least one agent must get it.", "Reject it or undo it instead.")
        if audience == old.audience:
            return None
        move = _move_waiting if old.status is Status.PENDING else _move_approved
        new, to_review = await move(gateway, replace(old, targets=names, project=audience.project))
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


async def _move_waiting(gateway: Gateway, new: Proposal) -> tuple[Proposal, Proposal | None]:
    db = gateway.db
    examined = await _examine(gateway, new, new.targets)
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


async def _move_approved(gateway: Gateway, new: Proposal) -> tuple[Proposal, Proposal | None]:
    db, old = gateway.db, await gateway.proposal(new.id)
    kind = gateway.features.kinds[new.kind]
    await kind.check_allowed(gateway, old)
    had = {install.target: install for install in await installs.of(db, new.id)}
    fresh = [name for name in new.targets if name not in had]
    bases, unseen = await _on_new_targets(gateway, new, fresh) if fresh else ({}, [])
    if not (kept := tuple(name for name in new.targets if name not in unseen)):
        return old, await _offer(gateway, new, unseen)
    places = {each.name: each for each in await gateway.targets()}
    for name, install in had.items():
        if name not in kept:
            if install.step is Step.DONE and name in places:
                await kind.check_undo(gateway, old, places[name], install)
            await installs.put(db, new.id, name, Step.UNDOING, install.base)
        elif install.step is Step.UNDOING or new.project != old.project:
            await installs.put(db, new.id, name, Step.WAITING, install.base)
    for name in set(kept) - set(had):
        base = await bundles.keep(db, bases[name])
        await installs.put(db, new.id, name, Step.WAITING, base)
    return replace(new, targets=kept), await _offer(gateway, new, unseen) if unseen else None


async def _on_new_targets(
    gateway: Gateway, approved: Proposal, names: list[str]
) -> tuple[dict[str, Bundle | None], list[str]]:
    """What it would replace on each, and those where that or a new warning needs a review."""
    added = await _examine(gateway, approved, names)
    warns = not set(added.proposal.warnings) <= set(approved.warnings)
    replacing = [name for name, base in added.bases.items() if base and base.hash != approved.hash]
    return added.bases, names if warns else replacing


async def _offer(gateway: Gateway, proposal: Proposal, names: list[str]) -> Proposal:
    for other in await proposals.by_key(gateway.db, proposal.key):
        if other.status is Status.PENDING and set(names) & set(other.targets):
            return other
    return await admission.admit(gateway, await _examine(gateway, proposal, names))


async def _examine(gateway: Gateway, proposal: Proposal, names: Collection[str]) -> Examined:
    draft = await admission.redraft(gateway, proposal)
    # Every tap waits for this transaction, so a large one is not scanned again without need.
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


async def set_default(gateway: Gateway, like: Proposal, proposer: str, actor: Actor) -> int:
    """Send what names no place where this one goes. Gives how many that wait were moved too."""
    terminal_decisions.refuse_if_off(gateway, actor)
    db = gateway.db
    async with db.transaction():
        waiting = [
            each
            for each in await proposals.with_status(db, Status.PENDING)
            if each.by_default
            and gateway.features.kinds[each.kind].lasting
            and each.targets == await addressing.default_for(gateway, each.proposer)
        ]
        await audiences.set_default(db, proposer, like.targets)
        said = f"{', '.join(like.targets)} for {proposer or 'all'}"
        await history.record(db, gateway.now(), None, "set the default", actor, said)
        moved = 0
        for each in waiting:
            names = await addressing.default_for(gateway, each.proposer)
            if names != each.targets:
                audience = Audience(frozenset(names), each.project)
                if await redirect(gateway, each.id, audience, actor):
                    await outbox.post_card(db, each.id, gateway.now(), silent=True)
                moved += 1
        return moved
