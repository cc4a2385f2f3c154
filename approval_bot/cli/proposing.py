"""The commands of an agent's account. They run inside its turn, so they import little."""

import argparse
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from approval_bot.agent.by_inbox import StandIn
from approval_bot.agent.client import Client
from approval_bot.agent.letters import MAX_HOURS, QUEUED, Answer
from approval_bot.cli.console import Arguments, Commands, emit, tell, warn
from approval_bot.core.gene import MAX_TRIALS_BYTES
from approval_bot.core.message import Line, Link, Message, Theirs
from approval_bot.core.skill import MAIN

_WAITS = (QUEUED, "pending")


def declare(commands: Commands) -> None:
    parser = commands.add("propose", None, "ask for a new skill, rule or guard")
    kinds = Commands(parser.add_subparsers(dest="kind", required=True))
    skill = kinds.add("skill", propose_skill, "propose a skill, or an update", reports=True)
    skill.add_argument("path", type=Path, metavar="PATH", help=f"its folder, or a {MAIN}")
    gene = kinds.add("gene", propose_gene, "propose a rule", reports=True)
    gene.add_argument("--when", required=True, metavar="TEXT", help="the condition")
    gene.add_argument("--do", required=True, metavar="TEXT", help="the action")
    gene.add_argument("--check", default="", metavar="TEXT", help="what shows it was followed")
    gene.add_argument("--project", default="", metavar="FOLDER", help="apply it only there")
    gene.add_argument("--trials", type=Path, metavar="FILE", help="cases for `trial`")
    guard = kinds.add("guard", propose_guard, "propose to stop a call before it runs", reports=True)
    _declare_guard(guard)
    for each in (skill, gene, guard):
        each.add_argument("--agent", default="", metavar="NAME", help="who proposes it")
        each.add_argument("--reason", default="", metavar="TEXT", help="why, for the card")
        each.add_argument(
            "--target", action="append", default=[], metavar="NAME", help="one, several, or all"
        )

    parser = commands.add(
        "checkin", checkin, "report a job in; learn if the route works", reports=True
    )
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("note", metavar="NOTE", nargs="?", default="", help="for the work log")
    parser.add_argument(
        "--every", type=_hours, default=24, metavar="HOURS", help="24 unless told; 0 to stop"
    )

    parser = commands.add("mcp", serve_mcp, "serve an agent's tools to an MCP host, on stdio")
    parser.add_argument("--agent", default="", metavar="NAME", help="who uses them")


def _declare_guard(guard: argparse.ArgumentParser) -> None:
    add = partial(guard.add_argument, default="", metavar="PATTERN")
    add("--command", dest="pattern", help="a shell command, such as 'npm install *'")
    add("--say", required=True, metavar="TEXT", help="what the agent should do instead")
    guard.add_argument("--always", action="store_true", help="stop second tries too")
    add("--project", metavar="FOLDER", help="apply it only there")
    add("--unless", action="append", default=[], help="spare the calls that also match this")
    add("--unquoted", help="only if a word matches this outside quotes")
    add("--tool", metavar="NAME", help="another tool, in place of --command")
    add("--argument", action="append", default=[], metavar="NAME=PATTERN", help="of that tool")


def _hours(text: str) -> float:
    if not 0 <= (hours := float(text)) <= MAX_HOURS:
        raise argparse.ArgumentTypeError(f"give from 0 to {MAX_HOURS} hours")
    return hours


def client_for(arguments: Arguments) -> Client:
    def stand_in() -> StandIn:
        from approval_bot.cli.stand_in import OwnGateway

        return OwnGateway(arguments)

    return Client(arguments.env_file, stand_in)


def propose_skill(arguments: Arguments) -> None:
    client = client_for(arguments)
    emit_receipt(arguments, client.propose_skill(arguments.path, **_labels(arguments)))


def propose_gene(arguments: Arguments) -> None:
    client, trials = client_for(arguments), None
    if arguments.trials:
        with arguments.trials.open("rb") as file:
            trials = file.read(MAX_TRIALS_BYTES + 1)
    rule = arguments.when, arguments.do, arguments.check
    answer = client.propose_gene(
        *rule, project=arguments.project, trials=trials, **_labels(arguments)
    )
    emit_receipt(arguments, answer)


def propose_guard(arguments: Arguments) -> None:
    from approval_bot.capture.match import Match
    from approval_bot.core.guard import Guard

    match = Match(
        arguments.pattern,
        unquoted=arguments.unquoted,
        tool=arguments.tool,
        arguments=arguments.argument,
        unless=arguments.unless,
    )
    guard = Guard.of(match, arguments.say, always=arguments.always)
    client = client_for(arguments)
    answer = client.propose_guard(guard, project=arguments.project, **_labels(arguments))
    emit_receipt(arguments, answer)


def _labels(arguments: Arguments) -> dict[str, Any]:
    targets = [name.strip() for names in arguments.target for name in names.split(",")]
    return {"agent": arguments.agent, "reason": arguments.reason, "targets": targets}


def checkin(arguments: Arguments) -> None:
    state, caveat = client_for(arguments).check_in(arguments.name, arguments.note, arguments.every)
    if caveat:
        warn(caveat)
    problem = f"The route is down. {state['cause']} {state['remedy']} Proposals are kept meanwhile."
    emit(arguments, state, f"Checked in. {'The route works.' if state['route_ok'] else problem}")


def serve_mcp(arguments: Arguments) -> None:
    from approval_bot.mcp import server  # The SDK is large, and no other command needs it.

    server.build(client_for(arguments), arguments.agent).run()


def emit_receipt(arguments: Arguments, answer: Answer) -> None:
    if answer.caveat:
        warn(answer.caveat)
    emit(arguments, answer.content, _receipt_message(answer.content))
    if arguments.command == "propose" and not arguments.json and answer.content["status"] in _WAITS:
        tell(("It waits for the approver. To see it: ", Link(f"show {answer.content['id']}")))


def _receipt_message(receipt: Mapping[str, Any]) -> Message:
    """What the proposer reads."""
    status = receipt["status"]
    lines: list[Line] = [(f"{receipt['id']} {status} ", Theirs(receipt.get("name", ""), 100))]
    if receipt.get("decided_at"):
        reason = receipt["decision_reason"]
        why = (": ", Theirs(reason, 1000)) if reason else ()
        lines.append(
            ("Decided by ", Theirs(receipt["decided_by"]), f" at {receipt['decided_at']}", *why)
        )
    if receipt.get("replaced_by"):
        lines.append(f"A newer revision, {receipt['replaced_by']}, replaces it.")
    if "cause" in receipt:
        lines.append((Theirs(f"{receipt['cause']} {receipt['remedy']}", 1000),))
    if status == QUEUED:
        lines.append("It is safe in the inbox, and the bot will take it from there.")
    for finding in receipt.get("warnings", ()) if status == "pending" else ():
        lines.append(
            (f"Warning: {finding['reason']} ", Theirs(f"{finding['path']}:{finding['line']}"))
        )
    return Message(tuple(lines))
