"""`connect` and its kin as a user runs them, on hosts of which only the files are here."""

import json
import shlex
import sqlite3
import subprocess
from contextlib import closing

import pytest

from approval_bot.disk.home import DATABASE
from tests.support import histories
from tests.support.bundles import skill_text
from tests.support.process import Product, wait_until, write_skill
from tests.support.queues import hermes_stages

SETTINGS = '{"model": "mine"}'


@pytest.fixture
def product(tmp_path):
    with Product(tmp_path, {"PATH": str(tmp_path / "bin")}) as made:
        yield made


@pytest.fixture
def claude(product):
    state = product.folder / "user" / ".claude"
    (state / "projects" / "-work").mkdir(parents=True)
    (state / "settings.json").write_text(SETTINGS)
    return state


def test_claude_code_from_connect_to_disconnect(product, claude):
    declined = product.run("connect", "claude-code", typed="n\n", expect=1)
    assert "settings.json" in declined.stdout and "PostToolUseFailure" in declined.stdout
    assert (claude / "settings.json").read_text() == SETTINGS
    product.run("connect", "claude-code", typed="y\n")
    gene = product.propose_gene("testing", "run one file")
    product.run("approve", gene, "--yes")

    rules = claude / "rules" / "approval-bot.md"
    [group] = json.loads((claude / "settings.json").read_text())["hooks"]["InstructionsLoaded"]
    event = json.dumps({"hook_event_name": "InstructionsLoaded", "file_path": str(rules)})
    subprocess.run(group["hooks"][0]["command"], shell=True, input=event, text=True, env={})
    assert product.json("verify", gene)["loaded"] is True

    product.run("disconnect", "claude-code")
    assert (claude / "settings.json").read_text() == SETTINGS
    assert not rules.parent.exists() and not (claude / "skills").exists()


def test_gateway_only_leaves_no_hook_and_reads_no_transcript(product, claude):
    product.run("connect", "claude-code", "--yes")
    assert "reads" not in product.run("connect", "claude-code", "--yes", "--gateway-only").stdout
    assert (claude / "settings.json").read_text() == SETTINGS
    assert product.json("drift") == []


def test_the_bot_runs_a_host_with_none_of_its_secrets_and_reports_drift(product):
    state, seen = product.folder / "user" / ".codex", product.folder / "seen"
    state.mkdir()
    (product.folder / "bin").mkdir()
    program = product.folder / "bin" / "codex"
    program.write_text(f"#!/bin/sh\n/usr/bin/env >> {seen}\necho 'It broke.' >&2\nexit 3\n")
    program.chmod(0o755)
    product.env["LLM_API_KEY"] = "not-for-hosts"
    product.run("connect", "codex", "--yes")
    skill = product.propose_skill("tidy")
    product.run("approve", skill, "--yes")
    write_skill(product.folder / "user" / ".agents" / "skills", "sneaky")
    product.start()
    product.wait_for_log("sneaky was added")
    wait_until(lambda: "It broke." in product.run("show", skill).stdout, "the proof", every=0.5)
    assert "HOME=" in seen.read_text() and "not-for-hosts" not in seen.read_text()


def test_a_worker_under_the_agents_account_serves_a_target_that_the_bot_never_reads(tmp_path):
    shared = {"APPROVAL_BOT_INBOX": str(tmp_path / "inbox"), "PATH": str(tmp_path)}
    with Product(tmp_path / "bot", shared) as bot, Product(tmp_path / "agent", shared) as agent:
        state = agent.folder / "user" / ".hermes"
        hermes_stages(state, action="create", name="tidy", content=skill_text("tidy"))
        bot.start().wait_for_log("Running in")
        said = agent.run("connect", "hermes", "--yes").stdout.splitlines()
        [line] = [line for line in said if "targets add" in line]
        bot.run(*shlex.split(line)[1:])
        agent.start("worker")
        bot.wait_for_log("Use when asked to tidy")
        assert not (agent.home / "approval-bot.db").exists()


def test_the_shared_learning_folder_is_adopted_once_its_old_analyser_is_off(product):
    state = product.folder / "user" / ".openclaw"
    (state / "shared" / "learning").mkdir(parents=True)
    (state / "cron").mkdir()
    (state / "cron" / "jobs.json").write_text('["python3 analyze-patterns.py"]')
    assert "still scheduled" in product.run("connect", "openclaw", "--yes").stdout
    assert not (product.home / ".env").exists()
    (state / "cron" / "jobs.json").unlink()
    product.run("connect", "openclaw", "--yes")
    assert f"FEEDBACK_LEARNING_DIR={state}/shared/learning" in (product.home / ".env").read_text()


def test_only_the_flag_lends_the_hosts_model_and_the_cap_is_stated(product, claude):
    def lending_after(*words, **options):
        said = product.run(*words, **options).stdout
        with closing(sqlite3.connect(product.home / DATABASE)) as db:
            return db.execute("SELECT count(*) FROM lent_models").fetchone()[0], said

    lent, said = lending_after("connect", "claude-code", "--yes")
    assert not lent and "16,000 tokens" in said and "--with-model" in said
    assert lending_after("connect", "claude-code", "--yes", "--with-model")[0]
    assert not lending_after("disconnect", "claude-code")[0]
    assert not lending_after("connect", "claude-code", typed="y\ny\ny\n")[0]


def test_the_bot_reads_the_history_of_a_host_that_another_account_connected(product):
    state = histories.write(product.folder / "agent" / ".claude")
    places = ("--skills-dir", state / "skills", "--boot-file", state / "CLAUDE.md")
    host = ("--host", "claude-code", "--agent", "claude-code", "--transcripts", state / "projects")
    product.run("targets", "add", "claude-code", *places, *host)
    product.start().wait_for_log("I read 9 sessions")
    assert product.json("pending")
