"""Visits to hosts, for load proofs and for their own queues."""

from approval_bot import hosts
from approval_bot.config import Settings
from approval_bot.features.proofs import orders, proofs, queues, reports, verify, visits
from approval_bot.gateway.features import Command, Features, Named, Section, Worker


def wire(features: Features, settings: Settings) -> None:
    features.kinds[queues.MEMORY] = queues.HostMemory()
    features.letters |= {orders.REPORT: reports.take, orders.IMPORT: queues.take}
    features.letters[orders.ANSWER] = Named("features.proofs.questions:take_answer")
    for name in hosts.NAMES:
        visitor = visits.Scheduler(name)
        features.workers.append(Worker(f"hosts: {name}", visitor.step, sooner=visitor.next_look))
    features.sections += [Section(draw, trouble=True) for draw in (proofs.section, reports.section)]
    features.commands |= {
        "verify": Command(verify.verify_command, "ask the hosts what loads"),
        "try": Command(verify.try_command, "see in a real turn if a skill is read"),
    }
    features.on_target_removed.append(visits.forget)
    features.checks.append(verify.checks)
    features.card_extras.append(proofs.card_extra)
