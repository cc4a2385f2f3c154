"""The programs that a shell line runs, each known by its name and subcommand."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from approval_bot.capture.shell import simple_commands
from approval_bot.core.review.vocabulary import word_set
from approval_bot.features.learning.calls import SCENERY, file_name

_SCENERY = SCENERY | word_set("pushd popd printf . true sleep exit [ [[ test")
_PRINTERS = word_set(
    """cat bat sed nl head tail less awk jq yq strings diff grep egrep rg ag find ls tree wc sort
    which uniq cut tr tee xargs journalctl dmesg type get-content select-string select-object
    findstr"""
)
_SHOWS_RECORDS = re.compile(
    r"git (?:-\S+ \S+ )*(?:show|diff|log|grep|blame|stash show)|(?:curl|wget|sqlite3|psql)\b"
    r"|gh (?:api|search|\w+ (?:view|diff|list))|.* (?:logs?|capture)\b"
)
# How many words after each of these name a subcommand.
_DEPTH = dict.fromkeys(word_set("gh glab aws az gcloud"), 2) | dict.fromkeys(
    word_set(
        """git cargo go npm pnpm yarn bun deno uv pip pip3 poetry docker kubectl helm terraform make
        just dotnet mvn gradle bundle gem rails rake brew mise prisma playwright ruff next"""
    ),
    1,
)
_NO_SUBCOMMANDS = _PRINTERS | word_set(
    "python python3 node ruby pytest rspec jest tsc eslint mypy cp mv rm mkdir curl ps du which"
)
_FROM_A_PACKAGE = re.compile(r"(?:uv|poetry|pipenv|pixi) run|(?:bundle|pnpm|npm) exec")
_RUNS_THE_REST = re.compile(
    r"(?:(?:sudo|env|nice|nohup|command|timeout \d+\w?|\w+=\S*|npx|bunx|uvx"
    rf"|{_FROM_A_PACKAGE.pattern}|corepack|direnv exec \S+"
    r"|(?:conda|mamba|micromamba) run(?: -[np] \S+| --[\w-]+)*"
    r"|nix (?:develop|shell)(?: \S+)*? (?:-c|--command)"
    r"|(?:(?:mise|fnm) (?:exec|x)|(?:doppler|op|infisical|devbox) run|dotenv)(?: \S+)*? --)"
    r"(?: -y| --yes)? )+(?=[^-\s])"
)
_INTERPRETER = re.compile(r"python|py$|node|bun|tsx|ruby|Rscript|(?:ba|z)?sh$|pwsh")
_INLINE_SHELL = re.compile(r"(?:ba|z)?sh -l?c")
_SCRIPT = re.compile(r"\S+\.(?:py|[cm]?[jt]s|rb|R|sh|ps1)")
_OWN_CODE = re.compile(r"^\w+ run\b|^(?:npm|pnpm|yarn) test|^(?:make|just|rake)\b|\.\w+$")
_BUILDS_AND_RUNS = re.compile(
    r"go run (?:-\S+ )*[^-\s]|(?:cargo|dotnet|swift) run (?:.* )?--(?: |$)"
)
_SUBCOMMAND = re.compile(r"[a-z][a-z\d:-]*")
# The last of a chain of subcommands is a verb. What follows it is an operand.
_VERBS = word_set(
    """add apply build clean create delete deploy describe download edit exec get import init
    inspect install list login logs ls prune publish pull push remove restart rm run send set show
    start status stop sync test tidy update upgrade upload view"""
)
_ELSEWHERE = re.compile(
    r"(?:ssh|wsl|vagrant ssh|adb shell)\b"
    r"|(?:docker|podman|kubectl)(?:[ -]compose)?(?: -\S+(?: [^-\s]\S*)?)* (?:exec|run)\b"
)
_IN_A_CONTAINER = re.compile(r"(?:docker|podman)(?:[ -]compose)? exec(?: -[itT]+)* \w\S* (\S+)")
_CARRIERS = word_set("xargs parallel watch conda mamba micromamba sudo env time timeout")


@dataclass(frozen=True)
class Invocation:
    words: tuple[str, ...]
    variables: tuple[str, ...] = ()

    @cached_property
    def text(self) -> str:
        return " ".join(self.words)

    @cached_property
    def inner(self) -> tuple[str, ...]:
        """Its words from the program that does the work: without `npx`, or another wrapper."""
        runner = _RUNS_THE_REST.match(self.text)
        words = self.words[runner[0].count(" ") if runner else 0 :] or self.words
        is_known = words[0] in _DEPTH or words[0] in _NO_SUBCOMMANDS or words[0] in _SCENERY
        wraps = len(words) > 2 and not is_known and (words[1] in _DEPTH or words[1] in _PRINTERS)
        return words[1:] if wraps else words

    @cached_property
    def program(self) -> str:
        return file_name(self.inner[0])

    @property
    def command(self) -> str:
        """The program with its subcommand: `gh pr view`."""
        rest = self.inner[1:]
        if rest and _SCRIPT.fullmatch(rest[0]) and not self.only_prints:
            return f"{self.program} {rest[0]}" if _INTERPRETER.match(self.program) else self.program
        if rest[:1] in (("run",), ("-m",), ("compose",)) and self.program != "cargo":
            return " ".join((self.program, rest[0], *takewhile(_SUBCOMMAND.fullmatch, rest[1:2])))
        depth = 0 if self.program in _NO_SUBCOMMANDS else _DEPTH.get(self.program, 1)
        return " ".join((self.program, *takewhile(_SUBCOMMAND.fullmatch, rest[:depth])))

    @property
    def action(self) -> str:
        """The command down to its last subcommand, which owns the options: `git stash list`."""
        chain = [self.program, *takewhile(_SUBCOMMAND.fullmatch, self.inner[1:6])]
        end = next((at for at, word in enumerate(chain) if word in _VERBS), 0)
        if self.program in _NO_SUBCOMMANDS:
            return self.command
        return max(self.command, " ".join(chain[: end + 1]), key=len)

    @property
    def runs_elsewhere(self) -> bool:
        """It runs a command on another machine, or in a container."""
        return bool(_ELSEWHERE.match(" ".join((self.program, *self.inner[1:]))))

    def reaches(self, program: str) -> bool:
        """It starts this program, in any version, on this machine or in a container there."""
        started = self.words[: len(self.words) - len(self.inner) + 1]
        name = program.rstrip("0123456789.")
        container = _IN_A_CONTAINER.match(self.text)
        in_a_container = bool(container and container[1] == program)
        return in_a_container or any(file_name(word).startswith(name) for word in started)

    @property
    def is_from_a_package(self) -> bool:
        """A package manager picks the program, so it is the project's own version."""
        return bool(_FROM_A_PACKAGE.match(self.text)) and self.words != self.inner

    def owner_of(self, word: str) -> "Invocation":
        """The launcher alone, if this word is one of its own options."""
        launcher = self.words[: -len(self.inner)]
        is_its_own = word.startswith("-") and word in launcher and word not in self.inner
        return Invocation(launcher, self.variables) if is_its_own else self

    def passes_on(self, word: str) -> bool:
        """The word may have been meant for another program, which this one starts."""
        if word not in self.inner:
            return False
        ahead = self.inner[: self.inner.index(word)]
        hands_over = {"--", "-exec"} & set(ahead) and not self.runs_own_code
        builds_it = bool(_BUILDS_AND_RUNS.match(" ".join(ahead)))
        return bool(hands_over) or builds_it or self.runs_elsewhere or self.program in _CARRIERS

    @property
    def does_anything(self) -> bool:
        """Its name says little of what it does, which is all in its arguments."""
        is_bare = self.command == self.program
        is_inline = is_bare and bool(_INTERPRETER.match(self.program))
        name = self.program.lower()
        is_plain = name in _PRINTERS or name in ("cp", "mv", "rm", "mkdir", "curl")
        return is_inline or is_plain or self.runs_elsewhere or self.program in _CARRIERS

    @property
    def runs_own_code(self) -> bool:
        """What it accepts is up to the project, and not to a tool that every project shares."""
        return bool(_OWN_CODE.search(self.command)) or self.inner[0].startswith((".", "bin/"))

    @property
    def is_scenery(self) -> bool:
        return self.words[0] in _SCENERY

    @cached_property
    def only_prints(self) -> bool:
        """What it prints may be anyone's words: a file, a log, a page."""
        return self.program.lower() in _PRINTERS or bool(_SHOWS_RECORDS.match(" ".join(self.inner)))

    @property
    def is_search(self) -> bool:
        return self.program in ("grep", "egrep", "rg", "ag")

    @property
    def is_filter(self) -> bool:
        """It only trims what another program printed, as `tail -5` and `grep -v x` do."""
        operands = [word for word in self.inner[1:] if word[:1] not in "-+" and not word.isdigit()]
        takes_script = self.program in ("grep", "egrep", "rg", "sed", "awk", "jq", "tee", "tr")
        return self.program.lower() in _PRINTERS and len(operands) <= takes_script


@lru_cache(maxsize=256)
def invocations(line: str) -> tuple[Invocation, ...]:
    parts = (Invocation(tuple(c.words), tuple(c.variables)) for c in simple_commands(line))
    return tuple(each for part in parts for each in _opened(part))


def _opened(part: Invocation) -> list[Invocation]:
    """`bash -c 'a && b'` is known by `a` and `b`, each behind whatever launched that shell."""
    if len(part.inner) != 3 or not _INLINE_SHELL.fullmatch(f"{part.program} {part.inner[1]}"):
        return [part]
    launcher = part.words[:-3]
    return [
        each
        if each.is_scenery
        else Invocation(launcher + each.words, part.variables + each.variables)
        for each in invocations(part.inner[2])
    ] or [part]


def working(line: str) -> list[Invocation]:
    """Those that the line is there for."""
    every = invocations(line)
    meant = [each for each in every if not each.is_scenery]
    return [each for each in meant if not each.is_filter] or meant or list(every)


def moves_to(line: str) -> str:
    """The folder of its first `cd`, or an empty string."""
    return next((each.words[-1] for each in invocations(line) if each.words[0] == "cd"), "")
