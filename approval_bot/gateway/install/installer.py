"""Carry out approvals and undos. The row in `installs` is the intent, so a crash loses nothing."""

import logging
import sqlite3
from dataclasses import replace
from datetime import timedelta

from approval_bot.core.errors import Refused
from approval_bot.core.proposal import BOT, Install, Proposal, Status, Step
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import admission
from approval_bot.gateway.kinds.base import NotYet, Outdated
from approval_bot.gateway.runtime import children
from approval_bot.store import bundles, history, installs, proposals

log = logging.getLogger(__name__)

RETRY = timedelta(seconds=10)
LONGEST_WAIT = timedelta(hours=1)
"""After this, a change that still waits for someone else is reported as stuck."""


async def step(gateway: Gateway, retry_after: timedelta = RETRY) -> bool:
    now = gateway.now()
    for owed in await installs.owed(gateway.db, now - retry_after, now):
        is_large = await bundles.any_large(gateway.db, owed.proposal)
        try:
            await children.call_if(is_large, gateway, _carry_out, owed)
        except Refused as error:  # The child's own trouble, which stops only this install.
            await installs.put_off(gateway.db, owed, explain(error), gateway.now())
    return False


async def _carry_out(gateway: Gateway, owed: Install) -> None:
    # Whoever writes holds the lock, since a child may outlive a bot that is killed.
    async with gateway.lock(f"target-{owed.target}"):
        # Another process may have done it, or the approver undone it, while we waited.
        for install in await installs.of(gateway.db, owed.proposal):
            if install.target == owed.target and install.step in (Step.WAITING, Step.UNDOING):
                await _attempt(gateway, install)


async def _attempt(gateway: Gateway, install: Install) -> None:
    proposal = await gateway.proposal(install.proposal)
    try:
        await (_apply if install.step is Step.WAITING else _revert)(gateway, proposal, install)
    except NotYet as wait:
        is_late = gateway.now() - (proposal.decided_at or proposal.created_at) > LONGEST_WAIT
        await installs.put_off(gateway.db, install, str(wait) if is_late else "", gateway.now())
    except sqlite3.Error:
        raise
    except Exception as error:  # Even a bug stops only this install.
        if (cause := explain(error)) != install.error:
            is_bug = not isinstance(error, Refused | OSError)
            where = proposal.id, install.target
            log.warning("%s is not finished on %s: %s", *where, cause, exc_info=is_bug)
        await installs.put_off(gateway.db, install, cause, gateway.now())


async def _apply(gateway: Gateway, proposal: Proposal, install: Install) -> None:
    db, target = gateway.db, await gateway.target(install.target)
    try:
        await gateway.features.kinds[proposal.kind].apply(gateway, proposal, target, install)
    except Outdated:
        await _offer_afresh(gateway, proposal, install)
        return
    async with db.transaction():
        if await installs.finish(db, install, Step.DONE, gateway.now()):
            await history.record(db, gateway.now(), proposal.id, "installed", BOT, target.name)
            await _conclude(gateway, proposal)
            for follow_up in gateway.features.on_installed:
                await follow_up(gateway, proposal, target, install)


async def _offer_afresh(gateway: Gateway, proposal: Proposal, install: Install) -> None:
    """Overwrite nothing: the same bytes become a new proposal, against what is there now."""
    db = gateway.db
    draft = replace(await admission.redraft(gateway, proposal), targets=(install.target,))
    examined = await admission.examine(gateway, draft)
    fresh = replace(examined.proposal, replaces=proposal.id, created_at=proposal.created_at)
    async with db.transaction():
        if not await installs.finish(db, install, Step.DROPPED, gateway.now()):
            return
        waiting = [
            other
            for other in await proposals.by_key(db, proposal.key)
            if other.status is Status.PENDING and install.target in other.targets
        ]
        new = (
            waiting[0]
            if waiting
            else await admission.admit(gateway, replace(examined, proposal=fresh))
        )
        detail = f"{install.target} had changed; see {new.id}"
        await history.record(db, gateway.now(), proposal.id, "not installed", BOT, detail)
        await _conclude(gateway, proposal, new.id)


async def _conclude(gateway: Gateway, proposal: Proposal, successor: str = "") -> None:
    steps = {install.step for install in await installs.of(gateway.db, proposal.id)}
    if steps == {Step.DONE}:
        await proposals.move(gateway.db, proposal, Status.INSTALLED)
    elif not steps:
        await proposals.move(gateway.db, proposal, Status.SUPERSEDED, replaced_by=successor)


async def _revert(gateway: Gateway, proposal: Proposal, install: Install) -> None:
    note = ""
    kind = gateway.features.kinds[proposal.kind]
    target = next((each for each in await gateway.targets() if each.name == install.target), None)
    try:
        if target:
            await kind.revert(gateway, proposal, target, install)
        else:
            await kind.forget(gateway, proposal, install.target)
    except Outdated:
        note = "It had changed meanwhile, so it was left as it is."
    async with gateway.db.transaction():
        # One that was taken from this target alone does not go back there when it is reopened.
        proposal = await gateway.proposal(proposal.id)
        end = Step.UNDONE if install.target in proposal.targets else Step.DROPPED
        finished = await installs.finish(gateway.db, install, end, gateway.now(), note)
        if finished and end is Step.DROPPED:
            await _conclude(gateway, proposal)
        if finished and target and not note:
            for follow_up in gateway.features.on_installed:
                await follow_up(gateway, proposal, target, install)
