"""The agents' client, called with plain values."""

import subprocess
import sys
from argparse import Namespace

import pytest

from approval_bot.capture import journal
from approval_bot.cli.proposing import client_for
from approval_bot.core.errors import Refused
from approval_bot.disk.inbox import Inbox
from tests.support.process import Product, write_skill

WITH_MODULES = (
    "import sys; from approval_bot.__main__ import main; status = main(); "
    "print(*sys.modules, file=sys.stderr); sys.exit(status)"
)


@pytest.fixture
def inbox(tmp_path, monkeypatch):
    monkeypatch.setenv("APPROVAL_BOT_HOME", str(tmp_path / "home"))
    return Inbox(tmp_path / "home/inbox")


def client():
    return client_for(Namespace(command="propose", env_file=None))


def test_it_proposes_reads_and_checks_in_without_printing(inbox, tmp_path, capsys):
    skill = client().propose_skill(write_skill(tmp_path, "tidy"), agent="scout").content
    gene = client().propose_gene("deploying", "test first", reason="It broke.").content
    assert (skill["name"], skill["agent"], skill["status"]) == ("tidy", "scout", "pending")
    assert client().outcome(f" {gene['id'].upper()} ").content["reason"] == "It broke."
    assert client().check_in("harvester").content["pending"] == 2
    assert client().capsules("anything") == []
    assert capsys.readouterr() == ("", "")


def test_it_logs_an_event_without_its_secret(inbox):
    client().log("scout", " Error ", "401 for password=Xk29dLq81zPw", tool="curl")
    [event] = journal.recent(str(inbox.folder))
    assert (event["agent"], event["type"], event["tool"]) == ("scout", "error", "curl")
    assert event["signal"] == "401 for password=[redacted]"
    with pytest.raises(Refused, match="must be one of"):
        client().log("scout", "grumble", "x")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"agent": "a" * 65}, "at most 64"),
        ({"check": "<!-- x"}, "hides what follows"),
        ({"trials": b"[]"}, "trial cases cannot be used"),
        ({"trials": b" " * 200_001}, "over 200,000 bytes"),
    ],
)
def test_bad_input_is_refused_before_a_letter_is_written(inbox, given, cause):
    with pytest.raises(Refused, match=cause):
        client().propose_gene("a", "b", **given)
    assert not inbox.folder.exists()


def test_with_no_bot_running_a_bad_setting_is_named_and_leaves_no_letter(inbox, monkeypatch):
    monkeypatch.setenv("APPROVAL_BOT_CARDS_PER_DAY", "many")
    with pytest.raises(Refused, match="APPROVAL_BOT_CARDS_PER_DAY is not valid"):
        client().propose_gene("a", "b")
    assert inbox.waiting() == []


def test_beside_a_running_bot_proposing_loads_no_settings_library_or_database(tmp_path, api):
    (tmp_path / "agent.env").write_text(f"APPROVAL_BOT_HOME={tmp_path}/home\n")
    with Product(tmp_path, api.env) as product:
        product.start().wait_for_log("Running in")
        # A loaded machine must not make it give up on the bot.
        patient = "import approval_bot.agent.by_inbox as m; m.RECEIPT_WAIT = 60; "
        line = [sys.executable, "-c", patient + WITH_MODULES, "--env-file", tmp_path / "agent.env"]
        for words in (["skill", write_skill(tmp_path, "tidy")], ["gene", "--when=a", "--do=b"]):
            done = subprocess.run([*line, "propose", *words], capture_output=True, text=True)
            assert done.stdout.split()[1] == "pending", done.stderr
            assert not {"pydantic", "asyncio", "sqlite3", "httpx"} & set(done.stderr.split())
