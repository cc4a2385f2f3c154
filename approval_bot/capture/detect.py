"""Whether a user's message is praise, a correction or a repeated question, with no model."""

from approval_bot.capture import standing, triggers
from approval_bot.text.scrub import scrub

# A reaction comes first. What follows in a long message is a task or a pasted log.
_READ = 600
_SIGNAL = 300
_LONGEST_PHRASE = 5
_QUOTES = {"`": "`", '"': '"', "“": "”", "«": "»"}
# Stands in for quoted words and code. It is a word itself, and never a trigger.
_MASK = "x"
_AFTER_NO = ("use", "dont", "not", "make", "я", "не", "usa", "utilise", "nimm", "benutze")
_LEAD_INS = ("please", "and", "but", "just", "way", "thats", "its", "пожалуйста", "больше", "но")
_QUESTION_OPENERS = ("is", "does", "did", "are", "was")
_RANK = {"correction": 3, "requery": 2, "positive": 1}


def detect(text: str) -> dict[str, str | float]:
    """The feedback in `text`. Its `signal` is the user's own words, redacted."""
    said = _prose(text)
    masked = _mask(said[:_READ])
    clauses = _clauses(masked)
    found = [
        (*verdict, start, "user_nlp")
        for index, (start, words) in enumerate(clauses)
        if (verdict := _judge(words, index, clauses, brief=len(said) <= _READ))
    ]
    if reaction := _emoji(masked, clauses):
        found.append((reaction, 0.7 if found else 0.9, 0, "user_emoji"))
    if order := standing.first_order(said[: 4 * _READ]):
        found.append(("correction", 0.9, max(0, said.find(order[:20])), "user_nlp"))
    if len(said) > 1 and not said.strip("?"):
        found.append(("requery", 0.6, 0, "user_nlp"))
    if not found:
        return {"type": "none", "source": "none", "signal": "", "confidence": 0}
    kind, confidence, start, source = max(found, key=lambda hit: (_RANK[hit[0]], hit[1]))
    if kind == "positive" and _has_reservation(clauses, start):
        kind, confidence = "correction", 0.6
    return {
        "type": kind,
        "source": "requery" if kind == "requery" else source,
        "signal": _sentences(scrub(said, 4 * _READ), start),
        "confidence": confidence,
    }


def _prose(text: str) -> str:
    """The user's own lines: no fenced code, no quoted reply."""
    outside = "\n".join(text.lstrip("\ufeff").split("```")[::2])
    lines = (line.strip() for line in outside.splitlines())
    return "\n".join(line for line in lines if line and not line.startswith(">"))


def _mask(text: str) -> str:
    position = 0
    while position < len(text):
        closer = _QUOTES.get(text[position])
        if text[position] == "'" and not text[position - 1 : position].strip():
            closer = "'"
        if closer and (end := text.find(closer, position + 1)) > 0:
            text = text[:position] + _MASK * (end + 1 - position) + text[end + 1 :]
            position = end
        position += 1
    return text


def _clauses(text: str) -> list[tuple[int, list[str]]]:
    """Where each clause starts, and its words. `топ-5` and `bad.txt` are single words."""
    clauses: list[tuple[int, list[str]]] = []
    word, fresh = "", True
    for position, letter in enumerate(text + " "):
        joins = word and letter in "-./_'’" and text[position + 1 : position + 2].isalnum()
        if letter.isalnum() or joins:
            word += letter
            continue
        if word:
            plain = word.lower().replace("ё", "е").replace("'", "").replace("’", "")
            if fresh or plain in triggers.BUTS:
                clauses.append((position - len(word), []))
            clauses[-1][1].append(plain)
            word, fresh = "", False
        fresh = fresh or letter in ".,;:!?\n()—–-…，。；：！？、"
    return clauses


def _judge(
    words: list[str], index: int, clauses: list[tuple[int, list[str]]], *, brief: bool
) -> tuple[str, float] | None:
    if not brief and index > 2:
        return None
    following = clauses[index + 1][1] if index + 1 < len(clauses) else []
    if _opens(words + following, triggers.HARMLESS_OPENERS):
        return None
    if " ".join(words) in triggers.LONE_REASKS:
        return "requery", 0.7
    if index < 2 and all(word in triggers.REFUSALS or word == "wait" for word in words):
        return ("correction", 0.7) if words != ["wait"] else None
    if kind := _verdict(words) or _phrase(words) or (index < 3 and _unspaced(words)):
        return kind, 0.8
    if index < 3 and brief and (_redirects(words, index) or _contrasts(words, following)):
        return "correction", 0.6
    if len(words) == 2 and words[0] in triggers.COMPLIMENTS:
        return "positive", 0.6
    return None


def _unspaced(words: list[str]) -> str:
    """Chinese and Japanese put no spaces between words, and Korean joins endings to them."""
    clause = "".join(words)
    if clause.isascii() or clause.startswith(triggers.UNSPACED_HARMLESS):
        return ""
    if clause.startswith(triggers.UNSPACED_OPENERS) or clause.endswith(triggers.UNSPACED_ENDINGS):
        return "correction"
    return "positive" if clause.startswith(triggers.UNSPACED_PRAISE) and len(clause) < 12 else ""


def _verdict(words: list[str]) -> str:
    """What a clause says that is nothing but a judgement, such as "that's not great"."""
    negated = any(word in triggers.NEGATIONS for word in words)
    rest = {word for word in words if word not in triggers.FILLER} - triggers.NEGATIONS
    rest -= triggers.BUTS
    known = (triggers.GOOD, triggers.BAD, triggers.HALT, triggers.AGAIN, triggers.EXPECTED)
    if words[0] in _QUESTION_OPENERS or rest.difference(*known):
        return ""
    if rest & triggers.BAD:
        return "positive" if negated else "correction"
    if rest & triggers.HALT:
        return "" if negated else "correction"
    if rest & triggers.GOOD or (negated and rest):
        return "correction" if negated else "positive"
    return "requery" if rest & triggers.AGAIN else ""


def _phrase(words: list[str]) -> str:
    kinds = set()
    for start, word in enumerate(words):
        # "My printer doesn't work" is a task, and "if it doesn't work" a plan.
        if word in triggers.CONDITIONS or (not start and word in ("my", "мой", "моя", "у")):
            if _opens(words[start:], triggers.COMPLAINTS):  # "Why did you…"
                kinds.add("correction")
            break
        if start and words[start - 1] in triggers.NEGATIONS:
            continue
        if _opens(words[start:], triggers.REASKS):
            kinds.add("requery")
        elif _opens(words[start:], triggers.COMPLAINTS) or _persists(words, start):
            kinds.add("correction")
        elif _opens(words[start:], triggers.PRAISE) and _is_meant(words, start):
            kinds.add("positive")
    return max(kinds, key=_RANK.__getitem__, default="")


def _persists(words: list[str], at: int) -> bool:
    still = words[at] == "still" or words[at : at + 2] in (["все", "еще"], ["сих", "пор"])
    asks = words[0] in _QUESTION_OPENERS or words[0] in ("i", "we")
    return still and not asks and not triggers.UNMENDED.isdisjoint(words[at : at + 3])


def _is_meant(words: list[str], start: int) -> bool:
    """Praise opens its clause or ends it, unlike in "write a thank you note"."""
    if words[start + 1 : start + 2] in (["to"], ["in"]):
        return False
    lead = set(words[:start]) - triggers.GOOD - triggers.EXPECTED
    return lead <= triggers.FILLER


def _redirects(words: list[str], index: int) -> bool:
    """As in "don't use npm", or "use pnpm instead"."""
    while len(words) > 1 and words[0] in _LEAD_INS:
        words = words[1:]
    if words[0] in ("use", "используй") and {"instead", "not", "вместо"} & set(words):
        return True
    if words[0] == "stop" and words[1:] and words[1].endswith("ing"):
        return True
    if words[0] == "no" and words[2:][-1:] == ["please"]:
        return True
    if words[0] in triggers.REFUSALS and len(words) > 1:
        return index == 0 and (words[1] in triggers.FILLER or words[1] in _AFTER_NO)
    return index < 2 and _opens(words, triggers.OPENERS)


def _contrasts(words: list[str], following: list[str]) -> bool:
    """As in "pnpm, not npm", or "не таблицу, а отчёт"."""
    if following[:1] == ["а"]:
        return following[1:2] == ["не"] or "не" in words[-3:-1]
    hedge = following[1:2] in (["sure"], ["urgent"], ["yet"], ["now"], ["just"], ["only"])
    return following[:1] == ["not"] and len(following) < 6 and not hedge and not _verdict(following)


def _opens(words: list[str], phrases: frozenset[str]) -> bool:
    opening = ""
    for word in words[:_LONGEST_PHRASE]:
        opening = f"{opening} {word}" if opening else word
        if opening in phrases:
            return True
    return False


def _has_reservation(clauses: list[tuple[int, list[str]]], start: int) -> bool:
    """However warm its opening, "thanks, but…" is a correction."""
    later = [words for position, words in clauses if position > start]
    return any(words[0] in triggers.BUTS for words in later[:2])


def _emoji(text: str, clauses: list[tuple[int, list[str]]]) -> str:
    alone = all(word in triggers.FILLER for _, words in clauses for word in words)
    if len(text) > _SIGNAL:
        return ""
    if any(sign in text for sign in triggers.BAD_EMOJI + triggers.LONE_BAD_EMOJI * alone):
        return "correction"
    if any(sign in text for sign in triggers.GOOD_EMOJI + triggers.LONE_GOOD_EMOJI * alone):
        # After a request, folded hands mean "please".
        return "" if "🙏" in text and not alone else "positive"
    return ""


def _sentences(said: str, start: int) -> str:
    """All of a short message; of a long one, from the sentence that holds the trigger."""
    if len(said) > _SIGNAL:
        said = said[max(said.rfind(end, 0, start) for end in (". ", "! ", "? ", "\n")) + 1 :]
    said = " ".join(said.split())
    return said if len(said) <= _SIGNAL else said[: _SIGNAL - 1] + "…"
