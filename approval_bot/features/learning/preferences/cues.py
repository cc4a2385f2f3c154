"""How much one sentence sounds like a wish that outlasts its task.

The points are a plain ordering of kinds of wording, and were fitted to nothing.
"""

import re

from approval_bot.capture.standing import order_in

EXPLICIT = 10

_WORK = (
    r"\b(?<!-)(?:branch\w*|commit\w*|prs?|pull requests?|push\w*|merg\w+|rebas\w+|squash\w*"
    r"|worktrees?|tests?|testing|tdd|lint\w*|review\w*|docs?|documentation|readme|changelog"
    r"|comments|naming|style|tone|jargon|wording|language|releas\w+|deploy\w*|dependenc\w+"
    r"|(?:sub-?)?agents?|skills?"
    r"|repl(?:y|ies)|answers?|summar\w+|emojis?|secrets?|locally|format\w*|markdown|verbos\w+"
    r"|concise\w*|compatib\w+|breaking changes?|package manager|conventions?|ask(?:ing)? me"
    r"|коммит\w*|ветк\w+|тест\w*|отвечай)\b|提交|分支|测试|注释|回答|コミット|テスト|커밋|테스트"
)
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
        r"|(?:is|are) (?:always|never)|every time"
        r"|(?:after|before|on|for|with) (?:each|every|any)|всегда|никогда|каждый раз|siempre|nunca"
        r"|sempre|toujours|jamais|immer|niemals)\b|总是|每次|永远|一律|必ず|常に|毎回|항상|절대"),
    # It tells of a taste, or of how things are done here.
    (3, r"\b(?:(?:i|we)(?:'d| would| really| generally)? (?:prefer|rather|hate|dislike)"
        r"|(?:i|we) (?:do not|don'?t) (?:like|want|use|do|need)|i favou?r|any ?more"
        r"|no need (?:for|of)|(?:our|the|my) (?:conventions?|policy|standards?"
        r"|principles?|preference|house style)|we (?:usually|only|always|never|use)"
        r"|(?:is|'s|its) better (?:not )?to|предпочитаю|prefiero|prefiro|je préfère)\b"
        r"|我喜欢|我希望"),
    # It forbids.
    (2, r"(?:^|[,;:.-] *|\b(?:and|but|please|pls|you|just|so) )(?:do not|don'?t|avoid|stop \w+ing"
        r"|no more|no need to)\b(?! (?:know|see|think|understand|worry|have|get|mind))"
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
    (1, _WORK),
    # It thinks aloud.
    (-1, r"\b(?:maybe|may be|perhaps|i guess|not sure|might|whatever)\b|^(?:\S+ ){35}"),
    # It reports a fault.
    (-2, r"\b(?:failed|fails|failing|breaks|broken|crash\w*|seems?|still|warning|error)\b"),
    # It is for this once, or is about one spot.
    (-4, r"\b(?:for now|this time|right now|for the moment|today|yet|(?:just|only) this|never ?mind"
         r"|пока|сейчас)\b|这次|暂时|今回"),
    (-1, r"\b(?:this|that|these|those|here|the same)\b|#\d|\bline \d|https?://"),
    # It is the next step of a task: it has a place in a sequence, or names its file or its number.
    (-1, r"\b(?:then|now|next(?! time))\b|\w/[\w.-]+[/.]\w|\b\d{3}|^/\w"),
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
    r"(?:i|it|its|the|a|an|this|that|these|those|theres?|they|we|you|my|our|some|if|when|as|on"
    r"|in|at|after|now|why|what|how|is|are|does|did|where|which|\d+)\b"
    r"|\S+ (?:\S+ )?(?:is|are|was|has)\b"
)
_DIRECTS = re.compile(
    r"\b(?:should|must|(?:have|needs?) to|want|better|prefer|always|never|please|make sure|ensure"
    r"|do not|don'?t|can we|told you|asked you)\b"
)
# An order that says how to work, and not only what to do next. It needs no other sign of lasting.
_MANNER = re.compile(
    r"^(?:use|prefer|follow|avoid|keep|split|divide|group|separate|delegate|stick|let me|ask me"
    r"|only|no need|do not|don'?t)\b|\b(?:per|without|separately|yourself|myself|one at a time"
    r"|atomic\w*|in parallel)\b"
)
_CHOOSES_A_TOOL = re.compile(r"\buse \S+(?: \S+)? (?:as|for|instead|not)\b")
_ONE_SPOT = re.compile(r"\b(?:this|that|these|those|it|them|here)\b|[/#@]\w|\?$")
_PLAIN_ORDER, _MOST_WORDS = 2, 16
# With no strong cue, a sentence that names a part of the thing being made only specifies it.
_PRODUCT = re.compile(
    r"\b(?:buttons?|pages?|screens?|colou?rs?|icons?|menus?|modals?|fields?|columns?|charts?|plots?"
    r"|layout|header|footer|sidebar|endpoints?|param(?:eter)?s?|users? (?:can|should|clicks?))\b"
    r"|\w\(\)|\d ?px\b"
)
_SPECIFIES, _STRONG = -2, 3
# Logs, code and tables that were pasted in.
_PASTED = re.compile(
    r"^[\[{|$#<+✓✗➜❯⏺│]|[{};|]$|\w\(.*\)[:;]|\d\d:\d\d:\d\d|\d+:\d+\b| … |\*\*|^at \S+ \("
)
_LONGEST = 320
_EAST_ASIAN = 0x2E80


def is_prose(sentence: str) -> bool:
    has_words = " " in sentence or not sentence.isascii()
    return has_words and len(sentence) <= _LONGEST and not _PASTED.search(sentence)


def score(sentence: str) -> int:
    if order_in(sentence):
        return EXPLICIT
    plain = _plain(sentence)
    found = [points for points, cue in _SCORED if cue.search(plain)]
    if max(found, default=0) < _STRONG and _PRODUCT.search(plain):
        found.append(_SPECIFIES)
    if _says_how_to_work(plain):
        found.append(_PLAIN_ORDER)
    return min(EXPLICIT - 1, sum(found) + (1 if directs(sentence) else -1))


def directs(sentence: str) -> bool:
    plain = _plain(sentence)
    return bool(_DIRECTS.search(plain) or not _DESCRIBES.match(plain))


def _plain(sentence: str) -> str:
    return _OPENING.sub("", sentence).lower().replace("’", "'")


def is_about_work(sentence: str) -> bool:
    return bool(re.search(_WORK, sentence.lower()))


def _says_how_to_work(plain: str) -> bool:
    if len(plain.split()) > _MOST_WORDS or _DESCRIBES.match(plain) or _ONE_SPOT.search(plain):
        return False
    return bool(_CHOOSES_A_TOOL.search(plain) or (_MANNER.search(plain) and is_about_work(plain)))


def as_rule(sentence: str) -> str:
    """The user's words, less what only opens the message or marks it as lasting."""
    text = _OPENING.sub("", order_in(sentence) or sentence).rstrip(" .,!?") or sentence
    first = text.split()[0]
    # A name such as `iOS` or `package.json` keeps its case.
    text = (
        text[0].upper() + text[1:] if first.replace("'", "").isalpha() and first.islower() else text
    )
    return text if ord(text[-1]) >= _EAST_ASIAN else f"{text}."
