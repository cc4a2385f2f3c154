"""One turn of an OpenClaw agent, through `openclaw agent`."""

import asyncio
import time
from dataclasses import dataclass

from approval_bot.core.quoting import quote
from approval_bot.disk.programs import Program
from approval_bot.hosts.documents import dig
from approval_bot.hosts.process import Output, json_in
from approval_bot.hosts.pupil import HostError, NoAnswer, Pupil, Turn
from approval_bot.text.scrub import well_formed

_START_UP = 90
_STOP_GRACE = 10
_MOST_OUTPUT = 8 << 20
_GATEWAY_RUNS = "A Gateway is running"
_BUSY = "another embedded OpenClaw state writer"


@dataclass
class OpenClawAgent(Pupil):
    local: bool = True

    async def say(self, message: str) -> Turn:
        deadline = time.monotonic() + self.timeout
        ended = await self._run(message)
        # A turn from before a crash may still be running.
        while _failed_with(ended, _BUSY) and time.monotonic() < deadline:
            await asyncio.sleep(1)
            ended = await self._run(message)
        # `--local` refuses before it starts a turn, whereas a failure through the gateway may
        # leave one running. So `--local` is tried first.
        if self.local and _failed_with(ended, _GATEWAY_RUNS):
            self.local = False
            ended = await self._run(message)
        try:
            return _read_turn(ended.code, ended.out, ended.err)
        except HostError:
            self.local = True  # The gateway may have stopped.
            raise

    async def _run(self, message: str) -> Output:
        where = f"--to={self.recipient}" if self.recipient else f"--session-id={self.session}"
        arguments = [
            *("agent", "--json", *(["--local"] if self.local else [])),
            *(f"--agent={self.agent}", where, f"--timeout={self.timeout}"),
            f"--message={message.replace(chr(0), '')}",
        ]
        # Asked to stop, OpenClaw aborts the turn in its gateway too, which takes a while.
        line = [*self.command, *arguments]
        program = Program(line, self.environment, "/", grace=_STOP_GRACE, most_output=_MOST_OUTPUT)
        try:
            ended = await program.run(self.timeout + min(self.timeout, _START_UP))
        except TimeoutError:
            raise _timed_out() from None
        except OSError as error:
            raise HostError(
                f"`{self.command[0]}` cannot be run: {error.strerror}.",
                "Install OpenClaw, or set APPROVAL_BOT_OPENCLAW_COMMAND.",
            ) from None
        return Output.of(ended)


def _failed_with(ended: Output, words: str) -> bool:
    return bool(ended.code) and words in ended.out + ended.err


def _read_turn(code: int, out: str, err: str) -> Turn:
    whole = json_in(out, "{")
    result = dig(whole, "result") or whole
    payloads = dig(result, "payloads")
    payloads = payloads if isinstance(payloads, list) else []
    texts = (dig(payload, "text") for payload in payloads)
    text = "\n\n".join(part for part in texts if isinstance(part, str)).strip()
    if dig(whole, "status") == "timeout" or dig(result, "meta", "timeoutPhase"):
        raise _timed_out()
    # A failure of the agent's own model can come dressed as a reply.
    failed = (
        dig(result, "meta", "error")
        or dig(result, "meta", "aborted")
        or dig(result, "meta", "stopReason") == "error"
        or (payloads and all(dig(payload, "isError") for payload in payloads))
    )
    if code or failed or dig(result, "payloads") is None:
        said = (
            dig(whole, "error", "message")
            or text
            or "\n".join(err.strip().splitlines()[-2:])
            or out
        )
        raise HostError(
            f"OpenClaw failed (exit {code}): {quote(str(said)) or 'it printed nothing'}.",
            "`approval-bot train --check agent` tests this link alone.",
        )
    if not text:
        raise NoAnswer("The agent's turn ended without a reply.")
    workspace = dig(result, "meta", "systemPromptReport", "workspaceDir")
    return Turn(well_formed(text), str(workspace or ""))


def _timed_out() -> NoAnswer:
    return NoAnswer("The agent's turn ran out of time.", "Raise APPROVAL_BOT_AGENT_TIMEOUT.")
