"""Proving that a host's hook gives each project its rules. Only a host worker may ask."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

from approval_bot import hosts
from approval_bot.capture.calls import json_object
from approval_bot.core.target import Site
from approval_bot.core.visit import HostCheck, Wanted
from approval_bot.hosts import process
from approval_bot.hosts.driver import Proof
from approval_bot.hosts.guarding import installed_command
from approval_bot.hosts.host import Host


def can_be_given(site: Site, inbox: Path, checks: Sequence[HostCheck]) -> bool:
    """Whether the host would run the hook, and the hook reads this gateway's view."""
    host = hosts.named(site.host)
    skipped = any(check.cause for check in checks if check.name in ("program", "hooks", "trust"))
    if skipped or not host.start_event:
        return False
    return json_object(_ask(site, name_inbox=True)).get("inbox") == os.path.realpath(inbox)


def prove(site: Site, wanted: Sequence[Wanted]) -> list[Proof]:
    """Run the hook as the host would at the start of an agent session in each project."""
    told = {project: _ask(site, cwd=project) for project in {one.project for one in wanted}}
    return [_proof(hosts.named(site.host), one, told[one.project]) for one in wanted]


def _proof(host: Host, one: Wanted, told: str) -> Proof:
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


def _ask(site: Site, **fields: object) -> str:
    event = hosts.named(site.host).start_event
    if not (command := installed_command(site, event)):
        return ""
    question = json.dumps({"hook_event_name": event, **fields})
    return process.run_line(["/bin/sh", "-c", command], site.env, question).out
