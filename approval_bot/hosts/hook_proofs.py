"""Proving what our hooks give a host's agents, by running them as its settings have them now.

Only a host worker may ask.
"""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from approval_bot import hosts
from approval_bot.capture.calls import json_object
from approval_bot.core.target import Site
from approval_bot.core.visit import HostCheck, Wanted
from approval_bot.hosts import our_entries, process
from approval_bot.hosts.documents import Document, dig
from approval_bot.hosts.driver import Proof
from approval_bot.hosts.host import Host


def of_guards(site: Site, wanted: Sequence[Wanted]) -> list[Proof]:
    host = hosts.named(site.host)
    event, remedy = host.pre_call_event, f"Run `approval-bot connect {host.name}`."
    if not _installed_command(site, event):
        return [Proof(False, f"{host.title} has no hook before its calls. {remedy}")] * len(wanted)
    if cause := host.driver.why_no_guards(site):
        return [Proof(False, cause)] * len(wanted)
    held = _ask(site, event, list_guards=True)
    return [
        Proof(True, f"{host.title}'s {event} hook was run, and it has this guard.")
        if json.dumps(one.proposal) in held
        else Proof(False, f"The hook does not find it. {remedy}")
        for one in wanted
    ]


def of_project_rules(site: Site, wanted: Sequence[Wanted]) -> list[Proof]:
    host, projects = hosts.named(site.host), {one.project for one in wanted}
    told = {project: _ask(site, host.start_event, cwd=project) for project in projects}
    return [_rule_proof(host, one, told[one.project]) for one in wanted]


def _rule_proof(host: Host, one: Wanted, told: str) -> Proof:
    if json.dumps(one.rule, ensure_ascii=False)[1:-1] not in told:
        return Proof(False, f"The hook does not give it. Run `approval-bot connect {host.name}`.")
    if not os.path.isdir(one.project):  # The hook answers for a folder where no session can be.
        return Proof(
            None,
            f"This agent's machine has no folder {one.project}. A clone elsewhere gets the rule "
            "only if it has the same `origin` as the project.",
        )
    ran = f"{host.title}'s {host.start_event} hook was run for {one.project}"
    return Proof(True, f"{ran}: {one.rule}")


def gives_project_rules(site: Site, inbox: Path, checks: Sequence[HostCheck]) -> bool:
    """Whether the host would run the hook, and the hook reads this gateway's view."""
    event = hosts.named(site.host).start_event
    skipped = any(check.cause for check in checks if check.name in ("program", "hooks", "trust"))
    if skipped or not event:
        return False
    return json_object(_ask(site, event, name_inbox=True)).get("inbox") == os.path.realpath(inbox)


def _ask(site: Site, event: str, **fields: object) -> str:
    if not (command := _installed_command(site, event)):
        return ""
    question = json.dumps({"hook_event_name": event, **fields})
    return process.run_line(["/bin/sh", "-c", command], site.env, question).out


def _installed_command(site: Site, event: str) -> str:
    places = (s for s in hosts.named(site.host).driver.hooks(site, "") if event in s.keys)
    there = [dig(Document.read(place.file).values, *place.keys) for place in places]
    return next((command for command, _ in our_entries.within(there)), "")
