"""The learning loop's jobs, digest sections and chat commands."""

from datetime import time

from approval_bot.config import Settings
from approval_bot.core.times.schedule import SUNDAY
from approval_bot.features.learning import chat, files, runner
from approval_bot.features.learning.lessons import capsules
from approval_bot.features.learning.settings import Learning
from approval_bot.gateway.features import Command, Features, Job, Section, Worker

COMMANDS = {
    "genes": Command(chat.genes, "rules, their health and their effect", turns_page=True),
    "report": Command(chat.report, "the week's learning, and why"),
    "gene": Command(chat.gene, turns_page=True),
    "reword": Command(chat.reword),
    "teach": Command(chat.teach),
    "dismiss": Command(chat.dismiss, turns_page=True, decides=True),
}


def wire(features: Features, settings: Settings) -> None:
    features.kinds[capsules.KIND] = capsules.Capsule()
    if settings.group(Learning).learn_nightly:
        features.jobs += runner.nightly(runner.apart)
    features.jobs.append(Job("weekly-report", time(4), runner.weekly, SUNDAY))
    features.workers.append(Worker("report", chat.send_wanted_report))
    features.gene_views.append(files.write_approved)
    features.sections += [
        Section(chat.stale_section, trouble=True),
        Section(chat.news_section),
        Section(chat.weekly_section),
    ]
    features.commands |= COMMANDS
