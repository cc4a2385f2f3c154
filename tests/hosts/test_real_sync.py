"""The whole loop with the real Claude Code on a second machine."""

import pytest

from tests.support.botapi import BotApi
from tests.support.model import calls
from tests.support.process import Product, wait_until
from tests.support.remote import RemoteAgent, answers, free_port

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(900)]


def test_a_remote_claude_code_gets_what_was_approved_and_proves_it(claude_code, tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with BotApi() as api, Product(tmp_path / "hub", api.env) as hub:
        hub.env["APPROVAL_BOT_API_PORT"] = str(port)
        token = hub.json("token", "issue", "scout")["token"]
        hub.start()
        with RemoteAgent(tmp_path / "far", url, token) as far:
            far.env |= claude_code.env
            far.home.mkdir()
            (far.home / ".env").write_text(
                f"APPROVAL_BOT_API_URL={url}\nAPPROVAL_BOT_API_TOKEN={token}\n"
            )
            wait_until(lambda: answers(url), "the API", 90)
            far.run("connect", "claude-code", "--yes")
            here = ("--project", claude_code.home)
            proposals = [
                far.propose_skill("tidy", description="Use when asked to tidy."),
                far.propose_gene("installing packages", "use pnpm"),
                far.propose_gene("naming files", "write them in lower case", *here),
                far.json("propose", "guard", "--command", "touch *", "--say", "Hands off.")["id"],
            ]
            for proposal in proposals:
                hub.run("approve", proposal, "--yes")
            far.run("sync", timeout=300)
            assert [hub.json("show", one)["loaded"] for one in proposals] == [True] * 4

            edit = calls("Edit", file_path=str(claude_code.home / "no"), old_string="a")
            claude_code.model.queue(calls("Bash", command="touch made"), edit)
            claude_code.turn("Hello")
            request = claude_code.model.requests[-1]
            for words in ("use pnpm", "in lower case", "- tidy: Use when asked", "Hands off."):
                assert words in request.text
            assert not (claude_code.home / "made").exists()

            # No hook sees a call with bad arguments, so only the transcript can tell of it.
            far.run("sync", timeout=300)
            assert "InputValidationError" in hub.run("events").stdout
