"""The real process, from `propose` to the skills directory."""

import signal
import sqlite3
from contextlib import closing

from tests.support.process import wait_until, write_skill
from tests.support.sink import Sink

FILES = {
    "scripts/tidy.sh": "#!/bin/sh\r\necho tidy\r\n",
    "logo.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
}


def contents(folder):
    return {
        path.relative_to(folder): (path.read_bytes(), bool(path.stat().st_mode & 0o100))
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_one_tap_installs_a_skill_and_a_command_installs_a_gene(api, phone, product):
    product.start()
    assert phone.wait_for("route works").silent
    source = write_skill(product.folder, "tidy-logs", files=FILES)
    reviewed = contents(source)
    product.json("propose", "skill", source, "--agent", "builder")
    (source / "SKILL.md").write_text("changed after it was proposed")
    card = phone.wait_for("tidy-logs", "builder")
    assert (phone.wait_for_file().reply_to, product.skills.exists()) == (card, False)
    phone.tap(card, "Approve")
    phone.wait_for_edit(card, "Approved by Approver", "Installed")
    assert contents(product.skills / "tidy-logs") == reviewed

    product.propose_gene("a test fails", "read the failure first")
    card = phone.wait_for("read the failure first")
    phone.tap_command(card, "/approve_")
    phone.wait_for_edit(card, "Installed")
    assert "read the failure first" in (product.home / "GENES.md").read_text()

    assert "already running" in product.run("run", expect=1).stderr
    assert "running" in product.run("setup", expect=1).stderr
    assert (product.stop(), api.refused, "Traceback" in product.log) == (0, [], False)


def test_a_card_outlives_a_crash_and_a_long_sleep(api, phone, product):
    first, second = product.propose_skill("first"), product.propose_skill("second")
    product.start()
    cards = [phone.wait_for(name, button="Approve") for name in ("first", "second")]
    phone.ask("/status")
    product.kill()

    phone.tap(cards[1], "Reject")
    phone.tap_command(cards[1], "/approve_")
    api.age(8 * 3600)
    tap = phone.tap(cards[0], "Approve")
    again = phone.tap(cards[0], "Approve")
    product.start()
    for card in cards:
        phone.wait_for_edit(card, "Installed")
    assert "Already" in again.answer() and "Already" not in tap.answer()
    assert [product.status(each) for each in (first, second)] == ["installed"] * 2
    assert (len(phone.find("is running and")), len(phone.find("New skill"))) == (1, 2)
    assert product.stop(signal.SIGINT) == 0


def test_a_tap_is_not_confirmed_until_it_is_committed(api, phone, product):
    product.start().propose_skill("tidy-logs")
    card = phone.wait_for("tidy-logs")
    phone.ask("/status")
    api.wait_for_poll()
    with closing(sqlite3.connect(product.home / "approval-bot.db", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        phone.tap(card, "Approve")
        api.wait(lambda: not api.updates.parked, "the bot to fetch the tap")
        product.kill()
    product.start()
    phone.wait_for_edit(card, "Installed")


def test_429_5xx_and_dropped_replies_lose_nothing(api, phone, product):
    api.fail("getMe", 500)
    api.fail("getUpdates", 502)
    api.drop_reply("getUpdates")
    api.rate_limit("sendMessage", containing="tidy-logs")
    api.drop_reply("sendMessage", containing="tidy-logs")
    api.fail("sendDocument", 502)
    api.fail("answerCallbackQuery", 500)
    api.drop_reply("editMessageText", containing="Installed")
    product.start().propose_skill("tidy-logs", files=FILES)
    card = phone.wait_for_file().reply_to
    phone.tap(card, "Approve")
    phone.wait_for_edit(card, "Installed")
    actions = [line for line in phone.ask("/history").text.splitlines() if "· approved" in line]
    assert (len(actions), "Traceback" in product.log) == (1, False)


def test_a_broken_route_is_reported_everywhere_else_and_heals(api, phone, product):
    phone.chat.state = "never_started"
    product.propose_skill("tidy-logs")
    [failed] = [check for check in product.json("doctor", expect=1) if not check["ok"]]
    assert "never started" in failed["cause"] and "press Start" in failed["remedy"]
    with Sink() as sink:
        product.env["APPROVAL_BOT_APPRISE_URLS"] = sink.alert_url
        product.env["APPROVAL_BOT_HEARTBEAT_URL"] = sink.heartbeat_url
        product.start().wait_for_log("never started")
        assert "never started" in wait_until(lambda: sink.alerts, "an alert")[0]
        digest = product.home / "digest.md"
        wait_until(lambda: digest.exists() and "never started" in digest.read_text())
        assert "1 proposal is waiting" in digest.read_text()
        assert sink.heartbeats == 0

        phone.start()
        phone.wait_for("tidy-logs", button="Approve")
        phone.wait_for("cut off for")
    product.run("doctor")


def test_a_refused_token_stops_nothing_and_shows_nowhere(api, product):
    secret = api.token.partition(":")[2]
    api.revoke_token()
    product.start().wait_for_log("does not accept the bot token")
    assert product.status(product.propose_skill("tidy-logs")) == "pending"
    said = [product.run(*line, expect=1) for line in (["doctor"], ["digest", "--send"])]
    assert all(
        "token" in (text := each.stdout + each.stderr) and secret not in text for each in said
    )
    files = [path for path in product.home.rglob("*") if path.is_file()]
    assert not any(secret.encode() in path.read_bytes() for path in files)
    assert product.running


def test_a_decision_in_the_terminal_is_announced_and_undone_from_the_phone(phone, product):
    proposal = product.start().propose_skill("tidy-logs")
    card = phone.wait_for("tidy-logs")
    product.run("approve", proposal, "--yes")
    notice = phone.wait_for("in the terminal", button="Undo", after=card)
    assert not notice.silent
    phone.tap(notice, "Undo")
    phone.wait_for_edit(card, "Undone")
    wait_until(lambda: not (product.skills / "tidy-logs").exists())


def test_a_digest_is_sent_without_a_running_bot(phone, product):
    proposal = product.propose_skill("tidy-logs")
    product.run("digest", "--send")
    [digest] = phone.find("digest", "tidy-logs")
    assert f"/show_{proposal}" in digest.commands
