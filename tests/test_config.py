from datetime import time

import pytest

from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.gateway import machine_checks
from tests.support.desk import open_desk
from tests.support.process import Product


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("APPROVAL_BOT_HOME", str(tmp_path))
    return tmp_path


def test_the_environment_beats_the_env_file_which_beats_the_homes(home, monkeypatch):
    names = ["APPROVAL_BOT_CHAT_ID", "APPROVAL_BOT_TOPIC_ID", "APPROVAL_BOT_CARDS_PER_DAY"]
    (home / ".env").write_text("".join(f"{name}=1\n" for name in names))
    (home / "given").write_text("".join(f"{name}=2\n" for name in names[:2]))
    monkeypatch.setenv(names[0], "3")
    settings = Settings.load(str(home / "given"))
    assert (settings.chat_id, settings.topic_id, settings.cards_per_day) == (3, 2, 1)


def test_an_env_file_in_the_current_directory_is_not_read(home, monkeypatch):
    (home / "work").mkdir()
    (home / "work/.env").write_text("APPROVAL_BOT_APPROVERS=666\n")
    monkeypatch.chdir(home / "work")
    assert Settings.load().approvers == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_ordinary_settings_file_reads_like_a_clean_one(home, encoding):
    lines = [
        "export approval_bot_approvers = 1, 2  # both of us",
        "",
        "APPROVAL_BOT_TIMEZONE='europe/berlin'",
        'APPROVAL_BOT_DIGEST_TIME="7:30 PM"',
        "APPROVAL_BOT_QUIET_HOURS=22:00 - 8",
        "APPROVAL_BOT_CHAT_ID=",
    ]
    (home / ".env").write_bytes("\r\n".join(lines).encode(encoding))
    settings = Settings.load()
    assert (settings.approvers, settings.chat_id) == ((1, 2), None)
    assert (settings.timezone, settings.digest_time) == ("Europe/Berlin", time(19, 30))
    assert settings.quiet_hours == (time(22), time(8))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CHAT_ID", "me"),
        ("APPROVERS", "@me"),
        ("TIMEZONE", "Mars/Olympus"),
        ("DIGEST_TIME", "25:00"),
        ("DIGEST_TIME", "25am"),
        ("DIGEST_TIME", "13am"),
        ("QUIET_HOURS", "30pm-8am"),
        ("QUIET_HOURS", "night"),
        ("BOOT_BUDGET", "1.000"),
        ("MESSAGES_PER_MINUTE", "2.000"),
        ("SKILLS_DIR", "$NOT_SET_ANYWHERE/skills"),
        ("INBOX", "${NOT_SET_ANYWHERE}/inbox"),
        ("PROXY", "gopher://127.0.0.1:9"),
        ("CARDS_PER_DAY", "-1"),
        ("TELEGRAM_API_URL", "localhost"),
    ],
)
def test_a_bad_setting_is_named(home, monkeypatch, name, value):
    monkeypatch.setenv(f"APPROVAL_BOT_{name}", value)
    with pytest.raises(Refused, match=f"APPROVAL_BOT_{name} is not valid"):
        Settings.load()


def test_a_missing_env_file_is_named(home):
    with pytest.raises(Refused, match=r"nowhere\.env cannot be read"):
        Settings.load(str(home / "nowhere.env"))


def test_a_child_process_is_given_no_secret(home, monkeypatch):
    for name in ("APPROVAL_BOT_TELEGRAM_TOKEN", "APPROVAL_BOT_APPRISE_URLS", "LLM_API_KEY"):
        monkeypatch.setenv(name, "hush-hush")
    settings = Settings.load()
    assert "hush-hush" not in f"{settings.public_values()} {settings!r}"


def test_an_alert_address_keeps_its_own_commas(home, monkeypatch):
    monkeypatch.setenv("APPROVAL_BOT_APPRISE_URLS", "json://a?to=x,y, form://b json://c")
    urls = [url.get_secret_value() for url in Settings.load().apprise_urls]
    assert urls == ["json://a?to=x,y", "form://b", "json://c"]


def test_variables_in_a_settings_file_are_filled_in_and_a_password_is_left_alone(home, monkeypatch):
    monkeypatch.setenv("HOME", "/home/me")
    monkeypatch.setenv("APPROVAL_BOT_INBOX", "$HOME/inbox")  # As systemd and Docker pass it on.
    lines = [
        'APPROVAL_BOT_SKILLS_DIR="$HOME/skills"',
        "BASE=/srv/agent",
        "APPROVAL_BOT_BOOT_FILE=${BASE}/AGENTS.md",
        "APPROVAL_BOT_APPRISE_URLS=json://me:pa$Sword$_@a",
        "APPROVAL_BOT_HEARTBEAT_URL='http://a/$HOME'",
    ]
    (home / ".env").write_text("\n".join(lines))
    settings = Settings.load()
    paths = [str(path) for path in (settings.skills_dir, settings.inbox, settings.boot_file)]
    assert paths == ["/home/me/skills", "/home/me/inbox", "/srv/agent/AGENTS.md"]
    urls = [url.get_secret_value() for url in (*settings.apprise_urls, settings.heartbeat_url)]
    assert urls == ["json://me:pa$Sword$_@a", "http://a/$HOME"]


@pytest.mark.parametrize(
    ("name", "value", "feature"),
    [
        ("LLM_TIMEOUT", "30s", "The model"),
        ("LLM_BASE_URL", "localhost:11434", "The model"),
        ("APPROVAL_BOT_SIGNAL_DAYS", "a month", "Learning"),
        ("APPROVAL_BOT_AGENT_TIMEOUT", "10m", "Training"),
        ("APPROVAL_BOT_API_PORT", "http", "The API"),
    ],
)
async def test_a_bad_optional_setting_switches_off_only_its_feature(home, name, value, feature):
    async with open_desk(home, **{name: value}) as desk:
        proposal = await desk.gene("it rains", "stay in")
        await desk.work()
        await desk.tap(desk.card(proposal), "Approve")
        assert "stay in" in desk.boot_file.read_text()
        digest = (await desk.say("/digest")).text
        assert "could not be drawn" not in digest
        assert (f"{feature} is off." in digest) == name.startswith("APPROVAL_BOT_")
        (failed,) = [check for check in await machine_checks.checks(desk.gateway) if not check.ok]
    assert failed.cause.startswith(f"{feature} is off. {name} is not valid")


def test_the_bot_starts_with_every_optional_feature_set_wrongly_and_says_so(api, tmp_path):
    names = ("API_PORT", "SIGNAL_DAYS", "AGENT_TIMEOUT", "TRIAL_RUNS")
    with Product(tmp_path, api.env | {f"APPROVAL_BOT_{name}": "?" for name in names}) as product:
        product.start()
        rule = product.propose_gene("it rains", "stay in")
        api.phone.tap(api.phone.wait_for("stay in", button="Approve"), "Approve")
        product.wait_for_status(rule, "installed")
        api.phone.send("/status")
        api.phone.wait_for("The API is off.")
        status = product.run("status").stdout
        assert all(name in product.log and name in status for name in names)


def test_a_misspelt_name_is_noticed(home, monkeypatch):
    monkeypatch.setenv("APPROVAL_BOT_DIGEST_TME", "8:00")
    monkeypatch.setenv("LLM_PROVIDER", "of another program")
    assert Settings.load().misspelt() == {"APPROVAL_BOT_DIGEST_TME": "APPROVAL_BOT_DIGEST_TIME"}


@pytest.mark.parametrize("name", ["APPROVAL_BOT_APPRISE_URLS", "APPROVAL_BOT_HEARTBEAT_URL"])
async def test_doctor_names_an_address_for_alarms_that_cannot_work(home, name):
    async with open_desk(home, **{name: "127.0.0.1/hush-hush"}) as desk:
        (failed,) = [check for check in await machine_checks.checks(desk.gateway) if not check.ok]
    assert name in failed.cause and "hush-hush" not in str(failed)
