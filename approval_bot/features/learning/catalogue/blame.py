"""Which command of a shell line an error is about, and whether that is beyond doubt."""

import re
from itertools import takewhile

from approval_bot.core.review.words import holds
from approval_bot.features.learning.catalogue.failure_class import FailureClass
from approval_bot.features.learning.invocations import Invocation, invocations, working
from approval_bot.features.learning.lessons.usefulness import is_risky

_PRELIMINARIES = ("git add", "git status", "git fetch", "git checkout", "mkdir")
_SIGNATURE = re.compile(r"(?:\S*/)?(?!(?:error|fatal|warning|usage|panic):)([a-z][\w.+-]*): ")
_IN_A_SCRIPT = re.compile(r"(?!(?:\S*/)?(?:ba|z|da)?sh(?:\.exe)?:)\S*[./]\S*?: ?(?:line )?\d+: ")
_USAGE = re.compile(r"[Uu]sage:\s+((?:[a-z][\w-]* ?)+)")
_FEW_WORDS = 3
_REASON = re.compile(r"(?:Reason|requires? approval): (.*?)(?:\. |$)", re.S)


def runs(part: Invocation, regex: str) -> bool:
    as_run = " ".join((part.program, *part.inner[1:]))
    return bool(
        re.search(regex, part.text) or (not part.is_from_a_package and re.search(regex, as_run))
    )


def likeliest(kind: FailureClass, name: str, typed: str, line: str) -> Invocation:
    def suspicion(part: Invocation) -> tuple[bool, ...]:
        return (
            bool(kind.command) and runs(part, kind.command),
            bool(name) and name in part.words,
            bool(name) and holds(part.text, name),
            line.startswith(f"{part.program}:"),
            not (part.is_scenery or part.is_filter),
            not (part.only_prints or part.command in _PRELIMINARIES),
        )

    return max(invocations(typed), key=suspicion)


def action(blamed: Invocation, output: str) -> str:
    """Down to its last subcommand. The program's own usage line knows that better than we do."""
    usage = _USAGE.search(output)
    pairs = zip(
        (blamed.program, *blamed.inner[1:]), usage[1].split() if usage else (), strict=False
    )
    shared = [typed for typed, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]
    return max(blamed.action, " ".join(shared), key=len)


def is_elsewhere(name: str, blamed: Invocation | None) -> bool:
    return bool(blamed and blamed.runs_elsewhere and blamed.program != name)


def is_nested(name: str, typed: str, line: str) -> bool:
    """A script or a git hook started this program, and the call only happens to mention it."""
    parts = [part for part in invocations(typed) if holds(part.text, name)]
    if any(name in (part.program, part.words[0]) for part in parts):
        return False
    return bool(_IN_A_SCRIPT.match(line)) or {part.program for part in parts} == {"git"}


def certain(name: str, typed: str, line: str, output: str) -> Invocation | None:
    """The only command that the error's `line` can be about."""
    if name:
        suspects = _given(name, typed, line)
    elif "<<" in typed or any("\n" in part.text for part in invocations(typed)):
        return None  # The cause may lie in the script or the message that the line carries.
    else:
        suspects = [part for part in working(typed) if not part.is_scenery]
        # A reason of a few words, such as "Blocked by classifier", is about no command.
        if (reason := _REASON.search(line)) and len(reason[1].split()) > _FEW_WORDS:
            suspects = [part for part in suspects if holds(reason[1], part.command.split()[-1])]
    if usage := _USAGE.search(output):
        own = [part for part in suspects if f"{' '.join(part.inner)} ".startswith(usage[1])]
        suspects = own or suspects
    is_one = len({part.action for part in suspects}) == 1
    return suspects[0] if is_one and not suspects[0].passes_on(name) else None


def only_risky(typed: str, line: str) -> Invocation | None:
    """The one command that deletes or forces, which is what a denial with no reason is about."""
    # A word with a space in it is prose, such as a commit's message.
    bare = {part: " ".join(w for w in part.words if " " not in w) for part in working(typed)}
    risky = {part.action: part for part, text in bare.items() if is_risky(text)}
    is_plain = not ("<<" in typed or _REASON.search(line))
    return risky.popitem()[1] if is_plain and len(risky) == 1 else None


def _given(name: str, typed: str, line: str) -> list[Invocation]:
    """The commands that were given this word, less those that did not sign the error."""
    signed = _SIGNATURE.match(line)
    return [
        part
        for part in invocations(typed)
        if name in (word.partition("=")[0] for word in part.words[1:])
        and (not signed or holds(part.text.partition(f" {name}")[0], signed[1]))
    ]
