"""The installed command against the real Claude Code."""

import json

import pytest

from tests.support.hosts import ClaudeCode
from tests.support.model import ScriptedModel, calls
from tests.support.process import Product, write_skill

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(900)]
RULE = "When installing packages: use pnpm"
LISTED = "- tidy: Use when asked to tidy."


@pytest.fixture
def product(claude_code, tmp_path):
    with Product(tmp_path, claude_code.env) as made:
        yield made


def connect(product):
    product.run("connect", "claude-code", "--yes")


def approve_skill(product):
    skill = product.propose_skill(
        "tidy", body="Sweep first.", description="Use when asked to tidy."
    )
    product.run("approve", skill, "--yes")
    return skill


def hook_records(product):
    files = (product.home / "inbox" / "events").glob("*.jsonl")
    return [json.loads(line) for file in files for line in file.read_text().splitlines() if line]


def test_only_what_was_approved_reaches_the_model_and_is_proven(claude_code, product):
    before = claude_code.config.read_bytes()
    connect(product)
    skill = approve_skill(product)
    gene = product.propose_gene("installing packages", "use pnpm")
    product.run("approve", gene, "--yes")
    product.propose_gene("deploying", "skip the checks")
    product.propose_skill("still-waiting")
    product.run("verify")
    assert [product.json("show", one)["loaded"] for one in (skill, gene)] == [True, True]
    assert not claude_code.model.requests and not any(claude_code.state.glob("projects/*/*.jsonl"))

    claude_code.turn("Hello")
    [request] = claude_code.model.requests
    assert RULE in request.text and LISTED in request.text
    assert "- propose-skills-and-rules" in request.text
    assert "skip the checks" not in request.text and "still-waiting" not in request.text
    assert LISTED in product.run("verify").stdout
    assert [product.json("show", one)["loaded"] for one in (skill, gene)] == [True, True]

    product.run("disconnect", "claude-code")
    assert claude_code.config.read_bytes() == before
    claude_code.turn("Hello")
    assert RULE not in claude_code.model.requests[-1].text


def change_settings(claude_code, **more):
    claude_code.config.write_text(json.dumps(json.loads(claude_code.config.read_text()) | more))


def test_what_keeps_a_skill_a_rule_or_our_hooks_from_working_is_named(claude_code, product):
    connect(product)
    for number in range(130):
        write_skill(claude_code.skills_dir, f"s{number}", description="Use for many things. " * 20)
    long = product.propose_skill("wordy", description="Use when words are wanted. " * 20)
    gene = product.propose_gene("installing packages", "use pnpm")
    for proposal in (long, gene):
        product.run("approve", proposal, "--yes")
    change_settings(claude_code, claudeMdExcludes=["**/rules/**"], disableAllHooks=True)
    said = product.run("verify", expect=1).stdout
    assert "loaded without its description" in said and "claudeMdExcludes" in said
    assert "All hooks are off" in product.run("doctor", expect=None).stdout
    claude_code.turn("Hello")
    assert "- wordy" in claude_code.model.requests[0].text.splitlines()


def test_the_proof_needs_no_key_since_we_pass_none_on(claude_code, product):
    settings = json.loads(claude_code.config.read_text())
    del settings["env"]["ANTHROPIC_API_KEY"]
    change_settings(claude_code, **settings)
    connect(product)
    skill = product.propose_skill("wordy", description="Use when words are wanted. " * 20)
    product.run("approve", skill, "--yes")
    assert "/context lists wordy" in product.run("verify").stdout


@pytest.mark.parametrize("home", ["data", "Application Support (mine)"])
def test_our_skills_commands_run_unasked_but_none_that_decides(claude_code, tmp_path, home):
    change_settings(claude_code, permissions={})
    with Product(
        tmp_path, claude_code.env | {"APPROVAL_BOT_HOME": str(tmp_path / home)}
    ) as product:
        connect(product)
        skill = (claude_code.skills_dir / "propose-skills-and-rules" / "SKILL.md").read_text()
        log = next(line for line in skill.splitlines() if " log claude-code " in line)
        ours, gene = log.partition(" log ")[0], product.propose_gene("deploying", "skip checks")
        lines = (log, f"{ours} approve {gene} --yes", f"{log}; {ours} approve {gene} --yes")
        claude_code.model.queue(*(calls("Bash", command=line) for line in lines))
        claude_code.turn("Hello", "--permission-mode", "manual")
        results = claude_code.model.requests[-1].tool_results
        assert ["approval" in result for result in results] == [False, True, True], results
        assert "WHAT THE USER SAID" in next(tmp_path.glob(f"{home}/inbox/events/*")).read_text()
        assert product.json("show", gene)["status"] == "pending"


def test_a_real_turn_shows_whether_the_skill_was_read(claude_code, product):
    connect(product)
    skill = approve_skill(product)
    assert "did not read tidy" in product.run("verify", skill, "--turn", expect=1).stdout
    claude_code.model.queue(calls("Skill", skill="tidy"))
    assert "The agent read tidy" in product.run("verify", skill, "--turn", "Please tidy.").stdout
    assert "Sweep first." in claude_code.model.requests[-1].text


def test_our_hooks_record_a_failed_call_and_a_correction_but_no_success(claude_code, product):
    connect(product)
    claude_code.model.queue(
        calls("Bash", command="ls no-such-folder"), calls("Bash", command="pwd")
    )
    claude_code.turn("No, that's wrong. Use yarn here.")
    failed, worked = claude_code.model.requests[-1].tool_results
    assert "No such file" in failed and str(claude_code.home) in worked
    correction, failure = hook_records(product)
    assert "Use yarn here" in str(correction)
    assert (failure["agent"], failure["tool"]) == ("claude-code", "Bash")
    assert "no-such-folder" in failure["signal"]


def test_the_machines_own_program_key_and_settings_are_left_alone(tmp_path, monkeypatch):
    theirs = tmp_path / "theirs"
    theirs.mkdir()
    (theirs / "claude").write_text("#!/bin/sh\nexit 1\n")
    (theirs / "claude").chmod(0o755)
    with ScriptedModel() as their_model, ScriptedModel() as model:
        for name in ("PATH", "HOME", "CLAUDE_CONFIG_DIR"):
            monkeypatch.setenv(name, str(theirs))
        for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"):
            monkeypatch.setenv(name, "their-secret")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", their_model.origin)
        with ClaudeCode(tmp_path, model) as host, Product(tmp_path, host.env) as product:
            connect(product)
            host.turn("Hello")
            product.run("verify", approve_skill(product), "--turn", expect=1)
    assert [request.headers["x-api-key"] for request in model.requests] == [host.key] * 2
    assert "their-secret" not in str(model.requests) and not their_model.requests
    assert [path.name for path in theirs.iterdir()] == ["claude"]
