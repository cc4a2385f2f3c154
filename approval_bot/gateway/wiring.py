"""The gateway's own kinds, letters, background work and digest sections."""

from datetime import time
from functools import partial

from approval_bot.agent.letters import CHECKIN, PROPOSAL
from approval_bot.capture.approved import project_rules
from approval_bot.config import Settings
from approval_bot.gateway import model_use
from approval_bot.gateway.delivery import alerts, card_queue, digest, missing_files
from approval_bot.gateway.features import Command, Features, Job, Section, Worker
from approval_bot.gateway.install import moved_places, room
from approval_bot.gateway.intake import checkins, letters
from approval_bot.gateway.kinds import gene, retirement, skill
from approval_bot.gateway.runtime import housekeeping, memory, settling
from approval_bot.gateway.runtime.lull import Lull
from approval_bot.gateway.runtime.pulse import Pulse
from approval_bot.llm.settings import has_model


def wire(features: Features, settings: Settings) -> None:
    features.kinds |= {
        skill.NAME: skill.SkillKind(),
        gene.NAME: gene.GeneKind(),
        retirement.OF_GENE: gene.GeneRetirement(),
        retirement.OF_SKILL: skill.SkillRetirement(),
    }
    features.letters |= {PROPOSAL: letters.take_proposal, CHECKIN: checkins.take}
    features.jobs.append(Job("housekeeping", time(3), housekeeping.tidy))
    features.hook_view[project_rules.PART] = room.for_hooks
    features.on_targets_changed.append(moved_places.on_targets_changed)
    features.card_extras.append(missing_files.offer_pages)
    features.card_extras.append(moved_places.card_extra)
    features.commands["pages"] = Command(missing_files.show_page, turns_page=True)
    pulse = Pulse()
    features.workers += [
        Worker("pulse", pulse.step, pulse.every),
        *settling.workers(),
        Worker("flood release", partial(card_queue.step_after_change, lull=Lull())),
        Worker("route receipt", checkins.publish),
        Worker("alerts", alerts.step),
        Worker("digest file", digest.keep_file_current),
        Worker("memory", memory.give_back, timer_from=5),
    ]
    trouble = (
        digest.loose_ends,
        digest.failures,
        digest.switched_off,
        checkins.missed,
        model_use.last_failure,
    )
    features.sections += [Section(draw, trouble=True) for draw in trouble]
    if has_model(settings):
        features.checks.append(model_use.checks)
