"""The recipe in docs/proposals.md, on the real Claude Code."""

import json

import pytest

from tests.support.model import calls
from tests.support.process import COMMAND, Product

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(900)]


def test_an_agent_with_no_shell_permission_proposes_a_rule(claude_code, tmp_path):
    settings = json.loads(claude_code.config.read_text())
    allowed = {"permissions": {"allow": ["mcp__approval-bot"], "deny": ["Bash"]}}
    claude_code.config.write_text(json.dumps(settings | allowed))
    with Product(tmp_path, claude_code.env) as product:
        ours = [f"--env={name}={product.env[name]}" for name in ("APPROVAL_BOT_HOME", "PYTHONPATH")]
        line = (*COMMAND, "mcp", "--agent", "claude-code")
        claude_code.run("mcp", "add", "--scope", "user", "approval-bot", *ours, "--", *line)
        tool = "mcp__approval-bot__propose_rule"
        claude_code.model.queue(calls(tool, when="installing packages", do="use pnpm"))
        claude_code.turn("Hello", "--permission-mode", "manual")
        [waiting] = product.json("pending")
        assert waiting["agent"] == "claude-code" and "use pnpm" in waiting["text"]
        assert waiting["id"] in claude_code.model.requests[-1].tool_results[0]
