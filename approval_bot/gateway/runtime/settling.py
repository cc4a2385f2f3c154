"""Catch up with what is owed, for a command that cannot count on a running bot."""

from datetime import timedelta

from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import gene_files, installer
from approval_bot.gateway.intake import letters, receipts


async def settle(gateway: Gateway) -> None:
    """Do what the running bot would, so that a command works without it."""
    await letters.drain(gateway)
    await installer.step(gateway, retry_after=timedelta(0))
    await gene_files.step(gateway)
    while await receipts.step(gateway):
        pass
