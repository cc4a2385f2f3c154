"""Whether a typed message gives an order. In doubt it does, since a card is easily rejected."""

import re
import unicodedata
from enum import Enum, auto

from approval_bot.core.naming import is_id
from approval_bot.core.talk import phrases

_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
_UNSPACED_SMALL_TALK = re.compile("|".join(sorted(phrases.UNSPACED_SMALL_TALK, key=len)[::-1]))
_SHORTEST_UNSPACED = 4
_QUOTED = re.compile(r"`[^`]*`|\"[^\"]*\"|“[^”]*”|«[^»]*»")
_QUESTION_MARK = re.compile(r"^¿|[?？؟]\W*$|[α-ωά-ώ];$")
_ADDRESS = re.compile(r"https?://\S+")


class Remark(Enum):
    ORDER = auto()
    QUESTION = auto()
    STATEMENT = auto()
    """It says something, but seems to ask for nothing."""
    SMALL_TALK = auto()


def read(text: str) -> Remark:
    text = _QUOTED.sub(" quoted ", _ADDRESS.sub("", text)).strip().casefold()
    words = _words(text.replace("never mind", "nevermind"))
    if _QUESTION_MARK.search(text) or (words and words[-1].endswith(phrases.QUESTION_ENDINGS)):
        return Remark.QUESTION
    if _is_small_talk(words):
        return Remark.SMALL_TALK
    first, second, *_ = *words, ""
    orders = not phrases.ORDERING.isdisjoint(words)
    # "Where possible, use pnpm" opens as a question does.
    if _opens_a_question(first, second) and not (orders and "," in text):
        return Remark.QUESTION
    if first in phrases.OPENERS | phrases.SUBJECTS and not orders:
        return Remark.STATEMENT
    return Remark.ORDER


def _words(text: str) -> list[str]:
    """Letters, marks and digits. The marks matter: `\\w` would cut Hindi and Thai words up."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " * (c in " \n\t,") for c in text)
    return [word for word in "".join(kept).split() if any(map(str.isalpha, word))]


def _is_small_talk(words: list[str]) -> bool:
    telling = [word for word in words if word not in phrases.SMALL_TALK and not is_id(word)]
    if _UNSPACED.search(joined := "".join(telling)):
        return len(_UNSPACED_SMALL_TALK.sub("", joined)) < _SHORTEST_UNSPACED
    return len(words) < 2 or not telling


def _opens_a_question(first: str, second: str) -> bool:
    return first in phrases.ASKING or second in phrases.ASKED_ABOUT.get(first, ())
