"""The stand-in for Telegram is as strict as the real one, as seen by the real client library."""

import asyncio
import io
from functools import partial

import pytest
from PIL import Image
from telegram import ForceReply, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
)

from tests.support.botapi import APPROVER, ApiError, render

ME = APPROVER.id


@pytest.fixture
async def bot(api):
    async with api.bot() as bot:
        yield bot


def keyboard(data="yes"):
    return InlineKeyboardMarkup([[InlineKeyboardButton("✅ Approve", callback_data=data)]])


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("é<br>", 'Unsupported start tag "br" at byte offset 2'),
        ("1 < 2", 'Unsupported start tag "" at byte offset 2'),
        ("a</b>", "Unexpected end tag at byte offset 1"),
        ("a<b", "Unclosed start tag at byte offset 1"),
        ("<b>a</i>", 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ("<b>a", 'Can\'t find end tag corresponding to start tag "b"'),
    ],
)
def test_bad_html_is_refused_in_telegrams_words(source, reason):
    with pytest.raises(ApiError) as refusal:
        render(source)
    assert refusal.value.description == f"Bad Request: can't parse entities: {reason}"


def test_text_is_rewritten_even_in_code():
    body = render("\n <pre>a\tb\r\u202ec\u200e\u200f\u200b</pre>&lt;&#39;&nbsp;& \n")
    assert body.text == "a bc\u200c\u200f\u200b<'&nbsp;&"
    assert body.marked("pre") == ["a bc\u200c\u200f\u200b"]


def test_only_code_stops_automatic_links():
    live = ["/approve_7", "@someone", "https://a.example/x", "SKILL.md", "#tag", "a@b.org"]
    text = " ".join(live)
    assert render(f"<blockquote><b>{text}</b></blockquote> a/b").tappable == live
    assert render(f"<code>{text}</code><pre>{text}</pre>").tappable == []


def test_entities_past_a_hundred_are_dropped_silently():
    assert render("<code>a</code> " * 100 + "<code>/approve_7</code>").tappable == ["/approve_7"]


async def test_entities_reach_the_client_in_utf16_units(bot):
    source = '😀 <b>hi</b><pre><code class="language-diff">+x</code></pre>'
    sent = await bot.send_message(ME, source, parse_mode="HTML")
    assert [(e.type, e.offset, e.language) for e in sent.entities] == [
        ("bold", 3, None),
        ("pre", 5, "diff"),
    ]


async def test_limits_are_enforced(bot):
    await bot.send_message(ME, "😀" * 4096)
    for call, reason in [
        (partial(bot.send_message, ME, "x" * 4097), "too long"),
        (partial(bot.send_message, ME, " \n"), "non-empty"),
        (partial(bot.send_message, ME, "x", reply_markup=keyboard("é" * 33)), "data_invalid"),
        (partial(bot.send_document, ME, b"x", caption="x" * 1025), "caption is too long"),
        (partial(bot.send_photo, ME, b"not a picture"), "process_failed"),
        (partial(bot.set_my_commands, [("Bad-Name", "x")]), "command_invalid"),
        (partial(bot.send_message, 5, "x"), "not found"),
    ]:
        with pytest.raises(BadRequest, match=reason):
            await call()


async def test_files_arrive_byte_for_byte(api, bot):
    data, picture = bytes(range(256)) + b"\r\n--\r\n", io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    await bot.send_document(ME, data, filename="review.html", disable_notification=True)
    await bot.send_photo(ME, picture.getvalue())
    document, photo = api.phone.messages
    assert (document.document.name, document.document.data) == ("review.html", data)
    assert (document.silent, photo.photo.data) == (True, picture.getvalue())


async def test_edits_follow_telegrams_rules(api, bot):
    sent = await bot.send_message(ME, "a", reply_markup=keyboard())
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_text("a", reply_markup=keyboard())
    await sent.edit_text("b")
    assert api.phone.wait_for("b").buttons == []
    with pytest.raises(BadRequest, match="can't be edited"):
        await (await bot.send_message(ME, "why?", reply_markup=ForceReply())).edit_text("c")
    with pytest.raises(BadRequest, match="no text"):
        await (await bot.send_document(ME, b"x")).edit_text("c")


async def test_a_tap_wakes_a_poll_and_is_answered_once(api, bot):
    await bot.send_message(ME, "card", reply_markup=keyboard())
    poll = asyncio.create_task(bot.get_updates(timeout=20))
    await api.aio.wait_for_poll()
    tap = api.phone.tap(api.phone.wait_for("card"), "Approve")
    [update] = await poll
    await update.callback_query.answer("Done")
    assert (update.callback_query.data, tap.answer()) == ("yes", "Done")
    with pytest.raises(BadRequest, match="too old"):
        await update.callback_query.answer()


async def test_a_tap_expires_long_before_a_message(api, bot):
    await bot.send_message(ME, "/approve_7", reply_markup=keyboard())
    api.phone.tap(api.phone.messages[0], "Approve")
    api.phone.tap_command(api.phone.messages[0], "/approve")
    api.age(151)
    assert [update.message.text for update in await bot.get_updates()] == ["/approve_7"]


async def test_only_a_plausible_offset_confirms(api, bot):
    api.phone.send("one")
    api.phone.send("two")
    first, second = await bot.get_updates()
    assert len(await bot.get_updates(second.update_id + 100)) == 2
    assert await bot.get_updates(first.update_id + 1) == (second,)


async def test_an_earlier_programs_filter_drops_updates(api, bot):
    await bot.get_updates(allowed_updates=["callback_query"])
    api.phone.send("lost")
    assert await bot.get_updates(offset=1) == ()


async def test_the_older_poll_gets_the_conflict(api, bot):
    poll = asyncio.create_task(bot.get_updates(timeout=20))
    await api.aio.wait_for_poll()
    with api.rival_poller(), pytest.raises(Conflict, match="other getUpdates"):
        await poll
    api.set_webhook()
    with pytest.raises(Conflict, match="webhook is active"):
        await bot.get_updates()


@pytest.mark.parametrize(
    ("kind", "state", "reason"),
    [
        ("private", "never_started", "can't initiate"),
        ("private", "blocked", "blocked by the user"),
        ("private", "deactivated", "deactivated"),
        ("group", "kicked", "kicked from the group chat"),
        ("group", "left", "not a member"),
    ],
)
async def test_a_chat_can_be_read_yet_refuse_messages(api, bot, kind, state, reason):
    chat = api.phone.chat if kind == "private" else api.group(kind)
    api.set_state(chat, state)
    assert (await bot.get_chat(chat.id)).type == kind
    assert (await bot.get_updates())[0].my_chat_member.chat.id == chat.id
    with pytest.raises(Forbidden, match=reason):
        await bot.send_message(chat.id, "x")


async def test_only_a_send_finds_a_missing_topic_or_right(api, bot):
    forum = api.group(topics=[7])
    forum.forbids = {"documents"}
    await bot.send_chat_action(forum.id, "typing", message_thread_id=8)
    assert not (await bot.get_chat_member(forum.id, bot.id)).can_send_documents
    with pytest.raises(BadRequest, match="thread not found"):
        await bot.send_message(forum.id, "x", message_thread_id=1)
    with pytest.raises(BadRequest, match="rights to send documents"):
        await bot.send_document(forum.id, b"x", message_thread_id=7)


async def test_a_migrated_group_names_its_successor(api, bot):
    group = api.group("group")
    upgraded = api.migrate(group)
    with pytest.raises(ChatMigrated) as moved:
        await bot.send_chat_action(group.id, "typing")
    assert moved.value.new_chat_id == upgraded.id


async def test_privacy_mode_hides_plain_talk_and_topics_fake_a_reply(api, bot):
    phone = api.phone_of(APPROVER, api.group(topics=[7]), topic=7, anonymous=True)
    phone.send("hello")
    phone.send("/pending")
    phone.send(f"/status@{api.username}")
    [update] = await bot.get_updates()
    assert update.message.text.startswith("/status")
    assert update.message.reply_to_message.forum_topic_created
    assert update.message.sender_chat.id == phone.chat.id


async def test_faults_strike_in_turn(api, bot):
    api.rate_limit("sendMessage")
    api.fail("sendMessage", 502)
    api.drop_reply("sendMessage")
    for error in (RetryAfter, NetworkError, NetworkError):
        with pytest.raises(error):
            await bot.send_message(ME, "x")
    assert len(api.phone.messages) == 1
    api.go_down()
    with pytest.raises(NetworkError):
        await bot.get_me()
    api.come_back()
    api.revoke_token()
    with pytest.raises(InvalidToken):
        await bot.get_me()


async def test_flood_control_refuses_a_long_burst(api, bot):
    api.flood.enforced = True
    with pytest.raises(RetryAfter):
        await asyncio.gather(*(bot.send_message(ME, "x") for _ in range(12)))
