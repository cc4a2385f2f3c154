import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule


@pytest.mark.parametrize("text", ["always use pnpm, never npm", "When: in doubt, ask", "用 pnpm。"])
def test_a_rule_of_one_sentence_is_stored_and_read_as_written(text):
    assert Rule.read(Rule.sentence(text).bundle()).with_check == text


def test_a_rule_with_a_condition_keeps_its_released_bytes():
    assert Rule.of("a", "b", "c").file.data == b"When: a\nDo: b\nCheck: c\n"


def test_an_empty_sentence_is_refused():
    with pytest.raises(Refused, match="does not say what to do"):
        Rule.sentence(" \n")


def test_a_labelled_part_may_take_several_lines():
    assert Rule.of("a", "b").reworded("Do: one,\nthen two\nCheck: c") == Rule(
        "a", "one, then two", "c"
    )
