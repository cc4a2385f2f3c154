"""All that a visit to one target's host could do now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from approval_bot.core.target import Target
from approval_bot.core.visit import Memory
from approval_bot.features.proofs import orders, proofs, queues
from approval_bot.features.proofs.orders import Closing
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.kinds.base import LiveInstall
from approval_bot.store import errands, imports, watched
from approval_bot.store.imports import Import


@dataclass(frozen=True)
class Agenda:
    provable: Sequence[LiveInstall]
    open_drifts: list[str]
    imported: Sequence[Import]
    """What we know to wait in the host's queue."""
    close: tuple[Closing, ...]
    remember: Mapping[str, Memory]

    @property
    def installs(self) -> str:
        """A hash that changes when a proof could come out differently by our doing, or by drift."""
        return orders.digest(repr(([one.wanted for one in self.provable], self.open_drifts)))

    @property
    def decisions(self) -> str:
        """A hash of what there is to hand back. Empty if there is nothing."""
        decided = (self.close, self.remember)
        return orders.digest(repr(decided)) if any(decided) else ""

    @property
    def all_loaded(self) -> bool:
        return all(one.placed.loaded for one in self.provable)


async def agenda_for(gateway: Gateway, target: Target) -> Agenda:
    """A rule that the boot block has no room for is marked as not loaded, with no visit."""
    db = gateway.db
    live = await proofs.live_installs(gateway, target)
    await proofs.mark_left_out(gateway, live)
    imported = await imports.of(db, target.name)
    owed = await errands.owed(db, target.name)
    return Agenda(
        provable=[one for one in live if not one.left_out],
        open_drifts=[one.id for one in await watched.open_drifts(db) if one.target == target.name],
        imported=imported,
        close=await queues.closings(gateway, imported),
        remember={errand.key: change for errand, change in owed.items()},
    )
