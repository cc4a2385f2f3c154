"""Catch up with what is owed, for a command that cannot count on a running bot."""

from datetime import timedelta
from functools import partial

from approval_bot.core.proposal import Proposal
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Worker
from approval_bot.gateway.install import gene_files, hook_view, installer, moved_places
from approval_bot.gateway.intake import letters, receipts


def workers(retry_after: timedelta = installer.RETRY) -> list[Worker]:
    """Those of the bot's workers that a command runs too, each feeding the next."""
    install = partial(installer.step, retry_after=retry_after)
    return [
        Worker("moved places", moved_places.step),
        Worker("inbox", letters.drain),
        Worker("install", install, every=installer.RETRY.total_seconds()),
        Worker("rule files", gene_files.step),
        Worker("hook view", hook_view.step, every=15),
        Worker("receipts", receipts.step),
    ]


async def settle(gateway: Gateway) -> None:
    """Do what the running bot would, and try a failed install again at once."""
    for worker in workers(retry_after=timedelta(0)):
        while await worker.step(gateway):
            pass


async def caught_up(gateway: Gateway, proposal: Proposal) -> Proposal:
    """The proposal, once the work that its card would wait for is done."""
    for work in gateway.features.catch_up:
        await work(gateway, proposal)
    return await gateway.proposal(proposal.id)
