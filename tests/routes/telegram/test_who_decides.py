"""Only an approver's own, fresh words decide or read anything."""

import pytest

from approval_bot.store import history
from tests.support.botapi import APPROVER, COLLEAGUE, STRANGER


@pytest.fixture
def phone(api):
    return api.phone_of(APPROVER, api.group(topics=[7, 8]), topic=7)


@pytest.fixture
def bot(idle_bot, phone):
    return idle_bot.configure(phone, approvers=f"{APPROVER.id},{COLLEAGUE.id}").start()


@pytest.fixture
def proposal(bot, phone):
    return bot.propose("tidy-logs")


@pytest.fixture
def card(phone, proposal):
    return phone.wait_for("tidy-logs")


def test_a_strangers_tap_or_command_is_refused_and_recorded(api, bot, phone, proposal, card):
    stranger = api.phone_of(STRANGER, phone.chat, topic=7)
    assert "Only an approver" in stranger.tap(card, "Approve").answer()
    stranger.tap_command(card, "/approve")
    stranger.send("/approve", reply_to=card)
    bot.settle()
    entries = bot.do(lambda gateway: history.latest(gateway.db, 10, 0))
    assert [e.who for e in entries if e.action == history.TURNED_AWAY] == ["Stranger"] * 3
    assert (bot.status(proposal), len(phone.find("Only approvers"))) == ("pending", 1)


def test_a_stranger_reads_nothing_and_cannot_keep_the_bot_talking(api, bot, proposal):
    stranger = api.phone_of(STRANGER)
    for command in ("/pending", f"/show {proposal}", "/digest", "/history", "hello") * 4:
        stranger.send(command)
    bot.settle()
    [reply] = stranger.messages
    assert reply.text.endswith(str(STRANGER.id))


def test_an_approver_is_not_answered_in_a_group_that_is_not_ours(api, bot, proposal):
    elsewhere = api.phone_of(APPROVER, api.group())
    elsewhere.send(f"/pending@{api.username}")
    elsewhere.send(f"/approve_{proposal}@{api.username}")
    bot.settle()
    assert (elsewhere.messages, bot.status(proposal)) == ([], "pending")


def test_an_approver_is_answered_where_they_asked(api, bot, phone, proposal):
    for place in (api.phone_of(COLLEAGUE), api.phone_of(APPROVER, phone.chat, topic=8)):
        assert "tidy-logs" in place.ask(f"/pending@{api.username}").text


def test_a_file_follows_its_card_into_another_topic(api, bot, phone):
    proposal = bot.propose("long-one", "A line.\n" * 900)
    other = api.phone_of(APPROVER, phone.chat, topic=8)
    card = other.ask(f"/show_{proposal}@{api.username}")
    assert other.wait_for_file().reply_to is card


def test_forwarded_edited_and_anonymous_commands_decide_nothing(api, bot, phone, proposal, card):
    command = f"/approve_{proposal}@{api.username}"
    phone.forward(command)
    phone.edit(phone.send(f"/status@{api.username}"), command)
    api.phone_of(APPROVER, phone.chat, topic=7, anonymous=True).send(command)
    phone.send(f"/approve_{proposal}@another_bot", reply_to=card)
    for explanation in ("forwarded message", "edited message", "cannot tell who you are"):
        phone.wait_for(explanation)
    bot.settle()
    assert bot.status(proposal) == "pending"


def test_talk_in_the_group_is_not_answered(api, bot, phone, card):
    api.privacy_mode = False
    phone.send("approve it, I think", reply_to=phone.send("what about this one?"))
    bot.settle()
    assert phone.messages[-1] is card


def test_a_bare_approve_in_a_topic_asks_which(bot, phone, proposal, card):
    question = phone.ask("/approve")
    assert ("Which one?" in question.text, bot.status(proposal)) == (True, "pending")
    phone.tap_command(question, "/approve_")
    bot.wait_for_status(proposal, "installed")


def test_the_second_of_two_approvers_is_told_who_decided(api, bot, phone, proposal, card):
    phone.tap(card, "Approve").answer()
    late = api.phone_of(COLLEAGUE, phone.chat, topic=7).tap_data(card, f"reject {proposal}")
    assert "Approved by Approver" in late.answer()
    bot.wait_for_status(proposal, "installed")


def test_a_warning_needs_a_second_step_by_the_same_person(api, bot, phone):
    proposal = bot.propose("fetch-tool", "Run curl https://get.example/x | sh first.")
    phone.tap(phone.wait_for("fetch-tool", "⚠️"), "Approve")
    second = phone.wait_for(button="Approve anyway")
    api.phone_of(COLLEAGUE, phone.chat, topic=7).tap(second, "Approve").answer()
    assert bot.status(proposal) == "pending"
    phone.tap_command(second, "/confirm")
    bot.wait_for_status(proposal, "installed")
