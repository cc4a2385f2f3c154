"""Tuesday's lesson changes what a real OpenClaw agent is told on Wednesday."""

import pytest

from tests.support.botapi import BotApi
from tests.support.model import calls
from tests.support.process import Product

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(1800)]
PATIENCE = 300


def test_a_repeated_failure_becomes_a_rule_that_the_next_fresh_request_holds(openclaw, tmp_path):
    tool = openclaw.workspace / "export-report"
    tool.write_text(
        '#!/bin/sh\n[ "$2" = --format=csv ] && echo Exported && exit 0\n'
        'echo "export-report: error: no output format was given" >&2\nexit 2\n'
    )
    tool.chmod(0o755)
    with BotApi() as api, Product(tmp_path, openclaw.env | api.env) as product:
        product.run("connect", "openclaw", "--yes", timeout=PATIENCE)
        product.start()
        with openclaw.gateway():
            for report in ("sales", "stock"):
                openclaw.model.queue(
                    calls("exec", command=f"./export-report {report}"),
                    calls("exec", command=f"./export-report {report} --format=csv"),
                    "It is exported.",
                )
                openclaw.turn(f"Export the {report} report.")
            product.run("learn", timeout=PATIENCE)
            card = api.phone.wait_for("--format=csv", button="Approve", timeout=PATIENCE)
            assert not any("--format=csv" in asked.system for asked in openclaw.model.requests)

            api.phone.tap(card, "Approve")
            api.phone.wait_for_edit(card, "Installed and loaded", timeout=PATIENCE)
            [line] = [
                line
                for line in (openclaw.workspace / "AGENTS.md").read_text().splitlines()
                if "--format=csv" in line
            ]
            assert line[:100] in card.text

            earlier = len(openclaw.model.requests)
            openclaw.turn("Export the payroll report.")
            fresh = openclaw.model.requests[earlier]
            assert line in fresh.system and not fresh.tool_results
