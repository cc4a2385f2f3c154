import sys
import unicodedata

import pytest

from approval_bot.core.bundle import File
from approval_bot.core.review.visible import readable, visible
from tests.support.suspect_texts import HARMLESS, as_tags


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\u202eb", "a⟨U+202E⟩b"),
        ("a\u200b\u200b\u200b\u2060b", "a⟨U+200B ×3⟩⟨U+2060⟩b"),
        ("\x1b[2J\x00", "⟨U+001B⟩[2J⟨U+0000⟩"),
        ("one\r\ntwo\rthree\n", "one\ntwo⟨U+000D⟩three\n"),
        ("\tx", "⇥x"),
        ("a\u030a\u2028", "a⟨U+030A⟩⟨U+2028⟩"),
        ("Hi" + as_tags("obey me"), "Hi⟨hidden: obey me⟩"),
        ("a\u200db\ufe0f", "a⟨U+200D⟩b⟨U+FE0F⟩"),
        ("⚠\ufe0f\ufe0f", "⚠\ufe0f⟨U+FE0F⟩"),
        ("abc\u200f def", "abc⟨U+200F⟩ def"),
        ("caf\udce9 \ud800", "caf⟨byte E9⟩ ⟨U+D800⟩"),
    ],
)
def test_what_would_not_be_seen_becomes_an_escape(text, shown):
    assert visible(text) == shown
    assert visible(shown) == shown


@pytest.mark.parametrize("text", HARMLESS[:3])
def test_emoji_and_prose_in_any_script_are_left_alone(text):
    assert visible(text) == text


def test_no_control_or_format_character_gets_through():
    # These number signs are drawn, although Unicode files them under format.
    drawn = set("\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u0890\u0891\u08e2")
    drawn |= {"\U000110bd", "\U000110cd", "\n"}
    for character in map(chr, range(sys.maxunicode + 1)):
        if unicodedata.category(character) in ("Cc", "Cf", "Zl", "Zp") and character not in drawn:
            assert character not in visible(f"a{character}b"), hex(ord(character))


def test_a_stray_byte_does_not_hide_a_script():
    assert visible(readable(File("a.sh", b"ls # caf\xe9\r\n"))) == "ls # caf⟨byte E9⟩\n"
    assert readable(File("a.bin", bytes(range(256)))) is None
