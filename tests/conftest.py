import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.botapi import BotApi
from tests.support.desk import open_desk

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    """No test may meet the developer's own home, token or model."""
    for name in list(os.environ):
        ours = name.startswith(("APPROVAL_BOT_", "FEEDBACK_LEARNING_", "LLM_", "CLAW_"))
        if ours and not name.startswith("APPROVAL_BOT_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def api():
    with BotApi() as api:
        yield api


@pytest.fixture
def phone(api):
    return api.phone


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path / "home") as opened:
        yield opened
