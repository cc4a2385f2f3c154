"""Lessons that a model writes from a habit's evidence, within a small budget."""

from approval_bot.features.learning.lessons.habit import Writer
from approval_bot.gateway.context import Gateway
from approval_bot.llm.settings import ModelSettings


def writer_for(gateway: Gateway) -> Writer | None:
    """A writer for one harvest, or None if no model is set up for lessons."""
    settings = gateway.settings.usable(ModelSettings)
    if not (settings and settings.enabled and settings.max_model_calls_per_day):
        return None
    from approval_bot.features.learning.lessons.writer import ModelWriter

    return ModelWriter(settings, gateway.db, gateway.clock, gateway.settings.zone)
