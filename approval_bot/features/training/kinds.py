"""What approving a curriculum, or the note that sums up its run, does."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from approval_bot.core.proposal import Install, Proposal
from approval_bot.core.target import Target
from approval_bot.disk.files import edit_text
from approval_bot.features.training.names import TRAINING
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.kinds.base import MinorKind, Outdated
from approval_bot.store import bundles, tasks


class CurriculumKind(MinorKind):
    label = "Training course"

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        """Once its run has ended, the same course may be given again."""
        task = await tasks.get(gateway.db, TRAINING, proposal.id)
        return task is not None and task.state.is_open

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        from approval_bot.features.training.flow import TRAIN

        await TRAIN.begin(gateway, proposal)

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        from approval_bot.features.training.flow import TRAIN

        async with gateway.db.transaction():
            if await self.in_effect(gateway, proposal):
                await TRAIN.cancel(gateway, await TRAIN.task(gateway, proposal.id))


class TrainingNote(MinorKind):
    """It goes at the end of the agent's MEMORY.md, and the rest of that file stays as it is."""

    label = "Memory note"

    def destination(self, proposal: Proposal, target: Target) -> str:
        return proposal.subject

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await _edit(gateway, proposal, _with)

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await _edit(gateway, proposal, _without)


def _with(memory: bytes, note: bytes) -> bytes:
    return memory if note in memory else b"\n".join(filter(None, (memory, note)))


def _without(memory: bytes, note: bytes) -> bytes:
    before, found, after = memory.partition(note)
    if not found and note.partition(b"\n")[0] in memory:
        raise Outdated
    if not found:
        return memory
    # The line break that `_with` added stays if later text needs it.
    return (before if after[:1] not in (b"", b"\n") else before.removesuffix(b"\n")) + after


async def _edit(
    gateway: Gateway, proposal: Proposal, change: Callable[[bytes, bytes], bytes]
) -> None:
    [note] = await bundles.get(gateway.db, proposal.hash)
    path = Path(proposal.subject)
    await asyncio.to_thread(edit_text, path, lambda memory: change(memory, note.data))
