"""Visits to hosts, for load proofs and for their own queues."""

from approval_bot.config import Settings
from approval_bot.features.proofs import orders, proofs, queues, verify, visits
from approval_bot.gateway.features import Command, Features, Section, Worker


def wire(features: Features, settings: Settings) -> None:
    features.kinds[queues.MEMORY] = queues.HostMemory()
    features.letters |= {orders.REPORT: visits.take_report, orders.IMPORT: queues.take}
    features.workers.append(Worker("hosts", visits.Scheduler().step, visits.LOOK_EVERY))
    features.sections += [Section(draw, trouble=True) for draw in (proofs.section, visits.section)]
    features.commands |= {
        "verify": Command(verify.verify_command, "ask the hosts what loads"),
        "try": Command(verify.try_command, "see in a real turn if a skill is read"),
    }
    features.checks.append(verify.checks)
    features.card_extras.append(proofs.card_extra)
