"""A setting is secret by its type, whatever its name."""

import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import SecretStr

import approval_bot
from approval_bot.agent.settings import Remote
from approval_bot.config import Group, Settings


@pytest.fixture
def settings_with(tmp_path):
    return lambda **values: Settings.of({"APPROVAL_BOT_HOME": str(tmp_path), **values})


@pytest.mark.parametrize(
    "name",
    [
        "APPROVAL_BOT_MAIL_PASSWORD",
        "APPROVAL_BOT_TELEGRAM_TOKN",
        "APPROVAL_BOT_TELEGRAM_TOKEN_FILE",
        "APPROVAL_BOT_API_TOKEN",
        "APPROVAL_BOT_APPRISE_URLS",
        "APPROVAL_BOT_HEARTBEAT_URL",
        "LLM_API_KEY",
    ],
)
def test_a_secret_or_an_unknown_setting_is_kept_from_children_and_logs(settings_with, name):
    settings = settings_with(**{name: "hush-hush"})
    assert name not in settings.public_values()
    assert settings.secret_values() == ["hush-hush"]


def test_the_type_decides_and_the_name_does_not(settings_with):
    class Mail(Group):
        mail_login: SecretStr | None = None
        mail_sort_key: str = ""

    settings = settings_with(APPROVAL_BOT_MAIL_LOGIN="hush-hush", APPROVAL_BOT_MAIL_SORT_KEY="date")
    assert settings.public_values()["APPROVAL_BOT_MAIL_SORT_KEY"] == "date"
    assert settings.secret_values() == ["hush-hush"]


def test_a_child_gets_the_settings_of_a_feature_that_its_parent_never_loaded():
    script = (
        "from approval_bot.config import Settings;"
        "print(*Settings.of({'APPROVAL_BOT_HOME': '/x', 'CLAW_RECIPIENT': 'me'}).public_values())"
    )
    assert "CLAW_RECIPIENT" in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_a_group_is_read_once_for_each_settings(settings_with):
    first, second = (settings_with(APPROVAL_BOT_API_URL=f"http://127.0.0.1:{n}") for n in (1, 2))
    assert first.group(Remote) is first.group(Remote)
    assert second.group(Remote).api_url == "http://127.0.0.1:2"


def test_every_group_stands_where_it_is_looked_for():
    sources = Path(approval_bot.__file__).parent.rglob("*.py")
    names = {source.name for source in sources if "(Group):" in source.read_text()}
    assert names == {"config.py", "settings.py"}
