"""Forget what is past the retention setting. Proposals, decisions and their bytes are kept."""

import asyncio
import time
from datetime import date, timedelta
from pathlib import Path

from approval_bot.core.schedule import DAY
from approval_bot.disk.files import PARTIAL, write_whole
from approval_bot.gateway import batches, jobs, shelf
from approval_bot.gateway.context import Gateway
from approval_bot.store import notes, outbox, proposals

SEEN = "seen:"
"""Under this name, a note for each update from the chat that has been answered."""


async def tidy(gateway: Gateway) -> str:
    db, now, days = gateway.db, gateway.now(), gateway.settings.retention_days
    before = now - timedelta(days=days)
    async with db.transaction():
        await outbox.prune(db, before)
        await proposals.forget_letters(db, before)
        await notes.prune(db, batches.PREFIX, before)
        await notes.prune(db, SEEN, now - 2 * DAY)
    for target in await gateway.targets():
        await shelf.skills(gateway, target, reread=True)
    await asyncio.to_thread(_tidy_files, gateway, before.date())
    return f"kept the last {days} days of logs"


def _tidy_files(gateway: Gateway, oldest: date) -> None:
    for folder in (gateway.settings.home, gateway.inbox.folder, gateway.inbox.receipts):
        for path in folder.glob(f"{PARTIAL}*"):
            if time.time() - path.lstat().st_mtime > DAY.total_seconds() and not path.is_dir():
                path.unlink()
    _trim(gateway.settings.home / jobs.WORK_LOG, oldest)


def _trim(work_log: Path, oldest: date) -> None:
    lines = work_log.read_bytes().splitlines(keepends=True) if work_log.exists() else []
    kept = [line for line in lines if line >= str(oldest).encode()]
    if len(kept) < len(lines):
        write_whole(work_log, b"".join(kept))
