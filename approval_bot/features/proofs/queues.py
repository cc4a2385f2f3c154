"""One inbox: what waits in a host's own queue gets a card, and the decision goes back."""

import json
from collections.abc import Sequence
from dataclasses import replace

from approval_bot import hosts
from approval_bot.core.errors import Refused
from approval_bot.core.naming import plain_name
from approval_bot.core.proposal import Actor, Draft, Install, Proposal, Status
from approval_bot.core.target import Target
from approval_bot.core.visit import Memory
from approval_bot.core.wording import one_line
from approval_bot.disk.inbox import Letter
from approval_bot.features.proofs import orders
from approval_bot.features.proofs.orders import Closing
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import admission
from approval_bot.gateway.kinds import retirement, skill
from approval_bot.gateway.kinds.base import MinorKind, NotYet
from approval_bot.hosts.driver import Waiting
from approval_bot.store import bundles, errands, imports
from approval_bot.store.errands import Errand
from approval_bot.store.imports import Import

MEMORY = "host-memory"


async def host_target(gateway: Gateway, name: str) -> Target:
    if not (target := await gateway.target(name)).host:
        raise Refused(f"The target {name} has no host.", "Connect one.")
    return target


async def take(gateway: Gateway, letter: Letter) -> None:
    target = await host_target(gateway, letter.text("target"))
    waiting = orders.load(Waiting, letter.fields.get("waiting"))
    one = Import(orders.fingerprint(waiting), orders.dump(waiting), None, "")
    title = hosts.named(target.host).title
    try:
        draft = replace(
            _draft(replace(waiting, bundle=letter.bundle), target),
            agent=target.agents[0],
            reason=waiting.reason[:2000],
            targets=(target.name,),
            route=target.host,
            account=letter.account,
            evidence=(f"It waits in the queue of {title}, and is closed there too.",),
        )
        one = replace(one, proposal=(await admission.submit(gateway, draft)).proposal.id)
    except Refused as refusal:
        one = replace(one, refusal=f"{waiting.name} waits in the host and has no card. {refusal}")
    await imports.put(gateway.db, target.name, one)


def _draft(waiting: Waiting, target: Target) -> Draft:
    """With no default, so that a new sort of record in a host's queue fails to type-check."""
    match waiting.kind:
        case "skill":
            return Draft(skill.NAME, waiting.bundle, waiting.name)
        case "removal":
            return retirement.of_skill(plain_name(waiting.name), [target.name])
        case "memory":
            return Draft(MEMORY, waiting.bundle, waiting.name)


async def _latest(gateway: Gateway, proposal_id: str) -> Proposal:
    """A superseded record shares the fate of the revision that took its place."""
    proposal = await gateway.proposal(proposal_id)
    while proposal.status is Status.SUPERSEDED and proposal.replaced_by:
        proposal = await gateway.proposal(proposal.replaced_by)
    return proposal


async def closings(gateway: Gateway, rows: Sequence[Import]) -> tuple[Closing, ...]:
    """An approved one leaves the host's queue only once it is installed."""
    found = []
    for row in rows:
        if row.proposal is None:
            continue
        proposal = await _latest(gateway, row.proposal)
        if proposal.status is Status.INSTALLED:
            reason = f"Approved in approval-bot as {proposal.id}, which installed it itself."
        elif proposal.status in (Status.REJECTED, Status.UNDONE):
            reason = f"Rejected in approval-bot as {proposal.id}. {proposal.decision_reason}"
        else:
            continue
        found.append(Closing(orders.load(Waiting, row.waiting), reason.strip()))
    return tuple(found)


async def reconcile(gateway: Gateway, target: Target, queue: Sequence[str]) -> None:
    """Close the card of whatever has left the host's queue."""
    rows = await imports.of(gateway.db, target.name)
    stays = [row.proposal for row in rows if row.fingerprint in queue and row.proposal]
    wanted = {(await _latest(gateway, proposal)).id for proposal in stays}
    title = hosts.named(target.host).title
    for row in [row for row in rows if row.fingerprint not in queue]:
        await imports.remove(gateway.db, target.name, row)
        proposal = await _latest(gateway, row.proposal) if row.proposal else None
        ours = proposal and proposal.route == target.host and proposal.id not in wanted
        if proposal and ours and proposal.status is Status.PENDING:
            reason = f"It was decided or changed in {title}."
            await admission.withdraw(gateway, proposal, Actor(title, target.host), reason)


class HostMemory(MinorKind):
    """The host's worker writes it, since the host's own code guards its memory."""

    label = "Memory change"

    def prepare(self, draft: Draft) -> Draft:
        try:
            change = orders.load(Memory, json.loads(draft.bundle.files[0].data))
        except (IndexError, ValueError):
            raise Refused("It is not a change to a memory file.") from None
        bundle, summary = change.bundle(), one_line(" ".join(change.add or change.remove), 300)
        key = f"{MEMORY}:{bundle.hash}"
        return replace(draft, bundle=bundle, name=change.file, key=key, summary=summary)

    def destination(self, proposal: Proposal, target: Target) -> str:
        return str(target.boot_file.parent / "memories" / proposal.name)

    async def in_effect(self, gateway: Gateway, proposal: Proposal) -> bool:
        return False

    async def apply(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await self._run(gateway, proposal, target, undo=False)

    async def revert(
        self, gateway: Gateway, proposal: Proposal, target: Target, install: Install
    ) -> None:
        await self._run(gateway, proposal, target, undo=True)

    async def _run(self, gateway: Gateway, proposal: Proposal, target: Target, undo: bool) -> None:
        db, errand = gateway.db, Errand(target.name, proposal.id, undo)
        await errands.drop(db, replace(errand, undoing=not undo))
        if await errands.take_if_done(db, errand):
            return
        bundle = await bundles.get(db, proposal.hash)
        change = orders.load(Memory, json.loads(bundle.files[0].data))
        if undo:
            change = replace(change, add=change.remove, remove=change.add)
        await errands.add(db, errand, change)
        raise NotYet("The host worker has not written it yet.")
