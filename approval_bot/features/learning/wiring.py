"""The learning loop's jobs, digest sections and chat commands."""

from functools import partial

from approval_bot.config import Settings
from approval_bot.features.learning import chat, files, runner
from approval_bot.features.learning.first_reading.state import TASK as FIRST_READING
from approval_bot.features.learning.lessons import capsules
from approval_bot.features.learning.preferences import watch
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.features import Command, Features, Named, Section, TaskKind, Worker
from approval_bot.gateway.runtime.children import LONGEST_CALL

COMMANDS = {
    "rules": Command(chat.rules, "your rules, and whether they work", decides=True),
    "genes": Command(chat.genes, "the same as /rules", turns_page=True, decides=True),
    "report": Command(chat.report, "the week's learning, and why", decides=True),
    "gene": Command(chat.gene, turns_page=True, decides=True),
    "reword": Command(chat.reword, decides=True),
    "leave": Command(chat.leave, decides=True, is_internal=True),
    "teach": Command(chat.teach, decides=True),
    "prefer": Command(Named("features.learning.preferences.answers:prefer"), decides=True),
    "share": Command(
        Named("features.learning.consulting.consent:share"),
        turns_page=True,
        decides=True,
        is_internal=True,
    ),
    "dismiss": Command(chat.dismiss, turns_page=True, decides=True),
}
_step = partial(TaskKind, longest=LONGEST_CALL)
TASKS = {
    "replay": _step(Named("features.learning.steps:REPLAY")),
    "harvest": _step(Named("features.learning.steps:HARVEST"), uses_model=True),
    "weekly-report": _step(Named("features.learning.steps:WEEKLY_REPORT")),
    watch.TASK: _step(Named("features.learning.steps:STANDING_ORDERS"), queue=watch.TASK),
    FIRST_READING: _step(Named("features.learning.first_reading.work:WORK"), queue=FIRST_READING),
    "report": _step(Named("features.learning.chat:REPORT"), queue="report"),
}


def wire(features: Features, settings: Settings) -> None:
    features.kinds[capsules.KIND] = capsules.CapsuleKind()
    features.tasks |= TASKS
    features.gene_views.append(files.write_approved)
    features.commands |= COMMANDS
    if (learning := settings.usable(Learning)) is None:
        return
    if learning.learn_nightly:
        features.jobs += runner.nightly(runner.apart)
        features.workers.append(Worker(watch.TASK, watch.Watch().step, every=10, timer_from=1))
    features.jobs.append(runner.WEEKLY)
    features.on_connected.append(Named("features.learning.first_reading.owing:owe"))
    features.sections += [
        Section(Named("features.learning.first_reading.digest:section")),
        Section(chat.stale_section, trouble=True),
        Section(chat.news_section),
        Section(chat.prevented_section),
        Section(chat.send_weekly_report),
    ]
