"""What every use case is handed."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.message import Message
from approval_bot.core.proposal import Proposal
from approval_bot.core.target import DEFAULT, Target, default
from approval_bot.core.times.clock import Clock, system_clock
from approval_bot.disk.inbox import Inbox
from approval_bot.disk.locks import locked
from approval_bot.gateway.features import Features
from approval_bot.gateway.troubles import Troubles
from approval_bot.store import outbox, patterns, proposals, targets
from approval_bot.store.database import Database


@dataclass
class Gateway:
    db: Database
    settings: Settings
    wire: Callable[[], Features]
    """Gives the same features at every call, and imports their code at the first."""
    clock: Clock = system_clock
    retry: asyncio.Event = field(default_factory=asyncio.Event)
    alerted: dict[str, datetime] = field(default_factory=dict)
    """When each alert last went out. It is in memory too, as the database may be what fails."""
    is_in_child: bool = False
    """Whether this is a child process of the bot's, where slow work holds up no tap."""

    def now(self) -> datetime:
        """In the approver's time zone."""
        return self.clock().astimezone(self.settings.zone)

    @property
    def features(self) -> Features:
        return self.wire()

    @cached_property
    def troubles(self) -> Troubles:
        return Troubles(self.db, self.now)

    @property
    def inbox(self) -> Inbox:
        return Inbox(self.settings.inbox)

    def lock(self, name: str) -> AbstractAsyncContextManager[None]:
        """Keep other tasks and processes out. Never wait for it inside a transaction."""
        return locked(self.settings.home / "locks" / name)

    def retry_now(self) -> None:
        """Something suggests that the route has changed, so look at it again."""
        self.retry.set()
        self.db.on_change()

    async def post(self, message: Message, key: str | None = None) -> None:
        """Owe the approver a message. Posting the same key again edits it in place."""
        await outbox.post(self.db, message, self.now(), key)

    async def proposal(self, proposal_id: str) -> Proposal:
        found = await proposals.get(self.db, proposal_id.strip().lower())
        if found is None:
            raise await self.no_proposal(proposal_id)
        return found

    async def no_proposal(self, wanted: str) -> Refused:
        for pattern in await patterns.several(self.db, [wanted.strip().lower()]):
            remedy = f"`approval-bot events --pattern {pattern.id}` lists its events."
            return Refused(f"{pattern.id} is the id of a pattern, not of a proposal.", remedy)
        return Refused(f"No proposal has the id {wanted[:40]!r}.", "List those pending.")

    async def serves_anyone(self) -> bool:
        """No agent is known to read the home's own folder."""
        chosen = self.settings.skills_dir or self.settings.boot_file
        return bool(chosen or await targets.named(self.db))

    async def targets(self) -> list[Target]:
        """The first is where a proposal goes when nothing says otherwise."""
        settings = self.settings
        usual = default(settings.home, settings.skills_dir, settings.boot_file)
        named = await targets.named(self.db)
        return [usual, *named] if settings.skills_dir or settings.boot_file else [*named, usual]

    async def targets_in_use(self) -> list[Target]:
        """Once a host is connected, no agent reads the home's own folder."""
        every = await self.targets()
        return every[:-1] if len(every) > 1 and every[-1].name == DEFAULT else every

    async def connected(self) -> set[str]:
        """The targets' names. A rule or a guard that names none of them is not in use."""
        return {target.name for target in await self.targets()}

    async def targets_of(self, proposal: Proposal) -> list[Target]:
        """Those that are still connected."""
        return [target for target in await self.targets() if target.name in proposal.targets]

    async def hosted_targets(self) -> list[Target]:
        return [target for target in await self.targets() if target.host]

    async def target(self, name: str) -> Target:
        for target in await self.targets():
            if target.name == name:
                return target
        raise Refused(f"The place {name} is no longer connected.", "Connect it again first.")
