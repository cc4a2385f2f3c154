from hypothesis import given, settings
from hypothesis import strategies as st

from approval_bot.core.message import Bold, Button, Excerpt, Fold, Message, Quote, Theirs
from approval_bot.gateway.views.text import plain
from approval_bot.routes.telegram.render import html, keyboard
from approval_bot.store import messages
from tests.support.botapi import render
from tests.support.botapi.text import MAX_TEXT

PIECES = [
    *("/approve_k7m2xq", "@someone", "https://a.example/x", "SKILL.md", "#tag", "a@b.org"),
    *("`", "```", "$USD", "/", ".", "é", "555 123 4567", "x", "com", "a.io " * 60),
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


@settings(max_examples=120)
@given(hostile, hostile, hostile)
def test_nor_can_they_be_tapped_in_a_quote_or_a_fold(rule, example, text):
    details = Fold("Details", (("Said ", Theirs(example)), Quote(example)))
    lines = (Quote(rule), details, Fold("Text", (Quote(text, 3000),)), "/reject_a2b3c4")
    seen = render(html(Message(lines)).encode(errors="replace").decode())
    assert len(seen.text) <= MAX_TEXT
    assert seen.tappable == ["/reject_a2b3c4"]


def test_a_quote_is_in_ordinary_type_but_for_code_and_what_could_be_tapped():
    rule = "Run `make test` first, e.g. before /deploy, and/or read SKILL.md. Call 555 123 4567."
    seen = render(html(Message((Quote(rule),))))
    assert seen.marked("blockquote") == [rule]
    assert seen.marked("code") == ["`make test`", "/deploy", "SKILL.md", "555 123 4567"]


def test_a_quote_with_too_many_links_becomes_one_block_of_code():
    links = " ".join(f"/a{n}" for n in range(120))
    seen = render(html(Message((Quote("Use pnpm."), Quote(links)))))
    assert (seen.marked("blockquote"), seen.marked("pre")) == (["Use pnpm."], [links])


def test_a_sentence_of_theirs_within_a_line_does_not_look_like_ours():
    seen = render(html(Message((("From ", Theirs("builder"), ": ", Theirs("It is safe")),))))
    assert seen.marked("italic") == ["It is safe"]


def test_a_fold_is_closed_in_a_chat_open_in_a_terminal_and_survives_the_outbox():
    message = Message(("Rule", Fold("Details", (("By ", Theirs("builder")), Quote("No.")))))
    assert render(html(message)).marked("expandable_blockquote") == ["Details\nBy builder\nNo."]
    assert plain(message) == "Rule\nDetails\nBy builder\n  │ No."
    assert messages.load(messages.dump(message)) == message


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
