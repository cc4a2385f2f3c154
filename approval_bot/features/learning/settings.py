"""The learning loop's settings."""

from datetime import datetime, timedelta
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from approval_bot.capture.places import expand
from approval_bot.config import Group, Settings
from approval_bot.core.evidence.pattern import Thresholds


def _at_commas(value: Any) -> Any:
    """Paths may hold spaces."""
    if isinstance(value, str):
        return [expand(item.strip()) for item in value.split(",") if item.strip()]
    return value


Paths = Annotated[tuple[str, ...], BeforeValidator(_at_commas)]


class Sources(Group):
    """What may be read. Hosts, guards and backups need these even while learning is off."""

    learn_from: Paths = ()
    exclude_projects: Paths = ()


class Learning(Group):
    feature = "Learning"

    learn_nightly: bool = True
    instruction_files: Paths = ("AGENTS.md", "TOOLS.md", "SOUL.md", "CLAUDE.md")

    signal_days: int = Field(30, ge=1, le=36500)
    signal_feedback: int = Field(3, ge=1)
    signal_sessions: int = Field(2, ge=1)
    signal_failures: int = Field(5, ge=1)
    burst_seconds: int = Field(60, ge=0, le=86400)

    lessons_per_day: int = Field(5, ge=0)
    questions_per_week: int = Field(3, ge=0)
    retire_after_days: int = Field(90, ge=1, le=36500)
    retire_automatically: bool = False

    @property
    def thresholds(self) -> Thresholds:
        return Thresholds(
            window=timedelta(days=self.signal_days),
            burst=timedelta(seconds=self.burst_seconds),
            feedback=self.signal_feedback,
            sessions=self.signal_sessions,
            failures=self.signal_failures,
        )


def kept_since(settings: Settings, now: datetime) -> datetime:
    """Events are kept for the retention setting, and for as long as they can raise a signal."""
    return now - timedelta(days=max(settings.retention_days, settings.group(Learning).signal_days))
