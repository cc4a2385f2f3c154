"""The gateway's own kinds, workers, digest sections and chat commands."""

from datetime import time

from approval_bot.config import Settings
from approval_bot.gateway.delivery import alerts, digest
from approval_bot.gateway.features import Command, Features, Job, Section, Worker
from approval_bot.gateway.install import gene_files, installer
from approval_bot.gateway.intake import checkins, letters, receipts
from approval_bot.gateway.kinds import retirement
from approval_bot.gateway.kinds.gene import Gene
from approval_bot.gateway.kinds.skill import Skill
from approval_bot.gateway.runtime import housekeeping, jobs
from approval_bot.routes.chat import deciding, reading

COMMANDS = {
    "pending": Command(reading.pending, "what waits, oldest first", turns_page=True),
    "approve": Command(deciding.approve, "approve a proposal", decides=True),
    "reject": Command(deciding.reject, "reject one, with a reason if you like", decides=True),
    "show": Command(reading.show, "send a proposal's card again"),
    "undo": Command(deciding.undo, "take back a decision", decides=True),
    "digest": Command(reading.show_digest, "the digest, now"),
    "status": Command(reading.show_status, "the route and the queue"),
    "history": Command(reading.show_history, "who did what, and when", turns_page=True),
    "installed": Command(reading.show_installed, "installed skills and genes", turns_page=True),
    "next": Command(reading.show_next, "a few of the cards held back", decides=True),
    "snooze": Command(deciding.snooze, "have a card come again in some days", decides=True),
    "edit": Command(deciding.edit, "reword a pending gene", decides=True),
    "reopen": Command(deciding.reopen, "reconsider a rejection", decides=True),
    "files": Command(reading.files, "a proposal's exact bytes"),
    "lock": Command(deciding.lock, "refuse updates to a skill", decides=True),
    "unlock": Command(deciding.unlock, "allow updates to it again", decides=True),
    "retire": Command(deciding.retire, "remove a skill or a gene", decides=True),
    "help": Command(reading.show_help, "this list"),
    "start": Command(reading.show_help),
    "confirm": Command(deciding.confirm, decides=True),
    "why": Command(deciding.why, decides=True),
    "reply": Command(deciding.reply, decides=True),
    "approveall": Command(deciding.approve_all, decides=True),
    "rejectall": Command(deciding.reject_all, decides=True),
}


def wire(features: Features, settings: Settings) -> None:
    features.kinds |= {
        "skill": Skill(),
        "gene": Gene(),
        retirement.OF_GENE: retirement.GeneRetirement(),
        retirement.OF_SKILL: retirement.SkillRemoval(),
    }
    features.letters |= {letters.PROPOSAL: letters.take_proposal, checkins.LETTER: checkins.take}
    features.jobs.append(Job("housekeeping", time(3), housekeeping.tidy))
    features.workers += [
        Worker("inbox", letters.drain),
        Worker("install", installer.step, every=installer.RETRY.total_seconds()),
        Worker("gene files", gene_files.step),
        Worker("receipts", receipts.step),
        Worker("route receipt", checkins.publish),
        Worker("alerts", alerts.step),
        Worker("digest file", digest.keep_file_current),
    ]
    trouble = (digest.gateway_trouble, jobs.failures, checkins.missed)
    features.sections += [Section(draw, trouble=True) for draw in trouble]
    features.commands |= COMMANDS
