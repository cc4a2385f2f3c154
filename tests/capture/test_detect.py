import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from approval_bot.capture.detect import detect

CASES = Path(__file__).with_name("feedback_cases.jsonl").read_text(encoding="utf-8").splitlines()
# Feedback Learning's own triggers, each sent as a whole message.
TRIGGERS = {
    "positive": """круто, топ, зашло, красава, спасибо, огонь, имба, супер, отлично, молодец, класс,
        пушка, идеально, чётко, норм, гуд, лайк, волшебно, шикарно, бомба, прекрасно, thanks,
        thank you, great, perfect, nice, awesome, good job, LGTM, cool, excellent, nailed it,
        👍, ❤️, 🔥, 👏, 💯, 😍, 🎉, 🤩, ⚡, 🏆, ✅""",
    "correction": """фигня, переделай, не так, стоп, неправильно, заново, не то, отмени, верни,
        откати, не надо, убери, хрень, бред, чушь, не работает, сломал, опять, ужас, кошмар, плохо,
        неверно, я имел в виду отчёт, я говорил про отчёт, нет сделай короче, точнее, wrong, redo,
        fix it, not right, stop, revert, undo, not that, broken, that's wrong, no, incorrect,
        👎, 🤦, 😤, 🤬, 💩, ❌, 🚫""",
    "requery": "ещё раз, повтори, снова попробуй, опять то же самое, again, retry, try again",
}


@pytest.mark.parametrize("case", [*map(json.loads, CASES)], ids=lambda case: case["type"])
def test_a_message_is_told_by_its_meaning_and_not_by_a_keyword(case):
    assert detect(case["text"])["type"] == case["type"]


@pytest.mark.parametrize("kind", TRIGGERS)
def test_feedback_learnings_triggers_are_covered(kind):
    found = {text.strip(): detect(text)["type"] for text in TRIGGERS[kind].split(",")}
    assert found == dict.fromkeys(found, kind)


def test_the_signal_is_the_users_sentence():
    text = "No, that is wrong. Always use python3, not python."
    assert detect(text)["signal"] == text


def test_a_long_message_is_kept_from_the_sentence_that_holds_the_feedback():
    text = "Here is the log from the night. " * 9 + "You forgot the index. Add it."
    assert detect(text)["signal"] == "You forgot the index. Add it."


@pytest.mark.parametrize(
    "text", ["run this\n```\n# this is wrong\n```", "> that's wrong\nsummarise", "grep `you broke`"]
)
def test_quoted_text_is_not_the_users_opinion(text):
    assert detect(text) == {"type": "none", "source": "none", "signal": "", "confidence": 0}


def test_an_emoji_is_its_own_source():
    assert detect("👍🏽")["source"] == "user_emoji"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.text(max_size=4) | st.sampled_from(["not ", "но", "good", "`", "'", ", ", "no"]))
)
def test_any_text_gets_a_verdict_with_a_short_signal(pieces):
    found = detect("".join(pieces))
    assert bool(found["signal"]) == (found["type"] != "none")
    assert len(found["signal"]) <= 300


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("it still shows the old price", "correction"),
        ("всё ещё падает", "correction"),
        ("please stop apologising", "correction"),
        ("always cite your sources", "correction"),
        ("no emojis please", "correction"),
        ("that made it worse", "correction"),
        ("why did you commit?", "correction"),
        ("I still need to buy milk", "none"),
        ("is it still slow?", "none"),
        ("can you check why the build is broken?", "none"),
        ("почему не работает wifi?", "none"),
        ("no idea, you pick", "none"),
        ("всегда ли нужен паспорт?", "none"),
        ("summarise the same issue for the team", "none"),
    ],
)
def test_a_lasting_fault_or_a_standing_order_is_a_correction_but_a_question_is_not(text, kind):
    assert detect(text)["type"] == kind
