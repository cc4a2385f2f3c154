"""How much one sentence sounds like a wish that outlasts its task.

The points are a plain ordering of kinds of wording, and were fitted to nothing.
"""

import re

from approval_bot.capture.standing import order_in

EXPLICIT = 10

_CUES = (
    # It is to be written down.
    (5, r"\b(?:add|put|save|write|note|record|store|extend|rules?)\b.{0,80}"
        r"(?:\b(?:claude|agents|soul)\.?md\b|\b(?:your|to|in|into) memor(?:y|ies)\b|\ba rule\b)"
        r"|\bmemori[sz]e\b|\b(?:keep|bear) in mind\b"),
    # It has been said before, or is said for later.
    (4, r"\b(?:i (?:already |just )?(?:told|asked) you|as i (?:said|mentioned|told)|how many times"
        r"|you (?:keep|always|never) \w+|next time|^in (?:the )?future|going forward|as (?:always"
        r"|usual)|never\b.{0,40}\bagain)\b|я же (?:просил|говорил|сказал)|в следующий раз"
        r"|下次|说过"),
    # It holds every time.
    (3, r"(?:^|[,;:-] *|\b(?:and|but|please|should|must|we|to|you) )(?:always|never)\b"
        r"|\b(?:whenever|(?:every|each|any) time (?:you|we)|by default|as a rule|not\b.{0,40}\bever"
        r"|(?:after|before|on|for|with) (?:each|every|any)|всегда|никогда|каждый раз|siempre|nunca"
        r"|sempre|toujours|jamais|immer|niemals)\b|总是|每次|永远|一律|必ず|常に|毎回|항상|절대"),
    # It tells of a taste, or of how things are done here.
    (3, r"\b(?:(?:i|we)(?:'d| would| really| generally)? (?:prefer|rather|hate|dislike)"
        r"|(?:i|we) (?:do not|don'?t) (?:like|want|use|do)|(?:our|the|my) (?:conventions?|policy"
        r"|standards?|principles?|preference|house style)|we (?:usually|only|always|never|use)"
        r"|(?:is|'s|its) better (?:not )?to|предпочитаю|prefiero|prefiro|je préfère)\b"
        r"|我喜欢|我希望"),
    # It forbids.
    (2, r"(?:^|[,;:.-] *|\b(?:and|but|please|pls|you|just|so) )(?:do not|don'?t|avoid|stop \w+ing"
        r"|no more|no need)\b(?! (?:know|see|think|understand|worry|have|get|mind))"
        r"|\b(?:should|must)(?: not|n'?t)\b|^no (?!i\b|it\b|the\b|that\b)\w+ \w+"
        r"|\bне (?:надо|нужно|\w+[йи](?:те)?)\b|\bno (?:uses|hagas)\b|不要|别|ないで|하지 ?마"),
    # It reminds.
    (2, r"\b(?:make sure|ensure|be sure|(?:don'?t|do not) forget|you (?:forgot|should have"
        r"|didn'?t|did not)|why (?:did|didn'?t|are) you|не забудь|no olvides)\b|记得|忘れず"),
    # It chooses one way over another, or says when or how.
    (1, r"\b(?:instead|rather than|вместо|en vez de|statt)\b|[,.] ?not \w|而不是|ではなく|말고"),
    (1, r"\b(?:before|after|until|first)\b"),
    (1, r"\b(?:should|must|(?:have|has|need|needs) to|надо|нужно|должн\w+)\b|必须|应该"),
    (1, r"\b(?:use|using|follow|keep|stick to|only|yourself|используй|usa)\b|使用|使って"),
    # It is about the way of working, which carries over, and not about the thing being made.
    (1, r"\b(?:branch\w*|commit\w*|prs?|pull requests?|push\w*|merg\w+|rebas\w+|tests?|testing"
        r"|lint\w*|review\w*|docs?|documentation|readme|changelog|comments|naming|style|tone"
        r"|language|releas\w+|deploy\w*|dependenc\w+|(?:sub-?)?agents?|repl(?:y|ies)|answers?"
        r"|summar\w+|emojis?|secrets?|locally|format\w*)\b"),
    # It reports a fault.
    (-2, r"\b(?:failed|fails|failing|breaks|broken|crash\w*|seems?|still|warning|error)\b"),
    # It is for this once, or is about one spot.
    (-4, r"\b(?:for now|this time|right now|for the moment|today|yet|(?:just|only) this|never ?mind"
         r"|пока|сейчас)\b|这次|暂时|今回"),
    (-1, r"\b(?:this|that|these|those|here)\b|#\d|\bline \d|https?://"),
    (-2, r"\?$|^(?:why|what|how|is|are|does|did|when|where|which)\b"),
)  # fmt: skip
_SCORED = [(points, re.compile(pattern)) for points, pattern in _CUES]
_OPENING = re.compile(
    r"^(?:\d+[.)] |[-*•] |(?:y|yes|yeah|yep|no+|nope|ok(?:ay)?|sure|hmm+|oh|hey|wait|great|good"
    r"|nice|thanks|go ahead|again|нет|да)\b[,.!:]+ *"
    r"|(?:and|also|but|so|ok|please|pls|(?:can|could|would) you"
    r"|i (?:already )?(?:told|asked) you to)\b[,:]? +)+",
    re.I,
)
_DESCRIBES = re.compile(
    r"(?:i|it|its|the|a|an|this|that|these|those|there|they|we|you|my|our|some|if|when|as|on|in|at"
    r"|after|now|why|what|how|is|are|does|did|where|which|\d+)\b|\S+ (?:\S+ )?(?:is|are|was|has)\b"
)
_DIRECTS = re.compile(
    r"\b(?:should|must|(?:have|needs?) to|want|better|prefer|always|never|please|make sure|ensure"
    r"|do not|don'?t|can we|told you|asked you)\b"
)
# Logs, code and tables that were pasted in.
_PASTED = re.compile(
    r"^[\[{|$#<+✓✗➜│]|[{};|]$|\w\(.*\)[:;]|\d\d:\d\d:\d\d|\d+:\d+\b| … |\*\*|^at \S+ \("
)
_LONGEST = 320
_EAST_ASIAN = 0x2E80


def is_prose(sentence: str) -> bool:
    has_words = " " in sentence or not sentence.isascii()
    return has_words and len(sentence) <= _LONGEST and not _PASTED.search(sentence)


def score(sentence: str) -> int:
    if order_in(sentence):
        return EXPLICIT
    plain = _OPENING.sub("", sentence).lower().replace("’", "'")
    cued = sum(points for points, cue in _SCORED if cue.search(plain))
    directs = _DIRECTS.search(plain) or not _DESCRIBES.match(plain)
    return min(EXPLICIT - 1, cued + (1 if directs else -1))


def as_rule(sentence: str) -> str:
    """The user's words, less what only opens the message or marks it as lasting."""
    text = _OPENING.sub("", order_in(sentence) or sentence).rstrip(" .,!?") or sentence
    first = text.split()[0]
    # A name such as `iOS` or `package.json` keeps its case.
    text = (
        text[0].upper() + text[1:] if first.replace("'", "").isalpha() and first.islower() else text
    )
    return text if ord(text[-1]) >= _EAST_ASIAN else f"{text}."
