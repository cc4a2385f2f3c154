"""Failures that hold no lesson, however often they happen."""

import re
from enum import StrEnum
from functools import lru_cache

from approval_bot.core.evidence.event import Event
from approval_bot.features.learning import calls
from approval_bot.features.learning.lessons import usefulness
from approval_bot.features.learning.patterns.fingerprint import complains, fingerprint, headline


class Noise(StrEnum):
    USER_STOP = "user_stop"
    CANCELLED = "cancelled"
    TIMEOUT = "timeout"
    HARMLESS_EXIT = "harmless_exit"
    RESOLVED = "resolved"
    FEATURE_REQUEST = "feature_request"
    SCRIPTED = "scripted"
    OUTAGE = "outage"
    CHECK = "failing_check"
    ROUTINE = "routine"
    LOOKING = "looking_around"
    NO_MESSAGE = "no_message"


WHY: dict[str, str] = {
    Noise.USER_STOP: "the user stopped the call",
    Noise.CANCELLED: "the host cancelled the call",
    Noise.TIMEOUT: "a timeout says nothing about the call",
    Noise.HARMLESS_EXIT: "the exit code was an answer, not a failure",
    Noise.RESOLVED: "its entry is marked as resolved",
    Noise.FEATURE_REQUEST: "it asks for a feature",
    Noise.SCRIPTED: "a script sent these words",
    Noise.OUTAGE: "the network, a service or the machine was in trouble",
    Noise.CHECK: "failing tests, builds and linters are ordinary work",
    Noise.ROUTINE: "merge conflicts and the like are ordinary work",
    Noise.LOOKING: "looking for a file that is not there is ordinary work",
    Noise.NO_MESSAGE: "the output does not say what went wrong",
}

_WARMING_UP = "Warmup"
"""Claude Code starts subagents ahead of need, and answers all their calls with this."""
_TIMEOUT = re.compile(r"timed out|deadline exceeded|ETIMEDOUT|TimeoutE(?:rror|xpired)", re.I)
_OUTAGE = re.compile(
    r"\bE(?:CONNREFUSED|CONNRESET|NOTFOUND|AI_AGAIN|NETUNREACH|HOSTUNREACH|NOSPC)\b"
    r"|connection (?:refused|reset|closed|aborted|error)|ConnectionError|socket hang up"
    r"|(?:could ?n[o']t|unable to|failed to|error|cannot) (?:resolve host|connect(?:ing)?\b)"
    r"|no such host|name resolution|name or service not known|no route to host|fetch failed"
    r"|network (?:is )?(?:unreachable|error|down)|(?:service|temporarily) unavailable|bad gateway"
    r"|gateway time-?out|internal server error|overloaded|too many requests|rate.?limit"
    r"|no space left|posix_spawn|\": EOF$|TLS handshake"
    r"|\b(?:http|status(?: code)?|error|code|returned)[ :=(]+(?:429|50[0234]|529)\b",
    re.I,
)
_CHECK_OUTPUT = re.compile(
    r"^[ \t]{0,20}(?:--- FAIL|FAIL(?:ED)?\b(?:\s+\S+[/.:]|\s*$)|=== RUN|Error Trace:|AssertionError"
    r"|E\s+assert|error\[E\d+\]|error: could not compile|Tests?:.* failed|BUILD FAILED"
    r"|Found \d+ errors?|\d+ issues?:|✖ \d+ problems?|not ok \d|[Ww]ould reformat)"
    r"|\b\d+ (?:failed(?:,| in \d| \|)|failing\b)|\berror (?:TS|CS)\d+|expect\(received\)"
    r"|^\(fail\) |\" exited with code \d|\.test\.[jt]sx?:\d|\d+ (?:examples|runs), .*\d failures?"
    r"|test result: FAILED|Failed! +- Failed:|\[ FAIL [1-9]|\b\d+ issues? found"
    r"|^ *(?:error|warning) [-•] .*\.dart:\d|Some tests failed|\*\* (?:BUILD|TEST) FAILED"
    r"|^FAILURES!|\d+ offenses? detected|\d+ tests?, [1-9]\d* failures?|^e: file:"
    r"|\w\.(?:go|py|pyi|[jt]sx?|rs|c|cc|cpp|h|java|kt|rb|swift|cs|php):\d+:(?:\d+:|\s+error)",
    re.M,
)
_CHECKER = re.compile(
    r"(?:^|[ :_-])(?:py|vi)?(?:tests?|lint|checks?|vet|fmt|build|typecheck|clippy|analy[sz]e)"
    r"(?:$|[:_.-])"
    r"|^(?:jest|mocha|rspec|tsc|mypy|pyright|ruff|flake8|pylint|eslint|gofmt|tox|gcc|javac)\b"
    r"|^(?:rubocop|phpunit|phpstan|swiftlint|shellcheck|markdownlint|xcodebuild)"
)
_RUNNER = re.compile(r"\b(?:(?:npm|pnpm|yarn|bun|mise|uv|poetry) run|npx|python3? -m|gh pr) ")
_ROUTINE = re.compile(
    r"^CONFLICT \(|merge failed; fix conflicts|could not apply \w+\.\.\.|no stash entries"
    r"|(?:nothing|no changes) (?:added )?to commit|would be overwritten by|no upstream configured"
    r"|\[rejected\].*(?:fetch first|fast-forward)|no pull requests found|\A0 matches for ",
    re.I | re.M,
)
_EXIT = re.compile(r"exit(?:ed with)? (?:code|status)|no output", re.I)
_WORDS = re.compile(r"[^\W\d]{2}")
_SOURCE_FILE = re.compile(r"\.(?:go|py|[jt]sx?|rs|c|cc|cpp|h|java|kt|rb|swift|cs|php|R|dart|exs?)$")
_PROBES = re.compile(r"(?:ls|stat|rm|find|rg|grep|wc|cd|test): |stat |\S*:cd:")
_READERS = re.compile(r"(?:cat|sed|head|tail|nl): ")


def noise_of(event: Event) -> str:
    """Why the event teaches nothing, or an empty string."""
    if event.set_aside or event.type != "error":
        return event.set_aside
    line = headline(event.signal, event.tool)
    if line == _WARMING_UP:
        return Noise.CANCELLED
    if trouble := _outside_trouble(line):
        return trouble
    if event.hint and usefulness.is_specific(event.hint):
        return ""  # Whoever wrote a lesson down did not find the failure ordinary.
    return _ordinary(event, line)


@lru_cache(maxsize=4096)
def _outside_trouble(line: str) -> str:
    if _OUTAGE.search(line):
        return Noise.OUTAGE
    return Noise.TIMEOUT if _TIMEOUT.search(line) else ""


def _ordinary(event: Event, line: str) -> str:
    in_shell = calls.family(event.tool) == calls.SHELL
    if in_shell and _ROUTINE.search(event.signal):
        return Noise.ROUTINE
    if in_shell and _CHECK_OUTPUT.search(event.signal):
        return Noise.CHECK
    mark = fingerprint(line, calls.arguments_of(event))
    if mark.kind == "file":
        reads = calls.family(event.tool) == calls.FILES or _READERS.match(line)
        guessed = not mark.name or _PROBES.match(line) or (reads and _SOURCE_FILE.search(mark.name))
        return Noise.LOOKING if guessed else ""
    if mark.name:
        return ""
    # An event logged without any output repeats its context.
    if event.signal == event.context or not _WORDS.search(_EXIT.sub("", line)):
        return Noise.NO_MESSAGE
    if not in_shell or complains(line):
        return ""
    programs = calls.programs(
        _RUNNER.sub("run ", calls.command(calls.arguments_of(event)) or event.context)
    )
    if any(map(_CHECKER.search, programs)):
        return Noise.CHECK
    return Noise.NO_MESSAGE if event.signal.strip().count("\n") > 1 else ""
