"""Find what a user's sentence asks for from now on, apart from the complaint or thanks in it."""

import re

from approval_bot.capture.detect import detect

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_PREAMBLE = re.compile(
    r"^(?:(?:no+|nope|stop|wait|wrong|again|ugh|hey|please|thanks?(?: you)?|but|actually"
    r"|redo(?: it)?|that[’']?s wrong|as i said|one more time|for the \w+ time"
    r"|нет|стоп|не так|опять|ещ[её] раз|повторяю|спасибо|пожалуйста|переделай(?: это)?)"
    r"\s*[,.!:;—-]+\s*"
    r"|(?:i (?:already |just )?(?:told you|asked you|said)(?: to)?|please|but|from now on|next time"
    r"|you (?:should|must|need to|have to)|но|в следующий раз"
    r"|я (?:же |уже )?(?:просил|говорил|сказал)а?)[,:]?\s+)+",
    re.I,
)
_REQUEST = re.compile(
    r"(?:^|[,.;:!]\s+)(?:always|never|do not|don[’']?t|stop \w+ing|avoid|use|prefer|run|write|put"
    r"|send|keep|ask|check|add|call|make|format|reply|answer|include|read|confirm|only|validate"
    r"|verify|ensure|pass|set|show|give|cite|save|quote|sort|attach|leave|skip"
    r"|всегда|никогда|пиши|ставь|не \w+[йи](?:те)?"
    # Imperatives by their ending, but not those that only ask for another go.
    r"|(?!давай|переделай|сделай|попробуй|случай)\w{2,}[аяу]й(?:те)?)\b"
    r"|\b(?:instead of|rather than|should(?:n[’']t)?|must|вместо|надо|нужно)\b",
    re.I,
)
# A sentence about "this" or "for now" steers one task, and would puzzle a later session.
_PASSING = re.compile(
    r"\b(?:for now|this time|right now|th(?:is|at) (?:one|in)|пока|сейчас)\b", re.I
)
_PRAISED = re.compile(
    r"\b(?:(?:thanks|thank you) for (?=\w+ing\b)|(?:love|like|appreciate|great|good|nice|glad)"
    r" (?:it )?(?:that|how|when) you |(?:спасибо|нравится|круто|отлично|молодец),? (?:что|когда) )"
    r"(?:ты )?([^.!?]+)",
    re.I,
)


def is_request(text: str) -> bool:
    return bool(_REQUEST.search(text))


def lasting_request(said: str) -> str:
    """As "use pnpm" is in "Why npm? I told you to use pnpm". Empty if there is none."""
    sentences = [_PREAMBLE.sub("", each) for each in _SENTENCE_END.split(said.strip())]
    if not any(map(is_request, sentences)) or _PASSING.search(said):
        return ""
    return " ".join(each for each in sentences if is_request(each) or _explains(each))


def _explains(sentence: str) -> bool:
    return bool(sentence) and not sentence.endswith("?") and detect(sentence)["type"] == "none"


def praised_practice(said: str) -> str:
    """As "citing the sources" is in "thanks for citing the sources"."""
    found = _PRAISED.search(said)
    return found[1].strip() if found else ""
