"""Today's bot, started on the release's home, meets its cards, chat commands and HTTP clients.

The tests share one bot, and each keeps to proposals of its own.
"""

import httpx
import pytest

from tests.release.shapes import lost_fields
from tests.release.stored import Stored
from tests.release.user import User
from tests.support.botapi import APPROVER, BotApi, render
from tests.support.botapi.chats import BOT
from tests.support.bundles import skill_text
from tests.support.process import wait_until

CHAT_COMMANDS = """pending approve reject show undo digest status history installed next snooze edit
    reopen files lock unlock retire help start confirm why reply approveall rejectall verify try
    drift keep revert genes report gene reword teach dismiss trial train runtrial draftcases cancel
    resume"""


class Upgraded:
    def __init__(self, api, user, stored):
        self.api, self.phone, self.user, self.stored = api, api.phone, user, stored
        self.facts = stored.json("facts.json")
        self.ids = self.facts["ids"]
        api.updates.next_id = self.facts["next_update"]
        self.old = [(self._put_back(each), each) for each in self.facts["messages"]]
        self.url = user.with_api()

    def _put_back(self, sent):
        sender = BOT if sent["from_bot"] else APPROVER
        return self.phone.chat.add(sender, render(sent["text"], None), markup=sent["markup"])

    def button(self, start):
        """The message and the data of the first released button whose data starts so."""
        return next(
            (message, button["callback_data"])
            for message, sent in self.old
            for row in (sent["markup"] or {}).get("inline_keyboard", ())
            for button in row
            if button["callback_data"].startswith(start)
        )

    def tap(self, verb, label=None):
        message, data = self.button(f"{verb} {self.ids[label] if label else ''}")
        self.phone.tap_data(message, data).answer()
        return message

    def expect(self, label, status):
        self.user.wait_for_status(self.ids[label], status)


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    stored = Stored(tmp_path_factory.mktemp("released"))
    stored.unpack()
    with BotApi() as api, User(stored.root, api.env) as user:
        upgraded = Upgraded(api, user, stored)
        user.start()
        api.wait_for_poll()
        yield upgraded
        assert (user.stop(), "Traceback" in user.log) == (0, False)


@pytest.fixture
def http(bot):
    headers = {"Authorization": f"Bearer {bot.facts['token']}"}
    with httpx.Client(base_url=bot.url, headers=headers, trust_env=False, timeout=30) as client:

        def listens():
            try:
                return client.get("/health")
            except httpx.ConnectError:
                return None

        wait_until(listens, "the API")
        yield client


def test_approve_on_an_old_card_installs_and_changes_that_card(bot):
    card = bot.tap("approve", "pending")
    bot.expect("pending", "installed")
    installed = bot.user.folder / "user/.claude/skills/write-changelog/SKILL.md"
    assert "List what users will notice." in installed.read_text()
    bot.api.wait(lambda: card.edits, "the card to change")


def test_reject_reasons_undo_and_reopen_on_old_messages_work(bot):
    bot.tap("reject", "to reject")
    bot.expect("to reject", "rejected")
    bot.tap("why", "rejected by tap")
    assert bot.user.json("show", bot.ids["rejected by tap"])["decision_reason"]
    bot.tap("undo", "tapped")
    bot.expect("tapped", "undone")
    bot.tap("reopen", "undone")
    bot.expect("undone", "pending")


def test_a_warning_that_was_half_confirmed_is_confirmed(bot):
    bot.tap("confirm", "warned")
    bot.expect("warned", "installed")


def test_a_command_on_an_old_card_and_a_reply_to_one_work(bot):
    card, _ = bot.button(f"approve {bot.ids['by command']}")
    bot.phone.tap_command(card, "/approve_")
    bot.expect("by command", "installed")
    card, _ = bot.button(f"approve {bot.ids['edited gene']}")
    sent = bot.phone.send("read the whole failure", reply_to=card)
    question = bot.phone.wait_for(after=sent, button="Use as its wording")
    bot.phone.tap(question, "Use as its wording")
    bot.expect("edited gene", "superseded")


def test_an_old_batch_and_an_old_drift_notice_work(bot):
    bot.tap("approveall")
    bot.expect("old gene", "installed")
    bot.tap("revert")
    skill = bot.user.folder / "lab/skills/plot-data/SKILL.md"
    wait_until(lambda: skill.read_text() == skill_text("plot-data"), "the approved bytes")


def test_a_snoozed_card_stays_away_and_no_card_comes_twice(bot):
    def cards(label):
        return [
            message
            for message in bot.phone.find(after=bot.old[-1][0], button="Approve")
            if bot.ids[label] in message.keyboard[0][0]["callback_data"]
        ]

    bot.phone.send("/next")
    bot.api.wait(lambda: cards("gene letter"), "the card of a letter from the inbox")
    assert cards("snoozed") == cards("taught gene") == []


def test_a_gene_keeps_its_trial_cases(bot):
    asked = bot.phone.send(f"/files {bot.ids['project gene']}")
    bot.api.wait(
        lambda: any(
            m.document and b"trials" in m.document.data for m in bot.phone.find(after=asked)
        ),
        "the gene's files",
    )


def test_every_chat_command_is_still_known(bot):
    first = bot.phone.send("/nosuchcommand zzzzzzz")
    for name in (*CHAT_COMMANDS.split(), "noothercommand"):
        bot.phone.send(f"/{name} zzzzzzz")
    # Answers come in order, and only this last one carries that skill's script.
    last = bot.phone.send(f"/files {bot.ids['installed']}")
    bot.api.wait(
        lambda: any(
            m.document and b"scripts/tidy.sh" in m.document.data for m in bot.phone.find(after=last)
        ),
        "the last answer",
    )
    assert len(bot.phone.find("did not understand", after=first)) == 2


def test_the_api_describes_every_route_and_field_that_it_did(bot, http):
    released, today = bot.stored.json("openapi.json"), http.get("/openapi.json").json()
    for path, methods in released["paths"].items():
        for method, operation in methods.items():
            assert operation["responses"].keys() <= today["paths"][path][method]["responses"].keys()
    now = today["components"]["schemas"].values()
    for name, schema in released["components"]["schemas"].items():
        needed = {*schema.get("required", ())}
        assert any(
            schema["properties"].keys() <= other.get("properties", {}).keys()
            and not (name.endswith("Body") and {*other.get("required", ())} - needed)
            for other in now
        ), name


def test_an_old_token_works_on_every_route(bot, http):
    def post(path, **body):
        return http.post(path, json=body).raise_for_status().json()

    receipt = http.get(f"/v1/proposals/{bot.ids['remote']}?wait=0").json()
    assert lost_fields(bot.stored.json("answers.json")[f"show {receipt['id']}"], receipt) == []
    gene = {
        "when": "paging",
        "do": "stop at 100",
        "check": "it ends",
        "project": "",
        "trials": None,
    }
    made = post("/v1/proposals", kind="gene", id="k7m2xqa", reason="r", targets=["lab"], **gene)
    assert (made["id"], made["agent"], made["targets"]) == ("k7m2xqa", "scout", ["lab"])
    files = [
        {"path": "SKILL.md", "text": skill_text("from-afar")},
        {"path": "go.sh", "base64": "IyEvYmluL3NoCg==", "executable": True},
    ]
    assert post("/v1/proposals", kind="skill", name="", files=files)["status"] == "pending"
    event = {"type": "error", "signal": "pnpm: not found"}
    assert post("/v1/events", events=[event])["accepted"] == 1
    state = post("/v1/checkins", name="harvester", note="n", every=24)
    assert {"route_ok", "cause", "remedy", "pending", "as_of"} <= state.keys()
    assert {"ok", "route_ok"} <= http.get("/health").json().keys()

    refusals = {
        401: http.get("/v1/proposals/k7m2xqa", headers={"Authorization": "Bearer wrong"}),
        404: http.get(f"/v1/proposals/{bot.ids['installed']}"),
        422: http.post("/v1/proposals", json={"kind": "gene"}),
    }
    for status, response in refusals.items():
        assert response.status_code == status and {"cause", "remedy"} <= response.json().keys()


def test_the_service_files_health_check_passes_only_beside_a_running_bot(bot, newcomer):
    wait_until(lambda: bot.user.call("health")[0] == 0, "the bot to be healthy", every=0.2)
    newcomer.do("health", expect=1)
