"""Tuesday's mistake changes what each real host's agent is told on Wednesday."""

import json
from contextlib import nullcontext

import pytest

from tests.support.hosts import ClaudeCode, CodexInCodeMode, Hermes, OpenClaw
from tests.support.model import ScriptedModel, calls
from tests.support.process import Product

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(1800)]
PATIENCE = 300


def in_a_script(command):
    return calls("exec", f"text(await tools.exec_command({json.dumps({'cmd': command})}))")


HOSTS = {
    "openclaw": (OpenClaw, lambda command: calls("exec", command=command)),
    "hermes": (Hermes, lambda command: calls("terminal", command=command)),
    "codex": (CodexInCodeMode, in_a_script),
    "claude-code": (ClaudeCode, lambda command: calls("Bash", command=command)),
}


def put_tool_in(folder):
    tool = folder / "export-report"
    tool.write_text(
        '#!/bin/sh\n[ "$2" = --format=csv ] && echo Exported && exit 0\n'
        'echo "export-report: error: no output format was given" >&2\nexit 2\n'
    )
    tool.chmod(0o755)


@pytest.mark.parametrize("name", HOSTS)
def test_a_repeated_failure_becomes_a_rule_that_the_next_fresh_request_holds(name, api, tmp_path):
    kind, runs = HOSTS[name]
    with (
        ScriptedModel() as model,
        kind(tmp_path, model) as host,
        Product(tmp_path, host.env | api.env) as product,
    ):
        put_tool_in(host.workspace if kind is OpenClaw else host.home)
        product.run("connect", name, "--yes", timeout=PATIENCE)
        product.start()
        # OpenClaw's turns are far quicker through its gateway.
        with host.gateway() if kind is OpenClaw else nullcontext():
            for report in ("sales", "stock"):
                model.queue(
                    runs(f"./export-report {report}"),
                    runs(f"./export-report {report} --format=csv"),
                    "It is exported.",
                )
                host.turn(f"Export the {report} report.")
            product.run("learn", timeout=PATIENCE)
            card = api.phone.wait_for("--format=csv", button="Approve", timeout=60)
            assert not any("--format=csv" in asked.system for asked in model.requests)

            earlier = len(model.requests)
            api.phone.tap(card, "Approve")
            api.phone.wait_for_edit(card, "Loaded by", timeout=PATIENCE)
            assert len(model.requests) == earlier, "The proof spent tokens."
            [rule] = [each["name"] for each in product.json("installed") if each["kind"] == "gene"]

            host.turn("Export the payroll report.")
            fresh = model.requests[earlier]
            assert "export-report" in rule and "--format=csv" in rule
            assert rule in fresh.text and not fresh.tool_results
