"""Daily and weekly jobs: in order, once each, with one line in the work log."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from approval_bot.core.review.visible import visible
from approval_bot.core.times.schedule import is_due, latest_slot
from approval_bot.core.trouble import Area
from approval_bot.disk.files import explain
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Job
from approval_bot.store import job_runs
from approval_bot.store.database import is_passing

log = logging.getLogger(__name__)

WORK_LOG = "work.log"
LONGEST_RUN = 3600
PATIENCE = 120
"""Seconds that the next job, or the digest, waits for a slow job before it goes ahead."""


def write_work_log(gateway: Gateway, name: str, text: str) -> None:
    line = visible(" ".join(f"{gateway.now().date()} · {name} · {text}".split()))
    try:
        with (gateway.settings.home / WORK_LOG).open("a", encoding="utf-8") as file:
            print(line, file=file)
    except OSError as error:
        log.warning("The work log could not be written: %s", error.strerror)


async def run_due(gateway: Gateway) -> None:
    """Catch up every job that was missed, once."""
    started: dict[str, asyncio.Task[str]] = {}
    async with gateway.lock("jobs"):
        try:
            while True:
                busy = [task for task in started.values() if not task.done()]
                if job := await _next(gateway, started):
                    started[job.name] = asyncio.create_task(run(gateway, job))
                    busy.append(started[job.name])
                if not busy:
                    break
                await asyncio.wait(busy, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*started.values())
        finally:
            for task in started.values():
                task.cancel()
            await asyncio.gather(*started.values(), return_exceptions=True)


async def _next(gateway: Gateway, started: Collection[str]) -> Job | None:
    last, now = await job_runs.last_days(gateway.db), gateway.now()
    every = gateway.features.jobs
    due = {job.name: job for job in every if is_due(now, job.at, job.weekday, last.get(job.name))}
    ready = (job for job in due.values() if job.name not in started and job.needs not in due)
    return next(ready, None)


@asynccontextmanager
async def head_start(gateway: Gateway) -> AsyncIterator[asyncio.Task[None]]:
    """For the digest, which tells what the jobs found: enter once they are done, or are slow."""
    running = asyncio.create_task(run_due(gateway))
    try:
        await asyncio.wait([running], timeout=PATIENCE)
        if running.done():
            running.result()  # One that met a locked database comes again at once.
        yield running
        await running
    except Exception:
        await running  # A digest that fails cuts no job short.
        raise
    finally:
        running.cancel()
        await asyncio.wait([running])


async def run(gateway: Gateway, job: Job) -> str:
    """A failure goes to the digest and stops nothing else. Gives the work log's line."""
    slot, error = latest_slot(gateway.now(), job.at, job.weekday), ""
    try:
        async with asyncio.timeout(LONGEST_RUN):
            line = await job.run(gateway)
    except Exception as failure:
        if is_passing(failure):
            raise  # The next look tries again.
        log.exception("The job %s failed", job.name)
        error = "It took too long." if isinstance(failure, TimeoutError) else explain(failure)
        line = f"failed: {error}"
    async with gateway.db.transaction():
        await job_runs.record(gateway.db, job.name, slot)
        await gateway.troubles.record(Area.JOB, job.name, error)
    write_work_log(gateway, job.name, line)
    return line
