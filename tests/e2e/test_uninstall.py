"""`uninstall`, in a scratch home with a stand-in `systemctl`."""

import shutil

import pytest

from tests.support.process import CHECKOUT
from tests.support.services import StandIn

SETTINGS = '{"model": "mine"}'
UNIT = "user/.config/systemd/user/approval-bot.service"


@pytest.fixture(autouse=True)
def systemctl(product):
    product.env["PATH"] = str(product.folder / "bin")
    return StandIn(product.folder / "bin")


@pytest.fixture
def claude(product):
    """Connected, with the service installed by hand from `deploy/`."""
    state = product.folder / "user" / ".claude"
    state.mkdir()
    (state / "settings.json").write_text(SETTINGS)
    product.run("connect", "claude-code", "--yes")
    (product.folder / UNIT).parent.mkdir(parents=True)
    shutil.copy(CHECKOUT / "deploy/systemd-user/approval-bot.service", product.folder / UNIT)
    return state


def test_it_shows_its_plan_then_leaves_every_host_and_keeps_the_data(product, claude, systemctl):
    codex = product.folder / "user" / ".codex"
    codex.mkdir()
    product.run("connect", "codex", "--yes")
    rule = product.propose_gene("testing", "run one file")
    product.run("approve", rule, "--yes")
    plan = product.run("uninstall", expect=1).stdout
    assert all(word in plan for word in ("settings.json", "hooks.json", UNIT, "Keep the data"))
    assert systemctl.calls == [] and (claude / "settings.json").read_text() != SETTINGS

    product.run("uninstall", typed="y\n")
    assert (claude / "settings.json").read_text() == SETTINGS and not any(codex.iterdir())
    assert not (claude / "rules/approval-bot.md").exists() and not (product.folder / UNIT).exists()
    assert "--user disable --now approval-bot.service" in systemctl.calls
    assert product.json("show", rule)["id"] == rule
    assert "No host is connected" in product.run("uninstall").stdout


def test_deleting_the_data_spares_what_is_not_ours(product, claude):
    (product.home / "notes.txt").write_text("mine")
    product.run("uninstall", "--yes", "--delete-data")
    assert [path.name for path in product.home.iterdir()] == ["notes.txt"]


def test_no_data_is_deleted_from_a_home_that_is_also_a_hosts_folder(product):
    product.env["CLAUDE_CONFIG_DIR"] = str(product.home)
    (product.home / "skills/mine").mkdir(parents=True)
    product.run("connect", "claude-code", "--yes")
    said = product.run("uninstall", "--yes", "--delete-data", expect=1).stderr
    assert "folders of your own" in said and (product.home / "skills/mine").exists()


def test_a_host_that_cannot_be_restored_keeps_its_backups_and_stops_nothing_else(product, claude):
    (product.home / "hosts/claude-code/connection.json").write_text("{")
    said = product.run("uninstall", "--yes", "--delete-data", expect=1).stdout
    assert "is damaged" in said and not (product.folder / UNIT).exists()
    assert (product.home / "approval-bot.db").exists()


def test_with_nothing_installed_it_makes_no_home(product, systemctl):
    product.run("uninstall", "--yes")
    assert not product.home.exists() and systemctl.calls == []


@pytest.mark.parametrize(
    ("host", "theirs"),
    [
        ("claude-code", ".claude"),
        ("claude-code", ".claude/skills"),
        ("codex", ".codex"),
        ("hermes", ".hermes"),
        ("openclaw", ".openclaw"),
    ],
)
def test_the_folders_that_we_made_go_and_the_users_empty_ones_stay(product, host, theirs):
    user = product.folder / "user"
    (user / theirs).mkdir(parents=True)
    before = sorted(user.rglob("*"))
    product.run("connect", host, "--yes")
    product.run("approve", product.propose_gene("testing", "run one file"), "--yes")
    product.run("connect", host, "--yes")
    product.run("uninstall", "--yes", "--delete-data")
    assert sorted(user.rglob("*")) == before
