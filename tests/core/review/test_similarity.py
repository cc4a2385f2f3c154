import pytest

from approval_bot.core.review.similarity import Known, look_alikes, opposite
from tests.support.rewordings import COMPATIBLE, OPPOSITE, SAME

KNOWN = [Known(name, text, "installed") for (name, text), _ in SAME]


@pytest.mark.parametrize(("known", "new"), SAME, ids=lambda side: side[1][:30])
def test_the_same_thing_in_other_words_is_named(known, new):
    assert (known[1], False) in [(x.known.text, x.opposite) for x in look_alikes(*new, KNOWN)]


def test_a_loose_rewording_is_named_when_it_stands_alone():
    known = Known("port-in-use", "Free a port that another process is holding.", "installed")
    text = 'Fix "address already in use" by finding and stopping the process on that port.'
    assert [like.known for like in look_alikes("eaddrinuse", text, [*KNOWN, known])] == [known]


@pytest.mark.parametrize(("one", "other"), OPPOSITE, ids=lambda side: side[1][-30:])
def test_a_contradiction_is_pointed_out(one, other):
    assert opposite(one[1], other[1]) and opposite(other[1], one[1])
    best = look_alikes(*other, [*KNOWN, Known(*one, "pending")])
    assert any(like.opposite and like.known.text == one[1] for like in best)


@pytest.mark.parametrize(("one", "other"), SAME + COMPATIBLE, ids=lambda side: side[1][-30:])
def test_rules_that_can_both_be_followed_are_not_opposite(one, other):
    assert not opposite(one[1], other[1]) and not opposite(other[1], one[1])


def test_no_text_is_its_own_opposite():
    texts = [text for pair in SAME + OPPOSITE + COMPATIBLE for _, text in pair]
    texts.append("Use for PDF forms. Do not use for PDF scans or forms in Word.")
    assert [text for text in texts if opposite(text, text)] == []


def test_what_a_skill_is_not_for_contradicts_nothing():
    assert not opposite("Improves forms. Not for signup forms.", "Improves signup forms.")


def test_rules_for_one_occasion_that_ask_different_things_are_not_alike():
    known = [Known("", "When pushing to main: never force push", "installed")]
    assert look_alikes("", "When pushing to main: run the tests", known) == []


def test_different_subjects_are_not_named():
    for known in KNOWN[:10]:
        assert [like.known for like in look_alikes(known.name, known.text, KNOWN[:10])] == [known]


def test_a_contradiction_is_named_ahead_of_closer_copies():
    rule = "When pushing to main: never force push"
    known = [Known("", rule, "rejected", str(number)) for number in range(5)]
    known.append(Known("", "When updating the main branch: force push", "installed", "x"))
    found = look_alikes("", rule, known, limit=2)
    assert [(like.known.ref, like.opposite) for like in found] == [("x", True), ("0", False)]
    assert found[1].score == 1


def test_text_without_spaces_is_compared_too():
    known = [
        Known("a", "从会议记录中提取待办事项", "installed"),
        Known("b", "压缩图片", "installed"),
    ]
    assert [like.known.name for like in look_alikes("c", "提取会议记录的待办事项", known)] == ["a"]


@pytest.mark.parametrize("text", ["", "the of and", "?!", "not " * 100_000], ids=len)
def test_text_that_says_nothing_is_like_nothing(text):
    assert look_alikes("", text, [*KNOWN, Known("", "", "pending")]) == []
    assert not opposite(text, text)
