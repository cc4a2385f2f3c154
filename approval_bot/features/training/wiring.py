"""Training's kinds of proposal, its tasks and its command."""

from functools import partial

from approval_bot.config import Settings
from approval_bot.features.training import notices
from approval_bot.features.training.kinds import CurriculumKind, TrainingNote
from approval_bot.features.training.names import CURRICULUM, DESIGN, NOTE, TRAINING
from approval_bot.gateway.features import Command, Features, Named, Section, TaskKind
from approval_bot.llm.settings import has_model


def wire(features: Features, settings: Settings) -> None:
    enabled = has_model(settings)
    features.kinds |= {CURRICULUM: CurriculumKind(), NOTE: TrainingNote()}
    features.tasks |= {
        DESIGN: TaskKind(Named("features.training.flow:DESIGN"), "model", uses_model=True),
        # In a queue of its own, so that nothing waits an hour behind it.
        TRAINING: TaskKind(Named("features.training.flow:TRAIN"), "training", uses_model=True),
    }
    features.usual_task = TRAINING
    features.card_extras.append(partial(notices.how_to_start, enabled=enabled))
    features.sections.append(Section(notices.paused, trouble=True))
    features.commands["train"] = Command(
        Named("features.training.chat:train"),
        "train an agent; say what it should become" * enabled,
        decides=True,
    )
