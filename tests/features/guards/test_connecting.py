import json

from tests.support.guards import SAY
from tests.support.process import Product


def test_a_gateway_only_host_is_told_what_it_needs_until_it_is_connected_again(tmp_path):
    state = tmp_path / "user" / ".openclaw"
    state.mkdir(parents=True)
    settings = state / "openclaw.json"
    settings.write_text(theirs := json.dumps({"plugins": {"allow": ["telegram"]}}))
    with Product(tmp_path) as product:
        product.run("connect", "openclaw", "--gateway-only", "--yes")
        guard = product.json("propose", "guard", "--command", "npm *", "--say", SAY)["id"]
        assert "approval-bot connect openclaw" in product.run("show", guard).stdout

        plan = product.run("connect", "openclaw", "--yes").stdout
        assert "our plugin" in plan.partition("index.js\n")[2].splitlines()[0]
        assert "approval-bot connect openclaw" not in product.run("show", guard).stdout
        assert json.loads(settings.read_text())["plugins"]["allow"] == ["telegram", "approval-bot"]
        assert (state / "approval-bot-plugin" / "index.js").exists()
        assert "`approval-bot verify` asks" in product.run("approve", guard, "--yes").stdout

        product.run("disconnect", "openclaw")
    assert settings.read_text() == theirs
    assert not (state / "approval-bot-plugin").exists()


def test_with_no_bot_running_the_terminal_shows_the_backtest_before_it_asks(tmp_path):
    with Product(tmp_path) as product:
        guard = product.json("propose", "guard", "--command", "npm *", "--say", SAY)["id"]
        asked = product.run("approve", guard, typed="n\n", expect=1).stderr
        assert asked.startswith(product.run("show", guard).stdout)
