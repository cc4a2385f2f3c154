"""A guard from the agent's command to the phone, and back to the agent's hook."""

import json

from tests.support.guards import SAY, before
from tests.support.process import Product, wait_until
from tests.support.transcripts import Run, claude_code


def test_a_guard_is_backtested_approved_on_the_phone_and_stops_a_call(api, phone, tmp_path):
    history = tmp_path / "history.jsonl"
    records = claude_code(Run("npm install a", "Use pnpm", 1), Run("ls"))
    history.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    with Product(tmp_path, api.env) as product:

        def hook():
            return product.run("hook", typed=json.dumps(before("npm install b"))).stdout

        product.run("ingest", history)
        product.start()
        guard = product.json("propose", "guard", "--command", "npm install *", "--say", SAY)
        card = phone.wait_for("In the last 2 calls it would have caught 1", button="Approve")
        assert hook() == ""

        phone.tap(card, "Approve")
        wait_until(lambda: product.json("show", guard["id"])["status"] == "installed")
        assert SAY in hook()
        assert hook() == ""
        assert product.json("show", guard["id"])["stops"] == {"stopped": 1, "insisted": 1}

        rule = product.propose_gene("publishing", "never run `yarn publish`")
        enforcing = product.json("enforce", rule)
        said = product.run("enforce", rule).stdout
        assert "stops yarn publish" in said and f"approve {enforcing['id']}" in said
        assert enforcing["guard"]["match"] == {"command": "yarn publish *"}
        assert enforcing["backtest"] == {"calls": 2, "caught": 0, "wrongly_stopped": 0}
