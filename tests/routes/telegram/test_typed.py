"""What the Telegram app does to typed words, and messages that are not text."""

import pytest

from approval_bot.core.proposal import Status
from approval_bot.store import proposals
from tests.support.botapi.chats import BOT

VOICE = {"voice": {"file_id": "v", "file_unique_id": "v", "duration": 2}}


def waiting(bot):
    found = bot.do(lambda gateway: proposals.with_status(gateway.db, Status.PENDING))
    return [proposal.name for proposal in found]


@pytest.mark.parametrize(
    ("styled", "kept"),
    [
        ("Do: 😀 keep <i>init</i>.py empty", "😀 keep __init__.py empty"),
        ("Do: run <code>jq .</code>,\nthen read it", "run `jq .`, then read it"),
        ("<b>Do:</b> skip a/<b>/x and b/</b>/y", "skip a/**/x and b/**/y"),
        ("Do: read <a href='https://example.org/'>this</a>", "read this (https://example.org/)"),
    ],
)
def test_a_rewording_keeps_what_arrived_as_styles(phone, bot, styled, kept):
    bot.propose_gene("editing", "look first")
    card = phone.wait_for("look first")
    bot.settle()
    phone.ask_styled(styled, reply_to=card)
    assert waiting(bot) == [f"When editing: {kept}"]


def test_a_caption_counts_as_typed_words(phone, bot):
    proposal = bot.propose("tidy-logs")
    card = phone.wait_for("tidy-logs")
    bot.settle()
    phone.send_file("shot.txt", b"x", "/reject wrong", reply_to=card)
    bot.wait_for_status(proposal, "rejected")
    assert bot.do(lambda gateway: gateway.proposal(proposal)).decision_reason == "wrong"


def test_a_voice_note_with_no_caption_is_told_what_the_bot_can_take(phone, bot):
    phone.service(**VOICE)
    phone.wait_for("only text")


def test_a_link_with_a_comma_after_it_is_still_a_command(phone, bot):
    proposal = bot.propose("tidy-logs")
    phone.send(f"/reject_{proposal}, too vague")
    bot.wait_for_status(proposal, "rejected")


def test_in_a_group_a_rule_is_taught_by_its_command_and_not_by_talk(api, idle_bot):
    phone = api.phone_of(api.phone.user, api.group())
    bot = idle_bot.configure(phone).start()
    phone.ask("Never push to main", reply_to=phone.messages[0])
    phone.ask(f"/rule@{BOT.username} Always use pnpm")
    assert waiting(bot) == ["Always use pnpm"]
