"""All that an agent does, with plain values and no printing. It raises `Refused` or `OSError`.

It runs inside an agent's turn, so a library is loaded only by the call that needs it.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypedDict, Unpack

from approval_bot.agent.by_inbox import ByInbox, StandIn
from approval_bot.agent.letters import REFUSED, Answer, CheckingIn, Proposing
from approval_bot.capture import events, outgoing
from approval_bot.core import gene, skill
from approval_bot.core.bundle import Bundle
from approval_bot.core.errors import Refused
from approval_bot.disk import capsules
from approval_bot.disk.files import expanded
from approval_bot.disk.folders import read_source
from approval_bot.disk.home import Home, find_places
from approval_bot.disk.inbox import Letter

if TYPE_CHECKING:
    from approval_bot.agent.by_http import ByHttp
    from approval_bot.core.guard import Guard


class Transport(Protocol):
    """The way to the gateway. Once `propose` or `check_in` returns, the letter is safe."""

    def propose(self, letter: Letter) -> Answer: ...

    def check_in(self, letter: Letter) -> Answer: ...

    def outcome(self, proposal_id: str) -> Answer: ...


class EventDetails(TypedDict, total=False):
    source: str
    context: str
    hint: str
    session: str
    tool: str
    category: str


class Client:
    """Its calls may wait for some seconds, so run them in a thread from asynchronous code."""

    def __init__(self, env_file: str | None, stand_in: Callable[[], StandIn]) -> None:
        self._env_file, self._stand_in = env_file, stand_in
        self._places = find_places(env_file)
        self._home = Home(Path(self._places.home), Path(self._places.inbox))

    @property
    def is_remote(self) -> bool:
        return bool(self._places.get(outgoing.URL))

    @cached_property
    def http(self) -> "ByHttp":
        """For what only a remote agent's machine does."""
        if not self.is_remote:
            raise Refused("No remote gateway is set.", f"Set {outgoing.URL} and its token.")
        from approval_bot.agent.by_http import ByHttp

        return ByHttp(self._env_file)

    @property
    def _transport(self) -> Transport:
        return self.http if self.is_remote else ByInbox(self._home, self._stand_in)

    def propose_skill(
        self, path: Path, *, agent: str = "", reason: str = "", targets: Iterable[str] = ()
    ) -> Answer:
        """From a folder, or from one SKILL.md."""
        bundle, name = read_source(path.absolute()), _skill_name(path.absolute())
        try:
            skill.accept(bundle, name)
        except Refused as refusal:
            raise Refused(f"{path}: {refusal.cause}", refusal.remedy) from None
        return self.propose(Proposing("skill", name, agent, reason, "", tuple(targets)), bundle)

    def propose_gene(
        self,
        when: str,
        do: str,
        check: str = "",
        *,
        project: str = "",
        trials: bytes | None = None,
        agent: str = "",
        reason: str = "",
        targets: Iterable[str] = (),
    ) -> Answer:
        bundle = gene.Rule.of(when, do, check).bundle(trials)
        project = project and str(expanded(project).resolve())
        gene.accept(bundle)
        return self.propose(Proposing("gene", "", agent, reason, project, tuple(targets)), bundle)

    def propose_guard(
        self,
        guard: "Guard",
        *,
        project: str = "",
        agent: str = "",
        reason: str = "",
        targets: Iterable[str] = (),
    ) -> Answer:
        project = project and str(expanded(project).resolve())
        proposing = Proposing("guard", "", agent, reason, project, tuple(targets))
        return self.propose(proposing, guard.bundle())

    def propose(self, proposing: Proposing, bundle: Bundle) -> Answer:
        """Any kind that agents may propose. Gives its receipt."""
        letter = proposing.letter(bundle)
        Proposing.read(letter)
        answer = self._transport.propose(letter)
        if answer.content["status"] == REFUSED:
            raise Refused(answer.content["cause"], answer.content["remedy"])
        return answer

    def outcome(self, proposal_id: str) -> Answer:
        return self._transport.outcome(proposal_id.strip().lower())

    def check_in(self, name: str, note: str = "", every: float = 24) -> Answer:
        """Report a job in, which is next expected in `every` hours. Gives the route's state."""
        letter = CheckingIn(name, note, every).letter()
        CheckingIn.read(letter)
        return self._transport.check_in(letter)

    def log(
        self,
        agent: str,
        event_type: str,
        signal: str,
        *,
        project: str = "",
        **details: Unpack[EventDetails],
    ) -> None:
        """Record a failure or a piece of feedback. The `signal` is the error or the words."""
        entry = {name: str(text) for name, text in details.items()}
        try:
            event = events.checked(entry | {"agent": agent, "type": event_type, "signal": signal})
        except ValueError as error:
            raise Refused(str(error)) from None
        events.log(self._places, [event], project)

    def capsules(self, query: str = "") -> list[Mapping[str, Any]]:
        """Approved paths that worked, the best match first."""
        if self._home.is_ours() and (self._home.has_database() or not self.is_remote):
            return capsules.search(self._stand_in().capsules(), query)
        return capsules.search(capsules.read(Path(self._places.learning_dir)), query)


def _skill_name(path: Path) -> str:
    if path.is_dir():
        return path.resolve().name
    return path.parent.name if path.name.casefold() == skill.MAIN.casefold() else path.stem
