"""What `doctor` checks in every host: its program, and that our settings are still there."""

import os
from collections.abc import Iterator
from pathlib import Path

from approval_bot import hosts
from approval_bot.core.target import Site
from approval_bot.core.visit import HostCheck
from approval_bot.hosts import our_entries
from approval_bot.hosts.connection import Connection
from approval_bot.hosts.documents import Document, dig
from approval_bot.hosts.driver import Setting


def common(site: Site, home: Path) -> Iterator[HostCheck]:
    again = f"Run `approval-bot connect {site.host}` again."
    if os.access(site.program, os.X_OK):
        yield HostCheck("program")
    elif hosts.named(site.host).proof_needs_program:
        yield HostCheck("program", "Its program is not found, so nothing can be verified.", again)
    connection = Connection.of(home, site.host)
    if faults := list(filter(None, map(_fault_of, connection.hooks))):
        yield HostCheck("hooks", faults[0], again)
    elif connection.hooks:
        yield HostCheck("hooks")
    chosen = connection.switch
    if not all(Document.read(setting.file).has(setting) for setting in chosen):
        yield HostCheck("proposing", "It applies its own changes again, unasked.", again)
    elif chosen:
        yield HostCheck("proposing")


def _fault_of(hook: Setting) -> str:
    """An entry that was edited is still ours, and fine as long as it can run."""
    document = Document.read(hook.file)
    found = list(our_entries.within(dig(document.values, *hook.keys)))
    if hook.keys[0] != "hooks" or not found:
        return "" if document.has(hook) else f"Our hook is no longer in {hook.file}."
    working = [entry for entry in found if not our_entries.is_from_elsewhere(entry)]
    if not working:
        return f"Our hook in {hook.file} runs a program that is not on this machine."
    return f"Our hook is in {hook.file} twice." if len(working) > 1 else ""
