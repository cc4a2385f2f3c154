"""Running a host's program, which is the agent's to change and so gets none of our secrets."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from approval_bot import hosts
from approval_bot.capture.calls import json_object
from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.disk.programs import NETWORK, Finished, Program, Stream, environment
from approval_bot.hosts.host import Host
from approval_bot.text.redact import redact

LONGEST_RUN = 300
_MOST_OUTPUT = 16 << 20
_KEPT = (
    *(*NETWORK, "NODE_EXTRA_CA_CERTS"),
    *(variable for host in hosts.ALL for variable in host.variables),
)


@dataclass(frozen=True)
class Output:
    code: int
    out: str
    err: str

    @classmethod
    def of(cls, ended: Finished) -> "Output":
        return cls(ended.code, *(data.decode(errors="replace") for data in (ended.out, ended.err)))

    def checked(self, what: str) -> "Output":
        if self.code:
            last = " ".join((self.err.strip() or self.out.strip()).splitlines()[-3:])
            raise Refused(
                f"`{what}` failed: {redact(last)[-300:] or f'exit code {self.code}'}",
                "Run it yourself to see more.",
            )
        return self

    def json(self, what: str) -> Any:
        if (printed := json_in(self.checked(what).out)) is None:
            raise Refused(f"`{what}` printed no JSON.", "See docs/hosts.md for the known versions.")
        return printed

    def json_lines(self, what: str) -> list[dict[str, Any]]:
        return list(filter(None, map(json_object, self.checked(what).out.split("\n"))))


def json_in(out: str, openings: str = "{[") -> Any:
    """The first JSON that starts a line, or None. Plugins may print before and after it."""
    for opening in re.finditer(f"(?m)^[{re.escape(openings)}]", out):
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder().raw_decode(out, opening.start())[0]
    return None


def clean(environ: Mapping[str, str]) -> dict[str, str]:
    """What a host needs to find itself, and nothing else."""
    return {"HOME": str(Path.home()), "PATH": os.defpath, **environment(environ, *_KEPT)}


def folder(env: Mapping[str, str], variable: str, usual: str) -> Path:
    """The folder that `variable` names, else the usual one in the user's home."""
    return expanded_for(env, env.get(variable, f"~/{usual}"))


def expanded_for(env: Mapping[str, str], path: str) -> Path:
    """The home is the host's, which need not be ours."""
    return Path(env["HOME"], path[2:]) if path[:2] == "~/" else Path(path).absolute()


class NotFound(Refused):
    """The host is not on this machine."""


def locate(host: Host, program: str, env: Mapping[str, str], state: Path) -> str:
    """The program's path. It is empty if only its files are here, as with a host in a container."""
    found = shutil.which(program, path=env["PATH"])
    if not found and not state.is_dir():
        raise NotFound(
            f"{host.title} was not found: `{program}` is not on the PATH, and {state} is absent.",
            f"Install it, or run this from the account that runs {host.title}.",
        )
    return os.path.abspath(found) if found else ""


def run(site: Site, *arguments: str, env: Mapping[str, str] | None = None) -> Output:
    """Run the site's program."""
    return run_line([program_of(site), *arguments], env or site.env)


def program_of(site: Site) -> str:
    if not site.program:
        title = hosts.named(site.host).title
        raise Refused(
            f"The {title} program was not on the PATH, so it cannot be asked.",
            f"Put it there and run `approval-bot connect {site.host}` again.",
        )
    return site.program


def run_line(line: Sequence[str], env: Mapping[str, str], given: str = "") -> Output:
    with _program(line, env) as program:
        try:
            ended = program.run_blocking(LONGEST_RUN, given.encode())
        except TimeoutError:
            raise Refused(
                f"{Path(line[0]).name} did not answer in {LONGEST_RUN} seconds.",
                "Check that it runs by itself.",
            ) from None
        except OSError as error:
            raise _cannot_run(line, error) from None
    return Output.of(ended)


@contextmanager
def started(
    line: Sequence[str], env: Mapping[str, str], out: Stream, err: Stream
) -> Iterator["subprocess.Popen[bytes]"]:
    """A process to talk with, which ends with the block."""
    with _program(line, env) as program, ExitStack() as stack:
        try:
            process = stack.enter_context(program.started(subprocess.PIPE, out, err))
        except OSError as error:
            raise _cannot_run(line, error) from None
        yield process


@contextmanager
def _program(line: Sequence[str], env: Mapping[str, str]) -> Iterator[Program]:
    """It runs in an empty folder, not a project."""
    with tempfile.TemporaryDirectory(prefix="approval-bot-") as empty:
        yield Program(line, env, empty, most_output=_MOST_OUTPUT)


def _cannot_run(line: Sequence[str], error: OSError) -> Refused:
    return Refused(f"{line[0]} cannot be run: {error.strerror}.", "Connect the host again.")
