"""Each way that the route can break has its own diagnosis, in `doctor` and in the running bot."""

from datetime import timedelta

import pytest

from approval_bot.core.route import RouteDown
from approval_bot.gateway.delivery import alerts, route_health
from approval_bot.routes.telegram import listener
from approval_bot.routes.telegram.doctor import checks
from tests.support.botapi import APPROVER, BotApi
from tests.support.process import wait_until
from tests.support.sink import Sink

# The words of the diagnosis, the kind of chat, and what is wrong with it.
BROKEN_CHATS = [
    ("not found", "private", {"id": 5}),
    ("never started", "private", {"state": "never_started"}),
    ("blocked", "private", {"state": "blocked"}),
    ("account was deleted", "private", {"state": "deactivated"}),
    ("kicked", "group", {"state": "kicked"}),
    ("kicked", "supergroup", {"state": "kicked"}),
    ("not a member", "supergroup", {"state": "left"}),
    ("no rights", "supergroup", {"forbids": {"text messages"}}),
    ("topic was not found", "forum", {"topics": set()}),
    ("topic is closed", "forum", {"closed_topics": {7}}),
]


def approver_in(api, kind):
    if kind == "forum":
        return api.phone_of(APPROVER, api.group(topics=[7]), topic=7)
    return api.phone if kind == "private" else api.phone_of(APPROVER, api.group(kind))


@pytest.mark.parametrize(("words", "kind", "fault"), BROKEN_CHATS)
def test_a_broken_chat_is_named_and_its_cards_follow_the_repair(api, idle_bot, words, kind, fault):
    phone = approver_in(api, kind)
    bot, healthy = idle_bot.configure(phone), {name: vars(phone.chat)[name] for name in fault}
    vars(phone.chat).update(fault)
    assert words in bot.doctor()
    assert not api.called("getUpdates")

    bot.start(wait=False).propose("tidy-logs", wait=False)
    wait_until(lambda: words in bot.troubles(), words)
    bot.ahead = timedelta(hours=3)
    vars(phone.chat).update(healthy)
    phone.wait_for("tidy-logs", button="Approve")
    phone.wait_for("works again", "3 hours", words)
    assert bot.doctor() == bot.troubles() == ""


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("TELEGRAM_TOKEN is not set", {"telegram_token": ""}),
        ("CHAT_ID is not set", {"chat_id": ""}),
        ("APPROVERS is not set", {"chat_id": -4000}),
        ("does not accept the bot token", {"telegram_token": "12:wrong"}),
        ("does not accept the bot token", {"telegram_token": "<your token here>"}),
        ("token file", {"telegram_token": "", "telegram_token_file": "/nonexistent"}),
    ],
)
def test_doctor_names_the_setting_at_fault(phone, idle_bot, words, settings):
    assert words in idle_bot.configure(phone, **settings).doctor()


def test_doctor_tells_a_dead_network_from_a_failing_or_busy_server(api, idle_bot):
    api.fail("getMe", 502)
    assert "server answers with an error" in idle_bot.doctor()
    api.rate_limit("getMe")
    assert "too many requests" in idle_bot.doctor()
    api.go_down()
    assert "network is down" in idle_bot.doctor()


def test_an_address_that_is_not_telegrams_is_a_server_error(phone, idle_bot):
    with Sink() as sink:
        idle_bot.configure(phone, telegram_api_url=sink.heartbeat_url)
        assert "APPROVAL_BOT_TELEGRAM_API_URL" in idle_bot.do(checks)[0].remedy


def test_doctor_refuses_a_channel_and_a_topic_in_a_group_without_topics(api, idle_bot):
    assert "channel" in idle_bot.configure(approver_in(api, "channel")).doctor()
    assert "no topics" in idle_bot.configure(approver_in(api, "group"), topic_id=7).doctor()


def test_doctor_leaves_no_message_behind(api, idle_bot):
    phone = approver_in(api, "forum")
    assert idle_bot.configure(phone).doctor() == ""
    assert (phone.messages, api.called("getUpdates")) == ([], [])


def test_the_general_topic_may_be_given_by_its_number(api, idle_bot):
    general = api.phone_of(APPROVER, api.group(topics=[7]))
    idle_bot.configure(general, topic_id=1).start()
    general.wait_for("route works")


def test_cards_still_arrive_where_files_are_forbidden(api, idle_bot):
    phone = approver_in(api, "supergroup")
    phone.chat.forbids = {"documents"}
    bot = idle_bot.configure(phone).start()
    bot.propose("long-one", "A line.\n" * 900)
    phone.wait_for("could not be attached", button="Read it in pages")
    assert phone.find("long-one", button="Approve")
    assert "send files" in bot.doctor()


def test_a_block_is_noticed_at_once_and_raises_the_alarm_elsewhere(phone, idle_bot):
    with Sink() as sink:
        urls = {"apprise_urls": sink.alert_url, "heartbeat_url": sink.heartbeat_url}
        bot = idle_bot.configure(phone, **urls).start()
        bot.propose("tidy-logs")
        phone.wait_for("tidy-logs")
        phone.block()
        [alert] = wait_until(lambda: sink.alerts, "an alert")
        assert "blocked" in alert and "1 proposal is waiting" in alert
        bot.do(alerts.heartbeat)
        assert sink.heartbeats == 0

        phone.unblock()
        phone.wait_for("works again")
        bot.do(alerts.heartbeat)
        assert (sink.heartbeats, len(sink.alerts)) == (1, 1)


def test_a_block_that_no_silent_probe_reveals_is_still_found(api, phone, bot):
    api.actions_reveal_blocks = False
    phone.block()
    wait_until(lambda: "blocked" in bot.troubles())
    assert "blocked" in bot.doctor()
    phone.unblock()
    phone.wait_for("works again")


@pytest.mark.parametrize("method", ["getChat", "sendChatAction", "getChatMember"])
def test_a_server_that_cannot_be_probed_still_gets_cards(api, idle_bot, method):
    phone = approver_in(api, "supergroup")
    api.fail(method, 404, "Not Found: method not found", times=1000)
    idle_bot.configure(phone).start().propose("tidy-logs")
    phone.wait_for("tidy-logs")


def test_a_proxy_that_cannot_be_used_is_named(idle_bot, monkeypatch):
    monkeypatch.setenv("all_proxy", "gopher://127.0.0.1:9")
    with pytest.raises(RouteDown, match="proxy"):
        idle_bot.doctor()


def test_a_token_revoked_while_running_is_reported_once(api, bot):
    api.revoke_token()
    wait_until(lambda: "does not accept the bot token" in bot.troubles())
    assert len(bot.do(route_health.troubles)) == 1


def test_starting_without_a_network_recovers_by_itself(api, phone, idle_bot):
    api.go_down()
    proposal = idle_bot.start(wait=False).propose("tidy-logs", wait=False)
    wait_until(lambda: "network is down" in idle_bot.troubles())
    api.come_back()
    phone.tap(phone.wait_for("tidy-logs"), "Approve")
    idle_bot.wait_for_status(proposal, "installed")


@pytest.mark.parametrize("method", ["sendMessage", "getUpdates"])
def test_a_429_of_ten_hours_is_trouble_at_once(api, bot, method):
    api.rate_limit(method, retry_after=36000)
    api.phone.send("/status")
    wait_until(lambda: " wait" in bot.troubles(), "the trouble")


def test_a_brief_break_in_the_network_raises_no_alarm(api, phone, bot):
    api.go_down()
    bot.propose("tidy-logs", wait=False)
    api.come_back()
    phone.wait_for("tidy-logs")
    bot.settle()
    assert not phone.find("cut off")


@pytest.mark.parametrize("announced", [True, False])
def test_a_migrated_group_is_followed_across_restarts(api, idle_bot, announced):
    old = approver_in(api, "group")
    bot = idle_bot.configure(old).start()
    new = api.phone_of(APPROVER, api.migrate(old.chat, announce=announced))
    proposal = bot.propose("tidy-logs")
    card = new.wait_for("tidy-logs")
    bot.settle()
    bot.configure(old).start()
    new.tap(card, "Approve")
    bot.wait_for_status(proposal, "installed")
    assert (bot.doctor(), len(new.find("tidy-logs"))) == ("", 1)


def test_a_new_chat_gets_the_cards_that_were_waiting_in_the_old(api, phone, bot):
    bot.propose("tidy-logs")
    phone.wait_for("tidy-logs")
    group = approver_in(api, "supergroup")
    bot.configure(group).start()
    group.wait_for("tidy-logs", button="Approve")


def test_another_programs_webhook_is_named_and_left_alone(api, phone, idle_bot):
    api.set_webhook()
    bot = idle_bot.start(wait=False)
    proposal = bot.propose("tidy-logs", wait=False)
    phone.wait_for("may not reach me", "webhook")
    card = phone.wait_for("tidy-logs")
    assert "webhook" in bot.doctor()
    assert (bool(api.updates.webhook), api.menu) == (True, {})

    api.set_webhook("")
    phone.tap(card, "Approve")
    bot.wait_for_status(proposal, "installed")
    phone.wait_for("works again")
    assert bot.doctor() == ""


def test_another_poller_is_named_and_not_fought(api, phone, bot, monkeypatch):
    monkeypatch.setattr(listener, "PAUSES_FOR_A_RIVAL", (600,))
    with api.rival_poller():
        phone.wait_for("may not reach me", "another program is polling")
        polls = len(api.called("getUpdates"))
        bot.propose("tidy-logs")
        phone.wait_for("tidy-logs")
        assert "another program is polling" in bot.doctor()
        assert len(api.called("getUpdates")) == polls
    with BotApi() as own_bot:
        own_bot.token = f"8{own_bot.token}"
        assert bot.configure(own_bot.phone).doctor() == ""


def test_the_bot_recovers_when_the_other_poller_stops(api, phone, bot, monkeypatch):
    monkeypatch.setattr(listener, "POLL_SECONDS", 1)
    with api.rival_poller():
        phone.wait_for("another program is polling")
    assert "Pending: 0" in phone.wait_for("Pending", after=phone.send("/status")).text
    phone.wait_for("works again")
    assert (bot.doctor(), len(phone.find("may not reach me"))) == ("", 1)


def test_polls_that_keep_failing_while_sends_work_are_reported(api, phone, idle_bot, monkeypatch):
    monkeypatch.setattr(listener, "FAILURES_UNTIL_DEAF", 3)
    fault = api.fail("getUpdates", 502, times=1000)
    idle_bot.start(wait=False)
    phone.wait_for("may not reach me", "proxy")
    fault.end()
    phone.wait_for("works again")
