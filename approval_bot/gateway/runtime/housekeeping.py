"""Forget what is past the retention setting. Proposals, decisions and their bytes are kept."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

from approval_bot.core.target import Target
from approval_bot.core.times.schedule import DAY
from approval_bot.disk.files import PARTIAL, is_gone, write_whole
from approval_bot.disk.locks import remove_if_free
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.install import inventory
from approval_bot.gateway.intake import letters
from approval_bot.gateway.runtime import jobs
from approval_bot.store import (
    batches,
    held_words,
    history,
    last_times,
    outbox,
    proposals,
    retention,
    tasks,
)
from approval_bot.store.last_times import Occasion
from approval_bot.store.migrate import damaged

REVIEWS = "reviews"
"""The folder in the home for files that cards in the terminal came with."""


async def tidy(gateway: Gateway) -> str:
    db, now, days = gateway.db, gateway.now(), gateway.settings.retention_days
    before = now - timedelta(days=days)
    if await db.integrity() != "ok":  # Damage where nothing reads would else outlast the backups.
        raise damaged(gateway.settings.database)
    async with db.transaction():
        await outbox.prune(db, before)
        await proposals.forget_letters(db, before)
        await batches.prune(db, before)
        await held_words.prune(db, before)
        await tasks.prune(db, before)
        await last_times.forget(db, Occasion.ALERT_SENT, before)
        await last_times.forget(db, Occasion.ALERT_FAILED, before)
        await last_times.forget(db, Occasion.ANSWERED, now - 2 * DAY)
        await history.forget(db, (history.TURNED_AWAY, letters.SET_ASIDE), before)
        await retention.forget_logs(db, before)
        await retention.forget_orphans(db)
    async with gateway.lock("drift"), db.transaction():
        await retention.forget_outside_changes(db, before)
    places = await retention.places(db)
    gone = await asyncio.to_thread(lambda: list(filter(is_gone, places)))
    async with db.transaction():
        await retention.forget_places(db, gone)
    targets = await gateway.targets()
    for target in targets:
        await inventory.skills(gateway, target, reread=True)
    await asyncio.to_thread(_tidy_files, gateway, targets, before.date())
    return f"kept the last {days} days of logs"


def _tidy_files(gateway: Gateway, targets: Iterable[Target], oldest: date) -> None:
    settings, inbox = gateway.settings, gateway.inbox
    folders = {settings.home, settings.learning_dir, inbox.folder, inbox.receipts, inbox.boot}
    for folder in folders | {inbox.orders} | {target.boot_file.parent for target in targets}:
        _remove_old(folder.glob(PARTIAL + "[0-9a-f]" * 16), DAY)
    for folder in (inbox.aside, settings.home / REVIEWS):
        _remove_old(folder.glob("*"), settings.retention_days * DAY)
    for lock in settings.home.glob("locks/*-*"):  # Each task and each target has had its own.
        remove_if_free(lock)
    _trim(settings.home / jobs.WORK_LOG, oldest)


def _remove_old(paths: Iterable[Path], age: timedelta) -> None:
    for path in paths:
        with suppress(OSError):  # It has just gone, or it is a folder, or it is not ours.
            if time.time() - path.lstat().st_mtime > age.total_seconds():
                path.unlink()


def _trim(work_log: Path, oldest: date) -> None:
    lines = work_log.read_bytes().splitlines(keepends=True) if work_log.exists() else []
    kept = [line for line in lines if line >= str(oldest).encode()]
    if len(kept) < len(lines):
        write_whole(work_log, b"".join(kept))
