"""With no phone connected, cards are printed here and commands are typed here."""

import asyncio
import os
import sys
import threading

from approval_bot.core.message import Attachment, Message
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import TERMINAL
from approval_bot.disk.files import write_whole
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.gateway.runtime.housekeeping import REVIEWS
from approval_bot.gateway.views.text import plain
from approval_bot.routes.chat.answer import Incoming, answer

RULE = "─" * 60


class Terminal:
    name = TERMINAL

    def __init__(self, gateway: Gateway, *, as_demo: bool = False) -> None:
        self._gateway = gateway
        self._last_words = ("quit", "exit", "q") if as_demo else ()

    async def check(self) -> None:
        pass

    async def ready(self) -> None:
        pass

    async def send(self, message: Message, place: str) -> str:
        address = new_id()
        await self.edit(address, message)
        return address

    async def edit(self, address: str, message: Message) -> None:
        keys = "   ".join(f"[{b.label}: /{b.command}]" for row in message.buttons for b in row)
        print(f"{RULE}\n{plain(message)}\n{keys}".rstrip(), flush=True)

    async def attach(self, address: str, attachment: Attachment) -> None:
        path = self._gateway.settings.home / REVIEWS / attachment.name
        if attachment.path:
            os.replace(attachment.path, path)
        else:
            await asyncio.to_thread(write_whole, path, attachment.data)
        print(f"Attached: {path.as_uri()}", flush=True)

    async def listen(self) -> None:
        """Returns when the input ends."""
        lines: asyncio.Queue[str] = asyncio.Queue()
        loop = asyncio.get_running_loop()
        threading.Thread(target=_read_lines, args=(loop, lines), daemon=True).start()
        while line := await lines.get():
            command = line.strip().removeprefix("/")
            if command.lower() in self._last_words:
                return
            if command:
                await answer(self._gateway, Incoming(new_id(), operator(), command))


def _read_lines(loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[str]) -> None:
    # Unbuffered, since a thread that holds the lock of sys.stdin breaks Python's exit.
    try:
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
            for line in keyboard:
                loop.call_soon_threadsafe(lines.put_nowait, line.decode(errors="replace"))
    except (OSError, ValueError, AttributeError):
        pass
    if not loop.is_closed():
        loop.call_soon_threadsafe(lines.put_nowait, "")
