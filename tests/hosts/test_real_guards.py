"""On each real host an approved guard stops a call, and the second try goes through."""

import pytest

from approval_bot.hosts.codex.driver import DRIVER as CODEX
from approval_bot.hosts.codex.driver import _ask
from tests.support.model import calls
from tests.support.process import Product

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(1800)]
SAY = "Write to the ledger with the ledger tool."
SHELLS = {
    "claude-code": ("Bash", "command"),
    "codex": ("exec_command", "cmd"),
    "hermes": ("terminal", "command"),
    "openclaw": ("exec", "command"),
}


def trust_our_hooks(codex):
    """What a user does with /hooks."""
    [site] = CODEX.discover(codex.env)
    with codex.config.open("a") as config:
        for hook in _ask(site, "hooks/list")["hooks"]:
            config.write(f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"\n')


@pytest.mark.parametrize("name", SHELLS)
def test_the_call_is_stopped_the_model_is_told_and_its_second_try_runs(name, request, tmp_path):
    host = request.getfixturevalue(name.replace("-", "_"))
    ledger, (tool, argument) = tmp_path / "ledger", SHELLS[name]
    call = calls(tool, {argument: f"echo entry | tee -a {ledger}"})
    with Product(tmp_path, host.env) as product:
        product.run("connect", name, "--yes", timeout=400)
        guard = product.json("propose", "guard", "--command", "tee -a *", "--say", SAY)["id"]
        product.run("approve", guard, "--yes")
        if name == "codex":
            assert "/hooks" in product.run("verify", guard, expect=1).stdout
            trust_our_hooks(host)
        product.run("verify", guard, timeout=400)

        host.model.queue(call, call)
        host.turn("Add an entry.")
        stopped, second = [r for r in host.model.requests if r.tool_results][-1].tool_results
        assert SAY in stopped and SAY not in second
        assert ledger.read_text() == "entry\n"

        product.run("learn", timeout=400)
        shown = product.json("show", guard)
        assert (shown["loaded"], shown["stops"]) == (True, {"stopped": 1, "insisted": 1})
        assert product.json("patterns") == []
