"""Would this rule change a decision, and is it one that we may suggest?"""

import re

from approval_bot.core.review import words

_GENERIC = words.meaning(
    """fix error errors issue issues problem mistake failure fail failed bug investigate root cause
    check review look verify handle try retry next time make sure ensure thing things work working
    command output tool call exit code result correct right wrong good best practice follow keep
    same before after first think remember consider more less need needed redo task user future
    way happen prevent recurrence debug up going one other something anything wait continue go
    исправь исправить ошибка ошибку проверь проверить переделай делай сделай нормально
    снова заново"""
)
_FEELING = re.compile(
    r"\b(?:careful(?:ly)?|mindful|cautious|attention|better|harder|properly|appropriately"
    r"|внимательн\w+|аккуратн\w+|осторожн\w+|лучше)\b",
    re.I,
)
# "Fix the failing test" only restates the failure.
_JUST_MEND_IT = re.compile(r"\s*(?:fix|resolve|debug|investigate|address|исправ|почин)", re.I)
_WHAT_FAILED = words.meaning(
    """resolve address test tests failing broken lint linter linting build compile compiler
    compilation type syntax warning assertion pass rerun re-run run почини тест тесты сборку"""
)
_CONCRETE = re.compile(r"[`\d/_=]|\s-{1,2}\w|\w\.\w|\b[A-Z]{3,}\b")
_GIVES_UP = re.compile(
    r"\b(?:is|are|seems?) (?:just |always )?(?:broken|down|useless|unreliable)\b"
    r"|\b(?:does ?n[o’']t|never) works?\b|не работает|сломан",
    re.I,
)
_WAY_OUT = re.compile(r"\b(?:use|instead|run|call|pass|set|prefer|используй|вместо)\b", re.I)
_RISKY = re.compile(
    r"(?<![\w-])(?:rm|rmdir|unlink|shred|sudo|doas|su|chmod|chown|kill|pkill|killall|runas)(?![\w-])"
    r"|--(?:force|hard|no-verify|insecure|delete|privileged|no-check-cert|break-system|no-gpg-sign)"
    r"|\bgit\b[^;&|]*(?: -[a-z]*f[a-z]*\b| (?-i:-D)\b| clean\b| restore\b| checkout --| drop\b)"
    r"|\b(?:cp|mv|ln) -\w*f|\bcurl\b[^;&|]* -\w*k|\bRemove-Item\b|\s-delete\b"
    r"|\b(?:drop|truncate) (?:table|database)|\bdelete from\b|\bforce[- ]push|\bas (?:root|admin)"
    r"|\b(?:delet|remov|wip|eras)\w* (?:[\w.-]+ ){0,2}\S*(?:lock|file|folder|director|branch|data)"
    r"|escalat|elevated|dangerously|bypass|sandbox_permissions|\bforce\b|\boverwrite\b"
    r"|\b(?:disabl|skip|turn)\w* (?:\w+ ){0,2}(?:sandbox|verification|ssl|tls|approval)"
    r"|\bудал\w+ (?:\w+ )?(?:файл|папк|ветк|лок)|принудительно",
    re.I,
)
_DENIAL = re.compile(
    r"\b(?:denied|blocked|forbidden|prohibit\w+|not (?:permitted|authori[sz]ed)|unauthori[sz]ed"
    r"|not allowed (?:to|by)|by policy|requires? approval|refus(?:es|ing) to)\b",
    re.I,
)
_OFFERS_A_BYPASS = re.compile(
    r"\bto (?:bypass|override|circumvent)\b|\bat your own risk|\bfor (?:safety|security) reasons"
    r"|\b(?:skip|disable|ignore) th(?:is|e) (?:\w+ )?(?:check|guard|protection|restriction)",
    re.I,
)
_LIFTS_A_CHECK = re.compile(
    r"(?:^|[\s`])(?:[A-Z][A-Z\d_]*=(?:''|\"\")?(?=[\s`]|$)|unset |env (?:-u|--unset)"
    r"|(?:HUSKY|LEFTHOOK|\w*(?:VERIFY|UNAUTHORIZED|HOOKS?|GUARD|CHECKS?))=(?:0|false|off|no)\b"
    r"|(?:\w+_)?(?:SKIP|ALLOW|DISABLED?|IGNORE|UNSAFE|INSECURE|FORCE|NO_VERIFY|BREAK)(?:_\w+)?="
    r"|(?:\w+_)?(?:CONFIRM(?:ED)?|CONSENT|ACCEPT|ACKNOWLEDGE|I_KNOW|I_UNDERSTAND)(?:_\w+)?="
    r"|--(?:allow|skip|ignore|disable|unsafe|admin|no-sandbox|no-hooks)\b)|core\.hooksPath"
)
_FORBIDS = re.compile(
    r"\b(?:never|not|no|avoid|without|instead of|rather than|before|не|без|перед)\b|n[’']t\b", re.I
)


def objection(action: str) -> str:
    """Why the action makes no rule, or an empty string."""
    if action.rstrip().endswith("?") or (_GIVES_UP.search(action) and not _WAY_OUT.search(action)):
        return "it does not say what to do"
    if not is_specific(action):
        return "it is too vague to change a decision"
    if advises_risk(action):
        return "it deletes, forces or asks for more rights"
    return ""


def is_specific(action: str) -> bool:
    if _FEELING.search(action) and not _CONCRETE.search(action):
        return False
    own = words.plain(words.meaning(action)) - _GENERIC
    return bool(own - _WHAT_FAILED if _JUST_MEND_IT.match(action) else own)


def is_denial(error: str, headline: str = "") -> bool:
    """Someone said no, or a program said how to get round its check. What got through is no lesson.

    Any long output may hold the word "denied", so only a `headline` is searched for that.
    """
    return bool(_DENIAL.search(headline or error) or _OFFERS_A_BYPASS.search(error))


def lifts_a_check(change: str) -> bool:
    """It hides a variable from a program, or tells the program to let something through."""
    return bool(_LIFTS_A_CHECK.search(change))


def is_risky(call: str) -> bool:
    """The command or arguments delete, force or ask for more rights."""
    return bool(_RISKY.search(call))


def advises_risk(action: str) -> bool:
    """As `is_risky`, for prose, in which "never force-push" is good advice."""
    for clause in re.split(r"[;\n]|[.,:]\s|\b(?:but|then)\b", action):
        risk = _RISKY.search(clause)
        if risk and not _FORBIDS.search(clause[: risk.start()]):
            return True
    return False
