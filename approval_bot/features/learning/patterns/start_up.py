"""What a shell prints as it starts. It heads every error, and is the cause of none."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable

from approval_bot.core.evidence.event import Event
from approval_bot.features.learning import calls

# A line must head this many different errors, of as many different programs.
DIFFERENT = 3

_KNOWN = re.compile(
    r"[^\n]{0,120}?(?:[/.](?:zshrc|zshenv|zprofile|zlogin|bashrc|bash_profile|profile|config\.fish)"
    r"(?::\w+)?:(?: line )?\d|/etc/profile|profile\.ps1|shellenv\.sh|shell-snapshots/"
    r"|setlocale|no job control|cannot set terminal process|compinit|compdef|cannot rehash"
    r"|can't change option: |gitstatus|nvm is not compatible|could not update PATH"
    r"|nice\(5\) failed)"
    r"|(?:stty|tput|mesg): |mise WARN"
    r"|zoxide: detected|Please ensure that zoxide|If the issue persists, consider filing an issue"
    r"|https://github.com/ajeetdsouza/zoxide|Disable this message by setting _ZO_"
)


def without_start_up(output: str, learned: Container[str] = ()) -> str:
    """The output from its first line that is the command's own, if there is one."""
    rest = output
    while rest:
        first, _, later = rest.partition("\n")
        if first.strip() and first not in learned and not _KNOWN.match(first):
            return rest
        rest = later
    return output if learned else ""


def shared_openings(events: Iterable[Event]) -> set[str]:
    """First lines that say nothing of the call, since unrelated failures all begin with them."""
    followers: dict[str, dict[str, str]] = defaultdict(dict)
    for event in events:
        if event.type == "error" and calls.family(event.tool) == calls.SHELL:
            first, _, rest = without_start_up(event.signal).partition("\n")
            programs = calls.programs(calls.command(event.arguments)) if rest else []
            if programs and not first.rstrip().endswith((":", "{", "[")):
                followers[first][programs[0].split()[0]] = rest[:200]
    return {
        line
        for line, by_program in followers.items()
        if len(set(by_program.values())) >= DIFFERENT and re.search(r"\w: ", line)
    }
