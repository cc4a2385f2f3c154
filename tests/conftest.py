import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from approval_bot.disk import programs
from tests.support import forking, warming
from tests.support.botapi import BotApi
from tests.support.desk import open_desk
from tests.support.hosts import HOST_VARIABLES, without_hosts
from tests.support.model import ScriptedModel

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    if config.getoption("numprocesses", None):
        forking.start_server()  # Before the workers, so that they share it.


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported and collected stays to the end, so looking for garbage in it is wasted."""
    gc.disable()
    try:
        warming.share_certificates()
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


@pytest.fixture(autouse=True, scope="session")
def _files_kept_only_after_a_failure(request, tmp_path_factory):
    """They may be in memory."""
    yield
    if not request.session.testsfailed:
        shutil.rmtree(tmp_path_factory.getbasetemp(), ignore_errors=True)


@pytest.fixture(autouse=True)
def _forked_children(request):
    marks = ("fresh", "hosts", "system", "browser")
    with pytest.MonkeyPatch.context() as patch:
        if not any(map(request.node.get_closest_marker, marks)):
            patch.setattr(programs, "Popen", forking.popen)
        yield


@pytest.fixture(autouse=True, scope="session")
def _no_hosts_from_outside(tmp_path_factory):
    """No test may meet an agent host of the developer's own, or its key."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(HOST_VARIABLES):
                patch.delenv(name)
        patch.setenv("PATH", without_hosts(os.environ["PATH"], tmp_path_factory.mktemp("path")))
        patch.setattr("os.defpath", without_hosts(os.defpath, tmp_path_factory.mktemp("path")))
        yield


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path, request):
    """No test may meet the developer's own home, token or model."""
    for name in list(os.environ):
        ours = name.startswith(("APPROVAL_BOT_", "FEEDBACK_LEARNING_", "LLM_", "CLAW_"))
        if ours and not name.startswith("APPROVAL_BOT_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    # The others need the developer's pip and browser, and give the product a home of its own.
    if not any(map(request.node.get_closest_marker, ("system", "browser"))):
        monkeypatch.setenv("HOME", str(tmp_path / "user"))


@pytest.fixture
def api():
    with BotApi() as api:
        yield api


@pytest.fixture
def phone(api):
    return api.phone


@pytest.fixture
def server():
    """A model's API, which says "OK" until it is given a `script`."""
    with ScriptedModel(key="sk-" + "Zq7Lm2Xw9Rt4" * 3, models=["m"]) as server:
        yield server


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path / "home") as opened:
        yield opened
