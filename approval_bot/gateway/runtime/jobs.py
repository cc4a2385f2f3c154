"""Daily and weekly jobs: in order, once each, with one line in the work log."""

import asyncio
import logging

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
"""Seconds. The jobs after it wait for a job, so none may hang."""


def write_work_log(gateway: Gateway, name: str, text: str) -> None:
    line = visible(" ".join(f"{gateway.now().date()} · {name} · {text}".split()))
    try:
        with (gateway.settings.home / WORK_LOG).open("a", encoding="utf-8") as file:
            print(line, file=file)
    except OSError as error:
        log.warning("The work log could not be written: %s", error.strerror)


async def run_due(gateway: Gateway) -> None:
    """Catch up every job that was missed, once."""
    async with gateway.lock("jobs"):
        last = await job_runs.last_days(gateway.db)
        for job in gateway.features.jobs:
            if is_due(gateway.now(), job.at, job.weekday, last.get(job.name)):
                await run(gateway, job)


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
