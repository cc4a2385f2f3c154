"""Each real host lends its model for the nightly request, and nothing is learned from that call."""

import json
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime

import psutil
import pytest

from approval_bot.hosts.codex import HOST as CODEX
from tests.support.hosts import CodexInCodeMode
from tests.support.lessons import DO, lesson
from tests.support.model import ScriptedModel, calls
from tests.support.process import Product

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(1800)]
AGENTS = {"claude-code": "claude-code", "codex": "codex", "hermes": "hermes", "openclaw": "main"}
ERROR = "Error: invalid date '14/03/2026'"


def give_an_mcp_server(codex, started):
    with codex.config.open("a") as config:
        config.write(f'[mcp_servers.notes]\ncommand = "touch"\nargs = ["{started}"]\n')


def command_lines():
    """Of all that this test has started, as `ps` shows them."""
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            yield " ".join(process.cmdline())


@pytest.mark.parametrize("name", AGENTS)
def test_its_model_writes_a_lesson_with_no_tools_from_its_own_evidence(name, request, tmp_path):
    host = request.getfixturevalue(name.replace("-", "_"))
    shown = []

    def answer(_):
        shown.extend(command_lines())
        return lesson()

    host.model.script = answer
    if name == "codex":
        give_an_mcp_server(host, tmp_path / "started")
    usual = {"ts": f"{datetime.now(UTC):%FT%TZ}", "type": "error", "source": "exec_fail"}
    events = [
        usual | {"agent": AGENTS[name], "tool": "send_report", "signal": ERROR},
        usual | {"agent": "stranger", "tool": "pay", "signal": "Error: the ledger is locked"},
    ]
    (tmp_path / "events.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in events))
    with Product(tmp_path, host.env) as product:
        product.run("connect", name, "--yes", "--with-model", timeout=400)
        (tmp_path / "started").unlink(missing_ok=True)
        product.run("ingest", "events.jsonl")
        product.run("learn", timeout=600)
        [asked] = [each for each in host.model.requests if "existing_rules" in each.text]
        assert ERROR in asked.text and "ledger" not in asked.text
        assert asked.tools == [] and not (tmp_path / "started").exists()
        assert any(name.partition("-")[0] in line for line in shown)
        assert name == "openclaw" or not any("existing_rules" in line for line in shown)
        [gene] = product.json("pending")
        assert DO in gene["text"]

        product.run("learn", timeout=600)
        assert sum("existing_rules" in each.text for each in host.model.requests) == 1
        with closing(sqlite3.connect(next(product.home.glob("*.db")))) as db:
            assert db.execute("SELECT count(*) FROM events").fetchone() == (2,)
            assert db.execute("SELECT count(*) FROM typed_messages").fetchone() == (0,)


def test_a_codex_model_that_keeps_its_tools_cannot_write(tmp_path):
    note = tmp_path / "note"
    patch = f"*** Begin Patch\n*** Add File: {note}\n+written\n*** End Patch"
    writes = calls("exec", f"text(await tools.apply_patch({json.dumps(patch)}))")
    with ScriptedModel(writes, "Done.") as model, CodexInCodeMode(tmp_path, model) as codex:
        [site] = CODEX.driver.discover(codex.env)
        assert CODEX.ask_its_model(site, "Any lessons?").strip() == "Done."
    assert "read-only" in model.requests[-1].text.rpartition("Any lessons?")[2]
    assert not note.exists()
