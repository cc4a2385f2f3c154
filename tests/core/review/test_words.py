import pytest

from approval_bot.core.review import words
from approval_bot.core.review.similarity import opposite


@pytest.mark.parametrize(
    ("sentence", "shape"),
    [
        ("No, always verify the folders before deploying", "befor deploy folder verify"),
        ("Don't use npm, put it in package.json", "package.json put ¬npm"),
        ("Никогда не удаляй файлы", "¬удал ¬файл"),
    ],
)
def test_a_sentence_keeps_the_shape_that_stored_patterns_know_it_by(sentence, shape):
    assert " ".join(sorted(words.meaning(sentence))) == shape


@pytest.mark.parametrize(("one", "other"), [("tabs", "spaces"), ("upper", "lower")])
def test_learning_and_the_card_know_the_same_opposites(one, other):
    a, b = (f"Write the generated report table header line with {word}" for word in (one, other))
    assert opposite(a, b)
    assert not words.alike(words.meaning(a), words.meaning(b))
