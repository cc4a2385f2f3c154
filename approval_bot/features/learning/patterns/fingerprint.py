"""Reduce an error to what stays the same each time that it happens."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from approval_bot.core.review.vocabulary import word_set
from approval_bot.features.learning import calls
from approval_bot.features.learning.patterns.start_up import without_start_up

ANY = "#"
MAX_LINE = 400

_DECORATION = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]|</?tool_use_error>|\A\s*Exit code:? -?\d+ *\n(?=\s*\S)"
    r"|\s{0,9}\[rerun: b\d+\]\s*\Z"
)
_EXCEPTION = re.compile(r"^[\w.]*(?:Error|Exception|Exit|Interrupt|Expired|Exist)\b.*", re.M)
_COMPLAINT = re.compile(
    r"error\b|exception\b|\b(?:fatal|fail(?:ed|ure)?|panic|denied|refused|rejected|invalid|illegal"
    r"|unknown|unrecognized|unexpected|unable|cannot|can't|couldn't|could not|missing|must|err!"
    r"|no such|no matches|not (?:found|allowed|permitted|exist|supported)|is a directory"
    r"|ошибка|не удалось|erreur|fehler|erro\b|errore)|错误|失败|エラー|오류",
    re.I,
)
# Lines that only announce a failure, or are a search's hits in source code.
_SAYS_NOTHING = re.compile(
    r"\t|(?:warning|hint|note)\b|\S+:\d+[:-](?:\t|\s\s|\w)|\d+[:-]|.{0,40}\btask failed$"
    r"|npm (?:error|ERR!) (?:code|syscall|path|errno) "
    r"|exit status \d+$|[^\t]*\tfail\t|\S*make\S*: \*\*\* \[",
    re.I,
)
_ANNOUNCES = re.compile(
    r"[^/]*(?:error|issues?|errors? for \w+|failed):?|[^/]{0,30}:|Error in .*:", re.I
)
_JSON_MESSAGE = re.compile(r'"(?:message|error|detail)":\s*"((?:[^"\\]|\\.){4,})"')
_JSON_STATUS = re.compile(r'(?:status|code)":\s*"?([45]\d\d)\b')

_NAME = r"""[`'"‘]?(?P<name>[^\s`'"’,;]+)"""
_QUOTED = r"""[`'"‘](?P<name>[\w.:@/-]{1,60})[`'"’]"""
_NO_FILE = re.compile(
    r"no such file or directory|(?:file|path|directory) (?:does not exist|not found)|\bENOENT\b"
    r"|cannot find the (?:file|path)|did not match any file",
    re.I,
)
_FILE_NAMED = (
    re.compile(r"^(?P<name>\S+): file does not exist", re.I),
    re.compile(r"""(?:directory|exists?|found)[:,] (?:\w+ (?=['"]))?""" + _NAME, re.I),
    re.compile(
        _NAME + r"""['"’]?:? (?:open: )?(?:no such file|directory not|did not match)""", re.I
    ),
)
_SUGGESTED = re.compile(r"[Dd]id you mean (\S+)\?")
# Errors whose lesson depends on the name in them: another name is another mistake.
_ABOUT_A_NAME = tuple(
    (kind, re.compile(pattern, re.I))
    for kind, pattern in (
        ("command", r"command not found: " + _NAME),
        ("command", r"(?P<name>[\w.+-]+): command not found"),
        ("command", r"sh: (?:\d+: )?(?P<name>[\w.+-]+): not found"),
        ("module", r"(?:no module named|cannot find (?:module|package)) " + _QUOTED),
        (
            "option",
            r"(?:unknown|unrecognized|illegal|invalid|unexpected|no such) "
            r"(?:flag|option|switch|arguments?(?=:? .?-))(?::| --(?= ))? " + _NAME,
        ),
        ("", r"(?:unknown|no such) \w+: " + _NAME + "$"),
        (
            "",
            r"(?:unknown|unexpected|missing|required|no attribute|KeyError)[\w :]{0,30}" + _QUOTED,
        ),
        ("", _QUOTED + r" (?:is |was )?(?:not found|not defined|required|missing|does not exist)"),
    )
)
_CODE = re.compile(
    r"\b(?:exit(?:ed)?(?: with)?(?: code| status)?|signal|errno|sqlstate)[ :=]+(\d{1,5})\b"
    r"|\b(?:http(?:/[\d.]+)?|status(?:[ _]?code)?|error(?: code)?|code|returned|responded with)"
    r"""["' :=(]+([1-5]\d\d)\b(?![.:]\d)"""
    r"|\b([45]\d\d):? \(?(?:bad|unauth|forbid|not |too many|internal|service|gateway|unproc|client"
    r"|server|conflict)"
    r"|\berror[ :\[]+((?-i:[A-Z]{1,4})-?\d{3,5})\b",
    re.I,
)
# A port that could not be reached or bound names a service; any other is a passing number.
_PORT_TROUBLE = re.compile(r"refused|in use|EADDRINUSE|(?:failed to|could not) connect", re.I)
_PORT = re.compile(r"(?:\bport |localhost:|::|\.\d{1,3}:)(\d{2,5})\b", re.I)

# Which shell spoke, and advice that changes with a host's version.
_TRIMMINGS = re.compile(
    r"^(?:\(eval\)|\S*\b(?:ba|z|da)?sh):(?: ?(?:line )?\d+:)?"
    r"|(?<=\.) (?:Please|Use|Try|Note:|Did you mean|See) .*"
)
_VARIABLE = re.compile(
    r"""(?<!\w)(?:'[^']{0,200}'|`[^`]{0,200}`|"(?![A-Z]{3,7} /)[^"]{0,200}"(?!:))(?!\w)"""
    r"|\b\w+://\S+|\b[\w.-]+@[\w.-]+|\b(?:[0-9a-fA-F]{1,4}::?){3,}[0-9a-fA-F]{1,4}\b"
    r"|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*,?"
    r"(?= +(?:\d|[A-Z][a-z]{2} +\d))"
    r"|(?<=\d) ?(?:[KMGT]i?B|bytes?|tokens|ms|sec(?:ond)?s?|min(?:ute)?s?)\b"
)
_TOKEN = re.compile(r"[^\s=,;:()\[\]{}<>|\"]+|=")
_VALUE = re.compile(
    r".*[\d/\\#*]|[a-f]{6,}$|(?:true|false|null|none)$|.*\w\.[a-z]{1,4}$"
    r"|(?!.*(?:error|exception)$)[\w-]+\.[\w-]+\.\w"
)
_OWNED_BY = word_set("= user username branch table host file named")
_GRAMMAR = word_set(
    """is was has have does did not no the a an to in of or and for from with by on at already
    cannot must exists failed error"""
)


@dataclass(frozen=True, slots=True)
class Fingerprint:
    words: tuple[str, ...]
    """The headline, with `ANY` in place of whatever varies."""
    codes: str = ""
    """Exit codes, HTTP statuses, ports and signals."""
    kind: str = ""
    name: str = ""
    """The missing or unknown thing: a `kind` such as a file, a command or an option."""


def undecorated(error: str) -> str:
    """An error that an agent logged by hand may still have its colours and its host's framing."""
    return with_usual_names(_DECORATION.sub("", error))


def with_usual_names(output: str) -> str:
    """Claude Code runs `ugrep` for `grep` and `bfs` for `find`, and they sign their own errors."""
    return output.replace("ugrep: warning: ", "grep: ").replace("bfs: error: ", "find: ")


@lru_cache(maxsize=64)
def headline(error: str, tool: str = "") -> str:
    """The line that says what went wrong. What follows it often echoes the arguments."""
    text = undecorated(error)
    text = without_start_up(text) or text
    if "Traceback (most recent call last)" in text and (raised := _EXCEPTION.findall(text)):
        return str(raised[-1])[:MAX_LINE].strip()
    if text.lstrip().startswith("{") and (message := _JSON_MESSAGE.search(text)):
        status = [f"(status {code})" for code in _JSON_STATUS.findall(text)[:1]]
        return " ".join((message[1][:MAX_LINE], *status))
    lines = [line[:MAX_LINE] for line in text.splitlines() if line.strip()]
    at = 0
    if calls.family(tool) == calls.SHELL:
        at = next((at for at, line in enumerate(lines) if complains(line)), 0)
    first, *rest = [line.strip() for line in lines[at : at + 2]] or [""]
    return " ".join((first, *rest)) if _ANNOUNCES.fullmatch(first) else first


@lru_cache(maxsize=4096)
def complains(line: str) -> bool:
    return bool(_COMPLAINT.search(line)) and not _SAYS_NOTHING.match(line)


def fingerprint(line: str, arguments: str = "") -> Fingerprint:
    """`arguments` are the call's: some hosts do not say which file was missing."""
    mark = _fingerprint(line)
    if mark.kind == "file" and not mark.name:
        meant = _SUGGESTED.search(line)
        return replace(mark, name=_file(calls.path(arguments) or (meant[1] if meant else "")))
    return mark if mark.kind else _fingerprint(_without_echoes(line, arguments))


def _without_echoes(line: str, arguments: str) -> str:
    """A tool that refuses one value after another in the same words is met with one mistake."""
    for key, value in calls.arguments(arguments).items():
        if isinstance(value, str) and key not in ("command", "cmd") and value and value in line:
            # Only quoted or last: elsewhere, a value such as "read" may be the error's own word.
            echo = re.escape(value)
            line = re.sub(rf"""(['"`]){echo}\1|(?<=[:=] ){echo}(?=\.?$)""", ANY, line)
    return line


@lru_cache(maxsize=4096)
def _fingerprint(line: str) -> Fingerprint:
    codes = ["".join(groups) for groups in _CODE.findall(line)]
    if _PORT_TROUBLE.search(line):
        codes += _PORT.findall(line)
    kind, name = _subject(line)
    return Fingerprint(mask(_TRIMMINGS.sub("", line)), " ".join(dict.fromkeys(codes)), kind, name)


def mask(line: str) -> tuple[str, ...]:
    words: list[str] = []
    previous = ""
    for token in _TOKEN.findall(_VARIABLE.sub(f" {ANY} ", line)):
        word = token.strip(".!?'`-").casefold()
        if not word:
            continue
        varies = _VALUE.match(word) or (previous in _OWNED_BY and word not in _GRAMMAR)
        previous = word
        if word != "=" and not (varies and words[-1:] == [ANY]):
            words.append(ANY if varies else word)
    return tuple(words)


def _file(path: str) -> str:
    return re.sub(r"[0-9a-f-]{8,}|\d+", ANY, calls.file_name(path.rstrip(".:")))


def _subject(line: str) -> tuple[str, str]:
    if _NO_FILE.search(line):
        named = next((found for each in _FILE_NAMED if (found := each.search(line))), None)
        return "file", _file(named["name"]) if named else ""
    for kind, pattern in _ABOUT_A_NAME:
        if found := pattern.search(line):
            name = found["name"].rstrip(".:").partition("=")[0]
            if kind or not re.search(rf"[\d{ANY}]", name):
                return kind, name
    return "", ""
