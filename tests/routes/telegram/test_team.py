"""Approvers come and go in the chat, and can work privately while the group is broken."""

import re
from datetime import timedelta

import pytest

from tests.support.botapi import APPROVER, COLLEAGUE, STRANGER


@pytest.fixture
def colleague(api):
    return api.phone_of(COLLEAGUE)


@pytest.fixture
def group(api, idle_bot):
    """The approver in a group of two approvers, to which the bot sends its cards."""
    phone = api.phone_of(APPROVER, api.group("supergroup"))
    idle_bot.configure(phone, approvers=f"{APPROVER.id},{COLLEAGUE.id}").start()
    return phone


def code_in(message):
    return re.search(r"\?start=(\S+)", message.text)[1]


def invite(phone):
    listed = phone.ask("/team")
    phone.tap(listed, "Add a colleague")
    return code_in(phone.wait_for("?start=", after=listed))


def add(phone, guest):
    guest.start(invite(phone))
    phone.tap(phone.wait_for("Is this who", button="Yes"), "Yes")
    guest.wait_for("made you an approver")


def remove(phone, user):
    question = phone.ask(f"/team remove {user.id}")
    phone.tap(question, "Yes")
    phone.wait_for("no longer an approver")


def test_a_colleague_decides_only_once_the_inviter_has_confirmed(phone, colleague, bot):
    proposal = bot.propose("tidy-logs")
    colleague.start(invite(phone))
    question = phone.wait_for("Is this who", str(COLLEAGUE.id))
    colleague.wait_for("has to confirm")
    assert "Only approvers" in colleague.ask(f"/approve {proposal}").text
    assert "Only an approver" in colleague.tap(question, "Yes").answer()
    phone.tap(question, "Yes")
    phone.wait_for_edit(question, "is now an approver")
    bot.settle()
    assert not question.buttons
    bot.configure(phone).start()
    colleague.send(f"/approve {proposal}")
    bot.wait_for_status(proposal, "installed")


def test_a_link_works_once_and_the_inviter_can_say_no(api, phone, colleague, bot):
    code, stranger = invite(phone), api.phone_of(STRANGER)
    assert "still works" in phone.wait_for(after=phone.start(code)).text
    stranger.start(code)
    question = phone.wait_for("Is this who", str(STRANGER.id))
    assert "used already" in colleague.wait_for(after=colleague.start(code)).text
    yes = question.keyboard[0][0]["callback_data"]
    phone.tap(question, "No")
    stranger.wait_for("not confirmed")
    assert "no longer open" in phone.tap_data(question, yes).answer()
    assert "Only approvers" in stranger.ask("/pending").text


@pytest.mark.parametrize(("minutes", "answer"), [(59, "has to confirm"), (61, "over an hour")])
def test_a_link_lasts_an_hour(phone, colleague, bot, minutes, answer):
    code = invite(phone)
    bot.ahead = timedelta(minutes=minutes)
    assert answer in colleague.wait_for(after=colleague.start(code)).text


def test_in_a_group_the_link_is_private_and_all_are_told(api, phone, colleague, group):
    assert "privately" in group.ask("/team add").text
    guest = api.phone_of(STRANGER)
    guest.start(code_in(phone.wait_for("?start=")))
    question = phone.wait_for("Is this who")
    typed = question.keyboard[0][0]["callback_data"]
    assert "Only the person" in colleague.ask(f"/{typed}").text
    phone.tap(question, "Yes")
    for told in (phone, colleague, group):
        told.wait_for("is now an approver")
    assert not group.find("?start=")


def test_one_who_is_removed_decides_nothing_and_their_link_is_void(api, phone, colleague, group):
    code, guest = invite(colleague), api.phone_of(STRANGER)
    remove(phone, COLLEAGUE)
    colleague.wait_for("removed you")
    assert "Only approvers" in colleague.ask("/pending").text
    assert "used already" in guest.wait_for(after=guest.start(code)).text


def test_a_review_in_the_chat_of_one_who_is_removed_shows_them_no_more(phone, colleague, bot):
    first, second = bot.propose("tidy-logs"), bot.propose("ship-it")
    add(phone, colleague)
    colleague.send("/review")
    theirs = colleague.card(first)
    remove(phone, COLLEAGUE)
    farewell = colleague.wait_for("removed you")
    phone.ask(f"/reject {first} for a private reason")
    phone.ask(f"/approve {second}")
    bot.wait_for_status(second, "installed")
    bot.settle()
    assert colleague.find(after=farewell) == [] and "private reason" not in theirs.text


def test_a_card_that_only_a_removed_approver_had_comes_to_the_others(phone, colleague, bot):
    add(phone, colleague)
    colleague.ask("Always use pnpm, never npm")
    remove(phone, COLLEAGUE)
    assert phone.wait_for("Always use pnpm", button="Approve")


@pytest.mark.parametrize("word", ["remove", "drop"])
def test_the_last_approver_cannot_be_removed(phone, bot, word):
    assert "last approver" in phone.ask(f"/team {word} {APPROVER.id}").text


def test_cards_leave_the_private_chat_of_one_who_is_removed(phone, colleague, bot):
    waiting = bot.propose("tidy-logs")
    phone.card(waiting)
    add(phone, colleague)
    remove(colleague, APPROVER)
    farewell = phone.wait_for("removed you")
    colleague.card(waiting)
    later = bot.propose("ship-it")
    colleague.tap(colleague.card(later), "Approve")
    bot.wait_for_status(later, "installed")
    assert phone.find(after=farewell) == []


def test_when_the_bot_is_kicked_approvers_are_told_and_answered_privately(
    api, phone, colleague, group, idle_bot
):
    api.set_state(group.chat, "kicked")
    proposal = idle_bot.propose("tidy-logs", wait=False)
    colleague.wait_for("cannot write in the group", "kicked")
    phone.tap(phone.wait_for("cannot write in the group"), "See what waits")
    phone.wait_for("tidy-logs")
    phone.send(f"/show {proposal}")
    card = phone.card(proposal)
    phone.tap(card, "Approve")
    idle_bot.wait_for_status(proposal, "installed")
    phone.wait_for_edit(card, "✅")
    assert "kicked" in phone.wait_for("kicked", after=phone.send("/status")).text
    api.set_state(group.chat, "member")
    colleague.wait_for("group works again")
    assert len(colleague.find("cannot write")) == 1
