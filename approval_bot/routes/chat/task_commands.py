"""Stop a long task, such as a trial or a training run, and have it go on."""

from approval_bot.core.message import Message, say
from approval_bot.gateway.features import Request
from approval_bot.gateway.runtime.work import task_meant, work_of
from approval_bot.llm.settings import ModelSettings
from approval_bot.store.tasks import State


async def cancel(request: Request) -> Message:
    gateway = request.gateway
    task = await task_meant(gateway, request.text or request.subject)
    await work_of(gateway, task.kind).cancel(gateway, task)
    return say("Cancelled.", silent=True)


async def resume(request: Request) -> Message:
    gateway = request.gateway
    task = await task_meant(gateway, request.text or request.subject)
    if gateway.features.tasks[task.kind].uses_model:
        gateway.settings.group(ModelSettings).require()
    await work_of(gateway, task.kind).resume(gateway, task)
    return say("It has finished." if task.state is State.DONE else "Going on.", silent=True)
