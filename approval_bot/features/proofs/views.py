"""What a person reads about hosts and load proofs."""

import json
from collections.abc import Sequence
from pathlib import Path

from approval_bot import hosts
from approval_bot.core.message import Bold, Excerpt, Line, Message, Theirs, say
from approval_bot.core.proposal import Proposal
from approval_bot.core.target import Target
from approval_bot.core.wording import count
from approval_bot.features.proofs.orders import Tried
from approval_bot.hosts.protocol import Setting
from approval_bot.store.proofs import Placed

MOST_LISTED = 5
ASKING = say("Not verified yet. The running bot asks the host, and so does `verify`.")
NO_HOST_NOTE = "no host is connected there. See `approval-bot connect`."
NO_HOST = say(f"Not verified: {NO_HOST_NOTE}")
NO_ANSWER = "Its host worker has not answered. Is `approval-bot worker` running?"
NOTHING_STANDS = "Nothing is installed that could load, or it has been replaced since."
TURN_ASKED = say("A real turn is on its way. It uses the agent's model and tools.", silent=True)
SHARED_TOKEN = (
    "The host uses our Telegram token, so it takes our taps and shows them to the agent.",
    "Make a second bot with BotFather, and run `approval-bot setup`.",
)


def _more(total: int) -> list[Line]:
    return [f"• and {total - MOST_LISTED:,} more: `approval-bot verify`"] * (total > MOST_LISTED)


def not_loaded(missing: Sequence[Placed]) -> Message:
    lines: list[Line] = [
        (
            *("• Installed, not loaded: ", Theirs(one.name, 64), " on ", Theirs(one.target, 40)),
            *(". ", Theirs(one.note, 200), f" /show_{one.proposal}"),
        )
        for one in missing[:MOST_LISTED]
    ]
    return Message((*lines, *_more(len(missing))))


def host_trouble(found: Sequence[tuple[str, str]]) -> Message:
    lines = [("• ", Theirs(on, 40), ": ", Theirs(text, 300)) for on, text in found[:MOST_LISTED]]
    return Message((*lines, *_more(len(found))))


def load_check(missing: Sequence[Placed]) -> tuple[str, ...]:
    if not missing:
        return ()
    cause = f"{len(missing)} installed and not loaded, such as {missing[0].name}. {missing[0].note}"
    return cause, "Mend the cause, then run `approval-bot verify`."


def asked(targets: Sequence[Target]) -> Message:
    if not targets:
        return NO_HOST
    return say(
        f"Asking about {count(len(targets), 'target')}. The cards will show it.", silent=True
    )


def proof(one: Placed) -> Line:
    word = {True: "loaded", False: "NOT LOADED", None: "not verified"}[one.loaded]
    what = (Theirs(one.name, 80), " on ", Theirs(one.target, 80))
    return (f"{one.proposal}  {word}: ", *what, "\n    ", Theirs(one.note or NO_HOST_NOTE, 600))


def tried(skill: Proposal, target: Target, turn: Tried) -> Message:
    verdict = {True: "The agent read ", False: "The agent did not read ", None: "No turn ran for "}
    lines: tuple[Line, ...] = (
        (Bold(verdict[turn.read]), Theirs(skill.name, 64), " on ", Theirs(target.name, 80)),
        ("Asked: ", Theirs(turn.prompt, 300)),
        *([Excerpt(turn.note[:600])] if turn.note else []),
    )
    return Message(lines, silent=True)


def removed(target: Target) -> Message:
    return say(
        Bold("Disconnected in the terminal"), ": ", Theirs(target.name, 80), " is unwatched."
    )


def target_json(target: Target) -> dict[str, object]:
    return {
        "name": target.name,
        "host": target.host or None,
        "agents": list(target.agents),
        "project": target.project or None,
        "skills_dir": str(target.skills_dir),
        "boot_file": str(target.boot_file),
        "git": target.options.get("git"),
    }


def target_text(target: Target) -> str:
    host = f" ({hosts.TITLES[target.host]})" if target.host else ""
    rows = {
        "agents": ", ".join(target.agents),
        "project": target.project,
        "git": "#".join(target.options.get("git", {}).values()),
        "skills": target.skills_dir,
        "genes": target.boot_file,
        "reads": ", ".join(target.options.get("transcripts", ())),
    }
    return "\n".join([target.name + host, *(f"  {k:<9}{v}" for k, v in rows.items() if v)])


def change_text(
    file: Path, new: bool, removing: bool, settings: Sequence[Setting], loses_comments: bool
) -> str:
    if removing:
        return f"  {'remove' if new else 'restore':<8}{file}"
    lines = [f"  {'create' if new else 'edit':<8}{file}"]
    for one in settings:
        key = ".".join(one.keys)
        what = f"add to {key}" if one.in_list else f"set {key} to {json.dumps(one.value)}"
        lines.append(f"            {what}, to {one.purpose}")
    if not settings:
        lines.append("            our skill, which teaches the agent to propose and to log")
    if loses_comments:
        lines.append("            It is saved as plain JSON. Its comments stay in the backup.")
    return "\n".join(dict.fromkeys(lines))
