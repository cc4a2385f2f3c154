"""Running a host's program, which is the agent's to change and so gets none of our secrets."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from approval_bot.core.errors import Refused
from approval_bot.hosts import TITLES
from approval_bot.hosts.protocol import Site
from approval_bot.text.redact import redact

PATIENCE = 300
_MOST_OUTPUT = 16 << 20
_KEPT = (
    *("HOME", "PATH", "USER", "LOGNAME", "LANG", "LC_ALL", "TZ", "TMPDIR"),
    *("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"),
    *("OPENCLAW_HOME", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH", "OPENCLAW_PROFILE"),
    *("OPENCLAW_WORKSPACE_DIR", "OPENCLAW_GATEWAY_PORT"),
    *("OPENCLAW_NO_AUTO_UPDATE", "OPENCLAW_DISABLE_BONJOUR"),
    *("HERMES_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR"),
)


@dataclass(frozen=True)
class Output:
    code: int
    out: str
    err: str

    def checked(self, what: str) -> "Output":
        if self.code:
            last = " ".join((self.err.strip() or self.out.strip()).splitlines()[-3:])
            raise Refused(
                f"`{what}` failed: {redact(last)[-300:] or f'exit code {self.code}'}",
                "Run it yourself to see more.",
            )
        return self

    def json(self, what: str) -> Any:
        """The JSON that it printed, after any lines of chatter."""
        lines = self.checked(what).out.splitlines(keepends=True)
        for at, line in enumerate(lines):
            if line.startswith(("{", "[")):
                with suppress(ValueError):
                    return json.JSONDecoder().raw_decode("".join(lines[at:]))[0]
        raise Refused(f"`{what}` printed no JSON.", "See docs/hosts.md for the known versions.")


def clean(environ: Mapping[str, str]) -> dict[str, str]:
    """What a host needs to find itself, and nothing else."""
    kept = {name: value for name, value in environ.items() if name.upper() in _KEPT and value}
    return {"HOME": str(Path.home()), "PATH": os.defpath, **kept}


def folder(env: Mapping[str, str], variable: str, usual: str) -> Path:
    """The folder that `variable` names, else the usual one in the user's home."""
    chosen = env.get(variable, f"~/{usual}")
    return Path(env["HOME"], chosen[2:]) if chosen[:2] == "~/" else Path(chosen).absolute()


def locate(host: str, program: str, env: Mapping[str, str], state: Path) -> str:
    """The program's path. It is empty if only its files are here, as with a host in a container."""
    found = shutil.which(program, path=env["PATH"])
    if not found and not state.is_dir():
        raise Refused(
            f"{TITLES[host]} was not found: `{program}` is not on the PATH, and {state} is absent.",
            f"Install it, or run this from the account that runs {TITLES[host]}.",
        )
    return os.path.abspath(found) if found else ""


def run(site: Site, *arguments: str, env: Mapping[str, str] | None = None) -> Output:
    """Run the site's program."""
    return run_line([program_of(site), *arguments], env or site.env)


def program_of(site: Site) -> str:
    if not site.program:
        raise Refused(
            f"The {TITLES[site.host]} program was not on the PATH, so it cannot be asked.",
            f"Put it there and run `approval-bot connect {site.host}` again.",
        )
    return site.program


def run_line(line: Sequence[str], env: Mapping[str, str], given: str = "") -> Output:
    # Files, not pipes: a process that the host leaves running would hold a pipe open.
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        with started(line, env, out, err) as process:
            try:
                process.communicate(given.encode(), PATIENCE)
            except subprocess.TimeoutExpired:
                raise Refused(
                    f"{Path(line[0]).name} did not answer in {PATIENCE} seconds.",
                    "Check that it runs by itself.",
                ) from None
        return Output(process.returncode, _text(out), _text(err))


@contextmanager
def started(
    line: Sequence[str],
    env: Mapping[str, str],
    out: IO[bytes] | int,
    err: IO[bytes] | int,
) -> Iterator["subprocess.Popen[bytes]"]:
    """A process that ends with the block. It is in an empty folder, not a project."""
    with tempfile.TemporaryDirectory(prefix="approval-bot-") as empty:
        try:
            process = subprocess.Popen(
                line,
                env=env,
                cwd=empty,
                stdin=subprocess.PIPE,
                stdout=out,
                stderr=err,
                start_new_session=True,
            )
        except OSError as error:
            raise Refused(
                f"{line[0]} cannot be run: {error.strerror}.", "Connect the host again."
            ) from None
        with process:
            try:
                yield process
            finally:
                _stop(process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    for stop in (signal.SIGTERM, signal.SIGKILL):
        if process.poll() is None:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, stop)
                process.wait(3)


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(_MOST_OUTPUT).decode(errors="replace")
