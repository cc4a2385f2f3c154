"""The learning loop through the real command, and through the real bot."""

import json
from datetime import UTC, datetime, timedelta

from tests.support.process import Product
from tests.support.transcripts import claude_call, write_lines

ERROR = "Exit code 127\nbash: python: command not found"


def write_session(folder, session):
    time = (datetime.now(UTC) - timedelta(hours=2)).isoformat()
    failed = claude_call("a", "Bash", {"command": f"python {session}.py"}, ERROR, time, session)
    fixed = claude_call("b", "Bash", {"command": f"python3 {session}.py"}, None, time, session)
    write_lines(folder / f"{session}.jsonl", failed + fixed)


def test_a_mistake_fixed_in_two_sessions_becomes_a_rule_with_one_tap(product, phone, tmp_path):
    for session in ("one", "two"):
        write_session(tmp_path / "transcripts", session)
    product.start()
    assert product.json("ingest", tmp_path / "transcripts")["failed_calls"] == 2
    assert product.json("ingest", tmp_path / "transcripts")["failed_calls"] == 0
    product.run("learn")

    card = phone.wait_for("use `python3`", "2 times in 2 sessions", button="Approve")
    phone.tap(card, "Approve")
    phone.wait_for_edit(card, "Installed")
    assert "python3" in product.run("boot").stdout
    assert "python3" in product.json("capsules", "python")[0]["steps"][0]

    phone.send("/report")
    assert "1 newly approved" in phone.wait_for("Weekly report").text


def test_the_commands_list_and_change_what_was_learned(tmp_path):
    product = Product(tmp_path)
    for session in ("one", "two"):
        product.run(
            "log", "main", "error", "exec_fail", "saving", "Bad comma", "--session", session
        )
    assert [event["pattern"] for event in product.json("events")] == [None, None]
    assert product.json("learn")["failure-replay"] == "1 failure patterns found, 1 signal actions"
    (pattern,) = product.json("patterns")
    assert (pattern["count"], pattern["sessions"], pattern["verdict"]) == (2, 2, "signal")
    assert product.run("events", "--pattern", pattern["id"]).stdout.count("Bad comma") == 2

    gene = product.json("patterns", "--teach", pattern["id"], "Run jq on the file")["id"]
    product.run("approve", gene, "--yes")
    assert [each["id"] for each in product.json("genes", "--filter", "exec_fail")] == [gene]
    assert product.json("genes", "--wont-fix", gene)[0]["status"] == "wont-fix"
    rules = json.loads((product.home / "learning/genes.json").read_text())["rules"]
    assert [rule["active"] for rule in rules] == [False]
    assert product.json("report")["gene_health"] == {"wont-fix": 1}
    assert "nope" in product.run("ingest", "nope", expect=1).stderr
