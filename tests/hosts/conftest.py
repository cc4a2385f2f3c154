import pytest

from tests.support.hosts import ClaudeCode, Codex, Hermes, OpenClaw
from tests.support.model import ScriptedModel


def _running(kind):
    @pytest.fixture
    def host(tmp_path):
        with ScriptedModel() as model, kind(tmp_path, model) as running:
            yield running

    return host


openclaw, hermes, codex = _running(OpenClaw), _running(Hermes), _running(Codex)
claude_code = _running(ClaudeCode)
