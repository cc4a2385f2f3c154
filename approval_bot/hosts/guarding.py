"""Proving that a host would put its calls to our guards. Only a host worker may ask."""

import json
from collections.abc import Sequence

from approval_bot import hosts
from approval_bot.core.target import Site
from approval_bot.core.visit import Wanted
from approval_bot.hosts import our_entries, process
from approval_bot.hosts.documents import Document, dig
from approval_bot.hosts.driver import Proof


def prove(site: Site, guards: Sequence[Wanted]) -> list[Proof]:
    """Run the hook as the host's settings have it now, and ask which guards it holds."""
    host = hosts.named(site.host)
    command = installed_command(site, host.pre_call_event)
    if not command:
        cause = (
            f"{host.title} has no hook before its calls. Run `approval-bot connect {host.name}`."
        )
    else:
        cause = host.driver.why_no_guards(site)
    if cause:
        return [Proof(False, cause)] * len(guards)
    question = json.dumps({"hook_event_name": host.pre_call_event, "list_guards": True})
    held = process.run_line(["/bin/sh", "-c", command], site.env, question).out
    found = Proof(True, f"{host.title}'s {host.pre_call_event} hook was run, and holds this guard.")
    missing = Proof(False, f"The hook does not find it. Run `approval-bot connect {host.name}`.")
    return [found if json.dumps(guard.proposal) in held else missing for guard in guards]


def installed_command(site: Site, event: str) -> str:
    """Our hook's line for this event, as the host's settings have it now."""
    places = (s for s in hosts.named(site.host).driver.hooks(site, "") if event in s.keys)
    there = [dig(Document.read(place.file).values, *place.keys) for place in places]
    return next((command for command, _ in our_entries.within(there)), "")
