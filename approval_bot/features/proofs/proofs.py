"""What must load on each target, and recording what its host said."""

from collections.abc import Sequence

from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal, Status
from approval_bot.core.target import Target
from approval_bot.core.visit import BARE
from approval_bot.features.proofs import views
from approval_bot.features.proofs.orders import Proved
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import route_health
from approval_bot.gateway.features import Edition
from approval_bot.gateway.kinds.base import LiveInstall
from approval_bot.gateway.views.text import clip
from approval_bot.store import guard_stops, installs
from approval_bot.text.scrub import well_formed

_OVER_BUDGET = "It is left out, since the agent has no room for more rules."


async def live_installs(gateway: Gateway, target: Target) -> list[LiveInstall]:
    """With those of any target that has no host and shares this one's directory or boot file."""
    return [
        one
        for owner in await gateway.targets()
        if owner == target or (target.host and not owner.host)
        for kind in gateway.features.kinds.values()
        for one in await kind.must_load(gateway, owner, target)
    ]


async def mark_left_out(gateway: Gateway, every: Sequence[LiveInstall]) -> None:
    for one in every:
        if one.left_out and one.placed.note != _OVER_BUDGET:
            where = (one.placed.proposal, one.placed.target)
            await installs.set_loaded(gateway.db, *where, False, _OVER_BUDGET)


async def record(gateway: Gateway, target: Target, proved: Sequence[Proved]) -> None:
    """A proof counts only for the install that it was asked about."""
    by_install = {(one.proposal, one.since): one.proof for one in proved}
    for one in await live_installs(gateway, target) if proved else ():
        placed = one.placed
        proof = by_install.get((placed.proposal, placed.since))
        # Failing to ask again takes nothing away from what the host once showed.
        if proof is None or one.left_out or (proof.loaded is None and placed.loaded):
            continue
        note = well_formed(clip(proof.note, 600))
        if (proof.loaded, note) != (placed.loaded, placed.note):
            await installs.set_loaded(
                gateway.db, placed.proposal, placed.target, proof.loaded, note
            )


async def section(gateway: Gateway, edition: Edition) -> Message | None:
    """Rules that do not fit the boot block have their own line in the digest."""
    missing = [
        one.placed
        for target in await gateway.hosted_targets()
        for one in await live_installs(gateway, target)
        if one.placed.loaded is False and not one.left_out
    ]
    return views.not_loaded(missing) if missing else None


async def card_extra(gateway: Gateway, proposal: Proposal) -> Message | None:
    kind = gateway.features.kinds[proposal.kind]
    if proposal.status is not Status.INSTALLED or not kind.lasting:
        return None
    notes = [(one.target, one.load_note) for one in await installs.of(gateway.db, proposal.id)]
    if bare := [(target, note) for target, note in notes if note.startswith(BARE)]:
        return views.bare(bare)
    if any(note for _, note in notes):
        return None
    if not any(target.host for target in await gateway.targets_of(proposal)):
        return views.NO_HOST_ON_A_CARD
    if kind.holds_rule and (await guard_stops.tallies(gateway.db))[proposal.id].stopped:
        return views.WORDING_UNASKED
    return views.ASKING if route_health.bot_is_running(gateway) else views.UNASKED
