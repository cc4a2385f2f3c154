from hypothesis import given, settings
from hypothesis import strategies as st

from approval_bot.core.message import Bold, Button, Excerpt, Message, Theirs
from approval_bot.routes.telegram.render import html, keyboard
from tests.support.botapi import render
from tests.support.botapi.text import MAX_TEXT

PIECES = [
    *("/approve_k7m2xq", "@someone", "https://a.example/x", "SKILL.md", "#tag", "a@b.org"),
    *("</code>", "</pre>", "</blockquote>", "<b>", '<a href="https://a.example">', "&lt;", "&"),
    *("\n", "\r", "\t", " ", "\0", "\u202e", "\u2028", "\u030a", "\udc80", "😀" * 900, "<" * 5000),
]
hostile = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=12).map("".join)


@settings(max_examples=120)
@given(hostile, hostile, hostile)
def test_other_peoples_words_always_fit_and_can_never_be_tapped(name, body, language):
    lines = ((Bold("Skill"), " ", Theirs(name)), Excerpt(body, language[:9]), "/reject_a2b3c4")
    seen = render(html(Message(lines)).encode(errors="replace").decode())
    assert len(seen.text) <= MAX_TEXT
    assert seen.tappable == ["/reject_a2b3c4"]
    assert seen.marked("bold") == ["Skill"]


def test_many_styled_lines_do_not_push_code_past_telegrams_hundred_entities():
    seen = render(html(Message(tuple((Bold("a"), " ", Theirs("/undo_x")) for _ in range(150)))))
    assert seen.tappable == []


def test_a_long_excerpt_is_folded_and_a_short_one_is_open():
    short, long = (render(html(Message((Excerpt("+a\n" * n, "diff"),)))) for n in (3, 40))
    assert [(e.type, e.extra) for e in short.entities] == [("pre", {"language": "diff"})]
    assert {entity.type for entity in long.entities} == {"pre", "expandable_blockquote"}


def test_a_button_that_telegram_would_refuse_does_not_cost_the_message():
    rows = ((Button("Unlock", "unlock " + "é" * 30),), (Button("Undo", "undo k7m2xq"),))
    [[button]] = keyboard(Message(("x",), rows)).inline_keyboard
    assert (button.text, button.callback_data) == ("Undo", "undo k7m2xq")
