"""The running bot and a running `sync`, in two homes, through an outage and kills."""

from tests.support.botapi import BotApi
from tests.support.bundles import skill_text
from tests.support.process import Product, wait_until
from tests.support.queues import hermes_stages
from tests.support.remote import RemoteAgent, free_port

PATIENCE = 120


def test_a_staged_skill_outlasts_an_outage_and_kills_on_both_sides(tmp_path):
    port = free_port()
    with BotApi() as api, Product(tmp_path / "hub", api.env) as hub:
        hub.env["APPROVAL_BOT_API_PORT"] = str(port)
        token = hub.json("token", "issue", "scout")["token"]
        with RemoteAgent(tmp_path / "far", f"http://127.0.0.1:{port}", token) as far:
            state = far.folder / "user/.hermes"
            state.mkdir()
            assert "cannot be reached" in far.run("connect", "hermes", "--yes").stdout
            record = hermes_stages(state, action="create", name="tidy", content=skill_text("tidy"))
            assert "cannot be reached" in far.run("sync", expect=1).stderr

            far.start("sync", "--watch")
            far.wait_for_log("cannot be reached")
            assert "Another `sync`" in far.run("sync", expect=1).stderr
            hub.start()
            card = api.phone.wait_for("tidy", button="Approve", timeout=PATIENCE)
            far.kill()
            api.phone.tap(card, "Approve")
            wait_until(lambda: any(hub.home.glob("machines/*/*/skills/tidy")), "the install")
            hub.kill()
            assert record.exists() and not (state / "skills/tidy").exists()

            hub.start()
            far.start("sync", "--watch")
            wait_until(lambda: not record.exists(), lambda: far.log, PATIENCE)
            assert (state / "skills/tidy/SKILL.md").read_text() == skill_text("tidy")
            assert hub.json("pending") == []

            hub.run("token", "revoke", "scout")
            assert far.process.wait(PATIENCE) == 1 and "revoked" in far.log
