"""Putting one question to a host's own model, through its worker."""

import asyncio
import json
from contextlib import suppress

from approval_bot.core.errors import Refused
from approval_bot.core.naming import new_id
from approval_bot.core.target import Target
from approval_bot.disk.files import write_whole
from approval_bot.disk.inbox import Letter
from approval_bot.features.proofs import orders, visits
from approval_bot.features.proofs.orders import Order
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.intake import letters
from approval_bot.store import host_questions

_PATIENCE = 420
"""Seconds for a worker under another account, which is a little more than it gives the host."""


async def ask(gateway: Gateway, target: Target, question: str) -> str:
    site = target.runnable_site
    order = Order(new_id(), target.name, target.host, target.agents[0], site, question=question)
    await host_questions.put(gateway.db, target.name, order.id)
    try:
        outcome = await (_ask_ours if site else _ask_theirs)(gateway, order)
    finally:
        await host_questions.forget(gateway.db, target.name)
    if outcome is None:
        raise Refused("Its host worker did not answer.", "Run `approval-bot doctor`.")
    reply, problem = outcome
    if problem:
        raise Refused(problem)
    return reply


async def take_answer(gateway: Gateway, letter: Letter) -> None:
    reply, problem = letter.text("reply", orders.LONGEST_REPLY), letter.text("problem")
    await host_questions.answer(gateway.db, letter.text("order"), reply, problem)


async def _ask_ours(gateway: Gateway, order: Order) -> tuple[str, str] | None:
    async with gateway.lock(f"host-{order.target}"):
        await visits.run_worker(gateway, order)
    return await _outcome(gateway, order)


async def _ask_theirs(gateway: Gateway, order: Order) -> tuple[str, str] | None:
    file = gateway.inbox.orders / f"{order.target}{orders.QUESTION}"
    write_whole(file, json.dumps(orders.dump(order)).encode())
    outcome = None
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                while (outcome := await _outcome(gateway, order)) is None:
                    await asyncio.sleep(1)
    finally:
        file.unlink(missing_ok=True)
    return outcome


async def _outcome(gateway: Gateway, order: Order) -> tuple[str, str] | None:
    await letters.drain(gateway)
    return await host_questions.outcome(gateway.db, order.id)
