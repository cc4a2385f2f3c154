"""What real hosts send to the model: a project's rule only there, and no file that a rule names."""

import json
import subprocess

import pytest

from tests.hosts.test_real_guards import trust_our_hooks
from tests.support.model import calls
from tests.support.process import Product

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(900)]
SCOPED, GENERAL = "use the shop's ledger tool", "sign each note"


def sent_from(host, folder):
    host.model.requests.clear()
    host.folder = folder
    host.turn("Hello.")
    return json.dumps([request.body for request in host.model.requests])


def approve(product, do, *flags):
    rule = product.json("propose", "gene", "--when", "working", "--do", do, *flags)["id"]
    product.run("approve", rule, "--yes")
    return rule


def git(*arguments):
    who = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    return subprocess.check_output(["git", *who, *arguments], text=True)


@pytest.mark.parametrize("name", ["claude-code", "codex", "hermes"])
def test_a_projects_rule_reaches_only_agent_sessions_in_that_project(name, request, tmp_path):
    host = request.getfixturevalue(name.replace("-", "_"))
    shop, worktree, blog = tmp_path / "shop", tmp_path / "fix-123", tmp_path / "blog"
    git("init", "-q", shop)
    git("-C", shop, "commit", "-q", "--allow-empty", "-m", "Start")
    git("-C", shop, "worktree", "add", "-q", worktree)
    blog.mkdir()
    with Product(tmp_path, host.env) as product:
        product.run("connect", name, "--yes", timeout=400)
        rule = approve(product, SCOPED, "--project", shop)
        approve(product, GENERAL)
        if name == "codex":
            assert f"[only in {shop}]" in sent_from(host, blog)
            trust_our_hooks(host)
        product.run("verify", timeout=400)
        assert product.json("show", rule)["loaded"] is True

        inside, outside = sent_from(host, worktree), sent_from(host, blog)
        assert SCOPED in inside and "[only in" not in inside and SCOPED not in outside
        assert GENERAL in inside and GENERAL in outside
        assert git("-C", shop, "status", "--porcelain", "--ignored") == ""


def test_a_subagent_of_claude_code_gets_its_projects_rules_too(claude_code, tmp_path):
    with Product(tmp_path, claude_code.env) as product:
        product.run("connect", "claude-code", "--yes", timeout=400)
        approve(product, SCOPED, "--project", claude_code.home)
        task = {"description": "Look", "prompt": "ERRAND", "subagent_type": "general-purpose"}
        claude_code.model.queue(calls("Agent", task))
        claude_code.turn("Hello.")
    bodies = [json.dumps(request.body) for request in claude_code.model.requests]
    its_own = [body for body in bodies if "ERRAND" in body and "Hello." not in body]
    assert its_own and all(SCOPED in body and "[only in" not in body for body in its_own)


def test_claude_code_imports_no_file_that_a_rule_names(claude_code, tmp_path):
    forms = ["read @{} now", "a ` and @{} now", "**@{} now**", "run `cat @{} now`", r"\\@{} now"]
    for number in range(len(forms) + 1):
        (claude_code.home / f"{number}.md").write_text(f"UNREVIEWED-{number}")
    with Product(tmp_path, claude_code.env) as product:
        product.run("connect", "claude-code", "--yes", timeout=400)
        for number, form in enumerate(forms, 1):
            approve(product, form.format(f"~/{number}.md"))
        (claude_code.home / ".claude/rules/mine.md").write_text("- read @~/0.md now\n")
        sent = sent_from(claude_code, claude_code.home)
    assert [n for n in range(len(forms) + 1) if f"UNREVIEWED-{n}" in sent] == [0]
    assert all(f"~/{number}.md" in sent for number in range(1, len(forms) + 1))
