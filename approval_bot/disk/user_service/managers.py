"""systemd and launchd: writing our service's file, starting it, and taking it away."""

import os
import plistlib
import re
import shlex
import shutil
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from approval_bot.capture.places import HOME
from approval_bot.core.errors import Refused
from approval_bot.core.wording import one_line
from approval_bot.disk.files import write_whole
from approval_bot.disk.programs import Program, environment
from approval_bot.text.decoding import decode

NAME = "approval-bot"
_PATIENCE = 120
_BUS = ("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "DBUS_SESSION_BUS_ADDRESS")


class Manager(ABC):
    title: str
    program: str
    log: str
    """Where the user finds what the bot has printed."""
    stopping: str
    """The command with which the user stops the bot."""
    advice = ""

    @property
    @abstractmethod
    def file(self) -> Path: ...

    @abstractmethod
    def answers(self) -> bool:
        """False in a container or under `sudo`, where the program is there and manages nothing."""

    @abstractmethod
    def text(self, command: Sequence[str], home: Path) -> bytes:
        """The file that we ship, with this command and this home."""

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def _stop(self) -> None: ...

    @abstractmethod
    def _naming(self, home: Path) -> bytes:
        """How its file says that the bot runs in this home."""

    def install(self, command: Sequence[str], home: Path) -> None:
        write_whole(self.file, self.text(command, home))
        self._start()

    def serves(self, home: Path) -> bool:
        """A file that was copied by hand names no home, and counts as ours."""
        if not self.file.exists():
            return False
        text = self.file.read_bytes()
        return HOME.encode() not in text or self._naming(home) in text

    def remove(self) -> None:
        if self.answers():
            self._stop()
        self.file.unlink(missing_ok=True)

    def _shipped(self) -> bytes:
        return Path(__file__).with_name(self.file.name).read_bytes()

    def _run(self, *words: str) -> None:
        line = (self.program, *words)
        try:
            ended = Program(line, environment(os.environ, *_BUS)).run_blocking(_PATIENCE)
        except OSError as error:
            why = error.strerror or "it took too long"
        else:
            if not ended.code:
                return
            why = one_line(decode(ended.err), 300).rstrip(".") or f"exit code {ended.code}"
        raise Refused(f"`{shlex.join(line)}` failed: {why}.", f"See {self.log}.")

    def _succeeds(self, *words: str) -> bool:
        try:
            self._run(*words)
        except Refused:
            return False
        return True


class Systemd(Manager):
    title, program = "systemd", "systemctl"
    log = f"`journalctl --user -u {NAME}`"
    stopping = f"systemctl --user stop {NAME}"
    advice = "To keep it running after you log out, run `loginctl enable-linger`."

    @property
    def file(self) -> Path:
        settings = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
        return Path(settings, "systemd", "user", f"{NAME}.service")

    def answers(self) -> bool:
        return self._succeeds("--user", "show-environment")

    def text(self, command: Sequence[str], home: Path) -> bytes:
        # systemd fills in variables in a command's arguments, but not in its program.
        words = [command[0], *(word.replace("$", "$$") for word in command[1:])]
        start = os.fsencode(" ".join(map(_unit_word, words)))
        ours = b"Environment=%s\nExecStart=%s" % (self._naming(home), start)
        return re.sub(rb"(?m)^ExecStart=.*", lambda _: ours, self._shipped())

    def _naming(self, home: Path) -> bytes:
        return os.fsencode(_unit_word(f"{HOME}={home}", always_quoted=True))

    def _start(self) -> None:
        self._run("--user", "daemon-reload")
        self._run("--user", "enable", "--now", self.file.name)

    def _stop(self) -> None:
        self._run("--user", "disable", "--now", self.file.name)

    def remove(self) -> None:
        super().remove()
        (self.file.parent / "default.target.wants" / self.file.name).unlink(missing_ok=True)
        self._succeeds("--user", "daemon-reload")


def _unit_word(word: str, *, always_quoted: bool = False) -> str:
    if re.fullmatch(r"[\w/.-]+", word) and not always_quoted:
        return word
    escaped = re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%").replace("\n", r"\n")
    return f'"{escaped}"'


class Launchd(Manager):
    title, program = "launchd", "launchctl"
    log = f"~/Library/Logs/{NAME}.log"
    stopping = f"launchctl bootout gui/$(id -u)/{NAME}"

    @property
    def file(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{NAME}.plist"

    @property
    def _domain(self) -> str:
        return f"gui/{os.getuid()}"

    def answers(self) -> bool:
        return self._succeeds("print", self._domain)

    def text(self, command: Sequence[str], home: Path) -> bytes:
        job = plistlib.loads(self._shipped())
        *shell, line = job["ProgramArguments"]
        usual = f'"$HOME/.local/bin/{NAME}" run'
        job["ProgramArguments"] = [*shell, line.replace(usual, shlex.join(command))]
        return plistlib.dumps(job | {"EnvironmentVariables": {HOME: str(home)}})

    def _naming(self, home: Path) -> bytes:
        return plistlib.dumps(str(home)).splitlines()[-2]

    def _start(self) -> None:
        (Path.home() / "Library" / "Logs").mkdir(exist_ok=True)
        self._stop()  # It does not load a job twice.
        self._run("bootstrap", self._domain, str(self.file))

    def _stop(self) -> None:
        if self._succeeds("print", f"{self._domain}/{NAME}"):
            self._run("bootout", f"{self._domain}/{NAME}")


ALL = (Systemd(), Launchd())


def of_this_account() -> Manager | None:
    return next((one for one in ALL if shutil.which(one.program) and one.answers()), None)
