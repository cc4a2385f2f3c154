"""All that differs by host. The traits cost nothing to import, and the code loads on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from approval_bot.core.target import Site
    from approval_bot.hosts.driver import Driver
    from approval_bot.hosts.pupil import Pupil
    from approval_bot.hosts.surroundings import Surroundings
    from approval_bot.hosts.transcripts.format import Format


@dataclass(frozen=True, kw_only=True)
class Training:
    usual_agent: str
    """The one that is trained if none is named."""
    program: str
    """What is run if `connect` has noted no path."""
    pupil: str
    """The class that talks with an agent, as `module:Class`."""

    @property
    def pupil_class(self) -> type["Pupil"]:
        from pkgutil import resolve_name

        pupil: type[Pupil] = resolve_name(self.pupil)
        return pupil


@dataclass(frozen=True, kw_only=True)
class Host:
    name: str
    """As users type it. Its folder here has the same name, with `_` for `-`."""
    title: str
    variables: tuple[str, ...]
    """The environment variables by which it finds its own files."""
    training: Training | None
    """None if its agents cannot be trained."""
    pre_call_event: str = "PreToolUse"
    """Its name for the hook that can refuse a call."""
    start_event: str = "SessionStart"
    """Its name for the hook that is told a project's rules. Empty if its sessions have none."""
    has_queue: bool = False
    """It holds its agents' changes in a queue of its own."""
    slow_to_prove: bool = False
    """Its load proof takes half a minute and a gigabyte."""
    proof_needs_program: bool = True
    """False where the proof can also come from what its real agent sessions leave behind."""
    reads_first_of: tuple[str, ...] = ()
    """A project's instruction files, where it reads only the first that exists."""
    after_connecting: str = ""
    """What the user must still do before the hooks run."""

    @property
    def driver(self) -> "Driver":
        """It runs the host and reads its settings."""
        driver: Driver = import_module(f"{self._package}.driver").DRIVER
        return driver

    @property
    def surroundings(self) -> "Surroundings":
        """Every place in which its agents' behaviour can change."""
        surroundings: Surroundings = import_module(f"{self._package}.surroundings").SURROUNDINGS
        return surroundings

    @property
    def transcripts(self) -> "Format":
        transcripts: Format = import_module(f"{self._package}.transcript").FORMAT
        return transcripts

    @property
    def ask_its_model(self) -> Callable[["Site", str], str]:
        """One question, with tools off. Only a host worker may call it."""
        ask: Callable[[Site, str], str] = import_module(f"{self._package}.model").ask
        return ask

    @property
    def _package(self) -> str:
        return f"{__package__}.{self.name.replace('-', '_')}"
