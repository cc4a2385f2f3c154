"""What a kind of task does. It runs outside the bot, saves each step, and survives a crash."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager

from approval_bot.core.errors import Refused
from approval_bot.disk.files import explain
from approval_bot.disk.locks import try_lock
from approval_bot.gateway.context import Gateway
from approval_bot.store import tasks
from approval_bot.store.tasks import State, Task

LOOK_EVERY = 0.2

Save = Callable[[str], Awaitable[None]]


class _Stopped(Exception):
    """Someone cancelled the task while it ran."""


class Work(ABC):
    """One kind of task."""

    kind: str

    @abstractmethod
    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        """Go on from `task.progress`. `Refused` or `OSError` pauses the task, with that cause."""

    async def announce(self, gateway: Gateway, task: Task) -> None:
        """Owe the approver the task's new state, in the transaction that changes it."""
        return

    async def start(self, gateway: Gateway, subject: str, progress: str) -> None:
        async with gateway.db.transaction():
            if not await tasks.add(gateway.db, self.kind, subject, progress, gateway.now()):
                raise Refused("That is running already.", "Wait for it, or cancel it.")
            await self.announce(gateway, await self.task(gateway, subject))

    async def task(self, gateway: Gateway, subject: str) -> Task:
        if task := await tasks.get(gateway.db, self.kind, subject):
            return task
        raise Refused(f"No {self.kind} was started for {subject}.")

    async def cancel(self, gateway: Gateway, task: Task) -> None:
        if not (task.state.is_open and await self.move(gateway, task, State.CANCELLED)):
            raise Refused("It is not running.")

    async def resume(self, gateway: Gateway, task: Task) -> None:
        if task.state in (State.PAUSED, State.CANCELLED):
            await self.move(gateway, task, State.ACTIVE)

    async def move(self, gateway: Gateway, task: Task, state: State, error: str = "") -> bool:
        async with gateway.db.transaction():
            if moved := await tasks.move(gateway.db, task, state, gateway.now(), error):
                await self.announce(gateway, await self.task(gateway, task.subject))
        return moved

    async def run(self, gateway: Gateway, subject: str) -> None:
        """Do the task in this process until it ends, unless another process is at it."""
        with _lock(gateway, self.kind, subject) as held:
            task = await self.task(gateway, subject)
            if not held or task.state is not State.ACTIVE:
                return
            try:
                await self._do_until_stopped(gateway, task)
            except _Stopped:
                return
            except (Refused, OSError) as error:
                await self.move(gateway, task, State.PAUSED, explain(error))
            else:
                await self.move(gateway, task, State.DONE)

    async def see_through(
        self,
        gateway: Gateway,
        subject: str,
        again: str,
        show: Callable[[Task], None] = lambda task: None,
    ) -> Task:
        """For a command: do the task here, or watch the process that is at it.

        Unless it gets done this refuses, and names `again` as the command that goes on with it.
        """
        running = asyncio.create_task(self.run(gateway, subject))
        try:
            while (task := await self.task(gateway, subject)).state is State.ACTIVE:
                show(task)
                if running.done():
                    running.result()
                    await asyncio.sleep(LOOK_EVERY)
                    running = asyncio.create_task(self.run(gateway, subject))
                await asyncio.wait([running], timeout=LOOK_EVERY)
        except asyncio.CancelledError:
            if not running.done():  # Or the bot would take up what Ctrl-C just stopped.
                await self.move(gateway, await self.task(gateway, subject), State.CANCELLED)
            raise
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
        show(task)
        if task.state is not State.DONE:
            raise Refused(task.error or "It was cancelled.", f"To go on: `approval-bot {again}`.")
        return task

    async def _do_until_stopped(self, gateway: Gateway, task: Task) -> None:
        saved = task.progress

        async def save(progress: str) -> None:
            nonlocal saved
            if not await tasks.save(gateway.db, task, saved, progress, gateway.now()):
                raise _Stopped
            saved = progress

        doing = asyncio.create_task(self.do(gateway, task, save))
        try:
            while not (await asyncio.wait([doing], timeout=LOOK_EVERY))[0]:
                if (await self.task(gateway, task.subject)).state is not State.ACTIVE:
                    raise _Stopped
            doing.result()
        finally:
            doing.cancel()
            await asyncio.gather(doing, return_exceptions=True)


def work_of(gateway: Gateway, kind: str) -> Work:
    work: Work = gateway.features.tasks[kind].work.resolve()
    return work


async def task_meant(gateway: Gateway, proposal_id: str) -> Task:
    """This proposal's task, an open one first. With no id, the latest of the usual kind."""
    if proposal_id:
        kinds = list(gateway.features.tasks)
        about = await tasks.about(gateway.db, (await gateway.proposal(proposal_id)).id)
        task = min(about, key=lambda t: (not t.state.is_open, kinds.index(t.kind)), default=None)
    else:
        task = await tasks.latest(gateway.db, gateway.features.usual_task)
    if task is None:
        raise Refused("No such trial or training run was started.")
    return task


def is_running(gateway: Gateway, task: Task) -> bool:
    with _lock(gateway, task.kind, task.subject) as free:
        return not free


def _lock(gateway: Gateway, kind: str, subject: str) -> AbstractContextManager[bool]:
    return try_lock(gateway.settings.home / "locks" / f"{kind}-{subject}")
