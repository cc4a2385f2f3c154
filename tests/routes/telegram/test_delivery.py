"""Nothing is lost or done twice, whatever happens between us and Telegram."""

import sqlite3
from dataclasses import replace

import pytest

from approval_bot.core.message import Attachment, say
from approval_bot.routes.telegram import handlers
from tests.support.botapi import APPROVER

LONG = "A line of the skill.\n" * 400


@pytest.mark.parametrize("method", ["sendMessage", "sendDocument"])
@pytest.mark.parametrize("status", [500, 502])
def test_a_server_error_only_delays_a_card_and_its_file(api, phone, bot, method, status):
    api.fail(method, status, times=2)
    bot.propose("long-one", LONG, wait=False)
    file = phone.wait_for_file()
    assert phone.find("long-one") == [file.reply_to]


def test_uploads_that_always_time_out_hold_up_no_card(api, phone, bot):
    api.fail("sendDocument", 504, "Gateway Timeout", times=1000)
    bot.propose("long-one", LONG, wait=False)
    bot.propose("next-one", wait=False)
    phone.wait_for("next-one", button="Approve")
    card = phone.wait_for("long-one", "could not be attached")
    phone.tap(card, "Read it in pages")
    phone.wait_for("page 1 of", "A line of the skill.")
    assert (len(api.called("sendDocument")) > 2, bot.troubles()) == (True, "")


def test_an_upload_that_hangs_holds_up_no_card(api, phone, bot):
    api.delay("sendDocument", 3)
    bot.propose("long-one", LONG, wait=False)
    phone.wait_for("long-one")
    bot.propose("next-one", wait=False)
    card = phone.wait_for("next-one")
    assert card.id < phone.wait_for_file().id


def test_a_429_is_waited_out_and_holds_up_no_tap(api, phone, bot):
    bot.propose("first", wait=False)
    card = phone.wait_for("first")
    api.rate_limit("sendMessage", retry_after=1)
    bot.propose("second", wait=False)
    [refused] = api.wait(lambda: api.refused)
    assert "Approved" in phone.tap(card, "Approve").answer()
    phone.wait_for("second")
    assert api.called("sendMessage")[-1].at - refused.at >= 1


def test_a_card_whose_reply_was_dropped_comes_again_and_decides_once(api, phone, bot):
    api.drop_reply("sendMessage")
    proposal = bot.propose("tidy-logs", wait=False)
    orphan = phone.wait_for("tidy-logs")
    again = phone.wait_for("tidy-logs", after=orphan)
    assert "Already" not in phone.tap(orphan, "Approve").answer()
    phone.wait_for_edit(again, "Installed")
    phone.wait_for_edit(orphan, "Installed")
    assert "Already" in phone.tap_data(orphan, f"reject {proposal}").answer()


@pytest.mark.parametrize("method", ["getUpdates", "answerCallbackQuery", "editMessageText"])
def test_a_dropped_reply_loses_no_tap(api, phone, bot, method):
    bot.propose("tidy-logs")
    card = phone.wait_for("tidy-logs")
    api.drop_reply(method, times=2)
    phone.ask("/status")
    phone.tap(card, "Approve")
    phone.wait_for_edit(card, "Approved", "Installed")
    assert phone.find("tidy-logs") == [card]


def test_a_tap_that_is_too_old_to_answer_still_counts(api, phone, bot):
    bot.propose("tidy-logs")
    card = phone.wait_for("tidy-logs")
    with api.changed:
        phone.tap(card, "Approve")
        api.age(100)
    phone.wait_for_edit(card, "Installed")


def test_a_tap_on_a_message_that_telegram_no_longer_shows_us_counts(phone, bot):
    proposal = bot.propose("tidy-logs")
    phone.tap_data(phone.wait_for("tidy-logs"), f"approve {proposal}", inaccessible=True)
    bot.wait_for_status(proposal, "installed")


def test_made_up_button_data_changes_nothing(phone, bot):
    proposal = bot.propose("tidy-logs")
    card = phone.wait_for("tidy-logs")
    for data in ("", "approve", "approve zzzzzz", "approveall x", "pending -1", "💥", "why 1 2"):
        phone.tap_data(card, data).answer()
    assert (bot.status(proposal), phone.find("went wrong")) == ("pending", [])


def test_an_earlier_programs_filter_and_a_lower_update_id_hide_no_command(api, phone, idle_bot):
    api.updates.allowed = ["poll"]
    idle_bot.start()
    phone.ask("/status")
    idle_bot.settle()
    api.updates.next_id = 12_345
    assert "Nothing is waiting" in phone.ask("/pending").text


def test_an_update_that_cannot_be_read_blocks_no_other(api, phone, bot):
    with api.changed:
        api.updates.add("message", {"chat": {"of": "a later version"}})
        asked = phone.send("/pending")
    phone.wait_for("Nothing is waiting", after=asked)


@pytest.mark.parametrize(("failures", "status"), [(2, "installed"), (3, "pending")])
def test_a_locked_database_is_retried_and_then_admitted(phone, bot, monkeypatch, failures, status):
    errors, answer = [sqlite3.OperationalError("database is locked")] * failures, handlers.answer

    async def locked(*arguments):
        if errors:
            raise errors.pop()
        await answer(*arguments)

    monkeypatch.setattr(handlers, "answer", locked)
    proposal = bot.propose("tidy-logs")
    phone.tap(phone.wait_for("tidy-logs"), "Approve")
    bot.settle()
    bot.wait_for_status(proposal, status)
    assert bool(phone.find("did not go through")) == (status == "pending")


def test_a_deleted_card_does_not_stop_its_decision_or_later_cards(phone, bot):
    proposal = bot.propose("tidy-logs")
    phone.delete(phone.wait_for("tidy-logs"))
    assert "Approved" in phone.ask(f"/approve {proposal}").text
    bot.propose("next-one")
    phone.wait_for("next-one")


def test_an_answer_that_cannot_be_delivered_elsewhere_is_no_outage(api, idle_bot):
    group = api.phone_of(APPROVER, api.group())
    bot = idle_bot.configure(group).start()
    with api.changed:
        api.phone.send("/status")
        api.phone.chat.state = "blocked"
    bot.settle()
    assert (len(api.refused), bot.troubles()) == (1, "")


def test_a_picture_that_telegram_refuses_goes_as_a_file(phone, bot):
    chart = Attachment("chart.png", b"not a picture", picture=True)
    bot.do(lambda gateway: gateway.post(replace(say("Report"), attachments=(chart,))))
    assert phone.wait_for_file().document.name == "chart.png"


def test_a_backlog_never_meets_flood_control(api, phone, idle_bot):
    api.flood.enforced = True
    bot = idle_bot.configure(phone, messages_per_minute="")
    for number in range(12):
        bot.propose(f"skill-{number}")
    bot.start(wait=False)
    phone.wait_for("skill-6")
    sends = api.called("sendMessage")
    assert (api.refused, sends[7].at - sends[0].at > 1) == ([], True)
