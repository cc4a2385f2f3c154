"""Orders that their user marks as lasting: "Remember…", "from now on…"."""

import re

# A hook compiles the patterns only for a message that holds one of these.
_HINTS = (
    *("remember", "now on", "forward", "future", "henceforth", "memori", ".md", "memory"),
    *("запомни", "впредь", "отныне", "на будущее", "с этого момента"),
    *("recuerda", "de ahora", "lembre", "de agora", "souviens", "retiens", "désormais"),
    *("dorénavant", "de maintenant", "merk", "ab jetzt", "ab sofort", "zukunft"),
    *("记住", "記住", "以后", "今后", "从现在", "覚えて", "今後", "これから", "기억해", "앞으로"),
)
_LEAD_IN = r"(?:(?:and|also|but|so|please|pls|just|ok(?:ay)?|no|yes|hey|oh|always)\b[\s,]*)*"
_REMEMBER = (
    rf"(?i)^{_LEAD_IN}(?:(?:remember|memori[sz]e)(?: this| that)?(?: for (?:later|next time))?\b"
    r"(?!-)(?! (?:when|what|how|where|why|who|me|the (?:time|last)"
    r"|we (?:had|did|were)|i (?:said|told)))"
    r"|(?:add|save|put|write) (?:this|that|it) (?:rule )?(?:in|to|into) (?:your )?"
    r"(?:\w+\.md|memory)\s*:"
    r"|запомни(?:те)?(?:,? что)?\b|recuerda(?: que)?\b|lembre(?:-se)?(?: de| que)?\b"
    r"|(?:souviens-toi|retiens)(?: que)?\b|merke? dir\b|请?[记記]住|覚えて(?:おいて)?(?=[:：、])"
    r"|기억해(?:줘)?(?=[:,]))[\s,:：，、—-]*(?:to )?"
)
_FROM_NOW = (
    r"(?i)(?:\bfrom now on(?:wards?)?\b|\bhenceforth\b"
    rf"|^{_LEAD_IN}(?:(?:going|moving) forward|in (?:the )?future(?=,? (?:please|always|never|don"
    r"|do not|use|make sure|ask))|for future reference)\b"
    r"|\b(?:впредь|отныне|на будущее|с этого момента|de ahora en adelante|a partir de a[hg]ora"
    r"|de agora em diante|désormais|dorénavant|à partir de maintenant|ab jetzt|ab sofort)\b"
    r"|^(?:以后|今后|从现在(?:起|开始)|今後(?:は|(?=、))|これからは|앞으로는?))[\s,:：，、—-]*"
)
_ABOUT_OTHERS = r"(?i)\b(?:he|she|it|they)(?: will|'ll)\b"
_SENTENCE_END = r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?])\s+|(?<=[。！？])|(?<![:：])\n+"
_QUOTED = r"\"[^\"]*\"|`[^`]*`|“[^”]*”|«[^»]*»"
_SHORTEST = 6


def sentences(text: str) -> list[str]:
    """The user's own: no fenced code and no quoted reply."""
    lines = "\n".join(text.split("```")[::2]).splitlines()
    prose = "\n".join(line for line in lines if not line.lstrip().startswith(">"))
    return [" ".join(each.split()) for each in re.split(_SENTENCE_END, prose) if each.strip()]


def order_in(sentence: str) -> str:
    """What is ordered, without the words that mark it as lasting. Empty if there are none."""
    lower = sentence.lower()
    if not any(hint in lower for hint in _HINTS):
        return ""
    unquoted = re.sub(_QUOTED, lambda quoted: "x" * len(quoted[0]), sentence)
    if not sentence.endswith(("?", "？")) and (mark := re.match(_REMEMBER, unquoted)):
        order = re.sub(_FROM_NOW, "", sentence[mark.end() :])
    elif mark := re.search(_FROM_NOW, unquoted):
        order = sentence[: mark.start()] + sentence[mark.end() :]
        if re.search(_ABOUT_OTHERS, unquoted[: mark.start()]):
            return ""
        if order.endswith(("?", "？")) and not re.match(r"(?i)(?:can|could|would) you ", order):
            return ""
    else:
        return ""
    order = order.rstrip(" ,.!?。！")
    is_an_order = len(order.split()) > 1 or not order.isascii()
    return order if is_an_order and len(order) >= _SHORTEST else ""


def first_order(text: str) -> str:
    """The first sentence that holds such an order."""
    lower = text.lower()
    if not any(hint in lower for hint in _HINTS):
        return ""
    return next(filter(order_in, sentences(text)), "")
