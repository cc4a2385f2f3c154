"""Long work with a model. It runs outside the bot, saves each step, and survives a crash."""

import asyncio
import os
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractContextManager

from approval_bot.core.errors import Refused
from approval_bot.disk.files import explain
from approval_bot.disk.locks import try_lock
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.runtime import children
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import model_jobs
from approval_bot.store.model_jobs import Job, State

LOOK_EVERY = 0.2
MOST_STARTS = 3
CHILD = "approval_bot.cli.model_worker"

Save = Callable[[str], Awaitable[None]]


class _Stopped(Exception):
    """Someone cancelled the job while it ran."""


class Work(ABC):
    """One kind of job."""

    kind: str

    @abstractmethod
    async def do(self, gateway: Gateway, job: Job, save: Save) -> None:
        """Go on from `job.progress`. `Refused` or `OSError` pauses the job, with that cause."""

    @abstractmethod
    async def announce(self, gateway: Gateway, job: Job) -> None:
        """Owe the approver the job's new state, in the transaction that changes it."""

    async def start(self, gateway: Gateway, subject: str, progress: str) -> None:
        async with gateway.db.transaction():
            if not await model_jobs.add(gateway.db, self.kind, subject, progress, gateway.now()):
                raise Refused("That is running already.", "Wait for it, or cancel it.")
            await self.announce(gateway, await self.job(gateway, subject))

    async def job(self, gateway: Gateway, subject: str) -> Job:
        if job := await model_jobs.get(gateway.db, self.kind, subject):
            return job
        raise Refused(f"No {self.kind} was started for {subject}.")

    async def cancel(self, gateway: Gateway, job: Job) -> None:
        if not (job.state.is_open and await self.move(gateway, job, State.CANCELLED)):
            raise Refused("It is not running.")

    async def resume(self, gateway: Gateway, job: Job) -> None:
        if job.state in (State.PAUSED, State.CANCELLED):
            await self.move(gateway, job, State.ACTIVE)

    async def move(self, gateway: Gateway, job: Job, state: State, error: str = "") -> bool:
        async with gateway.db.transaction():
            if moved := await model_jobs.move(gateway.db, job, state, gateway.now(), error):
                await self.announce(gateway, await self.job(gateway, job.subject))
        return moved

    async def run(self, gateway: Gateway, subject: str) -> None:
        """Do the job in this process until it ends, unless another process is at it."""
        with _lock(gateway, self.kind, subject) as held:
            job = await self.job(gateway, subject)
            if not held or job.state is not State.ACTIVE:
                return
            try:
                await self._do_until_stopped(gateway, job)
            except _Stopped:
                return
            except (Refused, OSError) as error:
                await self.move(gateway, job, State.PAUSED, explain(error))
            else:
                await self.move(gateway, job, State.DONE)

    async def _do_until_stopped(self, gateway: Gateway, job: Job) -> None:
        saved = job.progress

        async def save(progress: str) -> None:
            nonlocal saved
            if not await model_jobs.save(gateway.db, job, saved, progress, gateway.now()):
                raise _Stopped
            saved = progress

        doing = asyncio.create_task(self.do(gateway, job, save))
        try:
            while not (await asyncio.wait([doing], timeout=LOOK_EVERY))[0]:
                if (await self.job(gateway, job.subject)).state is not State.ACTIVE:
                    raise _Stopped
            doing.result()
        finally:
            doing.cancel()
            await asyncio.gather(doing, return_exceptions=True)


async def hand_out(
    gateway: Gateway, kinds: Collection[str], work_of: Callable[[str], Work]
) -> bool:
    """The bot's part: have a child process do the oldest job that no one is at."""
    for job in await model_jobs.in_state(gateway.db, State.ACTIVE):
        if job.kind not in kinds or is_running(gateway, job):
            continue
        if job.starts >= MOST_STARTS:
            cause = "Its process keeps dying. The bot's log says why."
            await work_of(job.kind).move(gateway, job, State.PAUSED, cause)
        else:
            await model_jobs.count_start(gateway.db, job)
            await _in_child(gateway, job)
        return True
    return False


def is_running(gateway: Gateway, job: Job) -> bool:
    with _lock(gateway, job.kind, job.subject) as free:
        return not free


def _lock(gateway: Gateway, kind: str, subject: str) -> AbstractContextManager[bool]:
    return try_lock(gateway.settings.home / "locks" / f"{kind}-{subject}")


async def _in_child(gateway: Gateway, job: Job) -> None:
    """The child gets the model's key and what a host needs to find itself, and no other secret."""
    from approval_bot.hosts.process import clean

    env = clean(os.environ) | children.environment(calls_a_model=True)
    env |= gateway.settings.public_values()
    env["LLM_API_KEY"] = gateway.settings.group(ModelSettings).key
    async with children.running(CHILD, job.kind, job.subject, env=env) as child:
        await child.wait()
