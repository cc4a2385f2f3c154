import pytest

from approval_bot.gateway.delivery import rounds
from approval_bot.routes.telegram import listener
from tests.routes.telegram.running import RunningBot


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    for name in ("PAUSES_AFTER_FAILURE", "PAUSES_FOR_A_RIVAL"):
        monkeypatch.setattr(listener, name, (0.05,))
    monkeypatch.setattr(listener, "PAUSES_FOR_STORAGE", (0.01, 0.01))
    monkeypatch.setattr(rounds, "LONGEST_PAUSE", 0.05)


@pytest.fixture
def idle_bot(api, tmp_path):
    """Its database is open, and it has not started to send or poll."""
    with RunningBot(api, tmp_path) as bot:
        yield bot


@pytest.fixture
def bot(idle_bot):
    return idle_bot.start()
