"""What a person reads about targets, and about changes to a host's files."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from approval_bot import hosts
from approval_bot.core.message import Bold, Message, Theirs, say
from approval_bot.core.target import Target
from approval_bot.hosts.driver import Setting

_LOSES_COMMENTS = "            It is saved as plain JSON. Its comments stay in the backup."
_ONCE_IT_RUNS = "Cards reach your phone once the bot runs."
_BAR = 30
_LONGEST_VALUE = 60
NOTHING_YET = """\
No card waits yet. To see a mistake stopped now, propose a guard:
  approval-bot propose guard --command 'git add -A *' --say 'Stage files by name.'"""


def removed(target: Target) -> Message:
    return say(
        Bold("Disconnected in the terminal"), ": ", Theirs(target.name, 80), " is unwatched."
    )


def progress(share: float) -> str:
    return f"Reading the history [{'#' * int(share * _BAR):{_BAR}}] {share:4.0%}"


def where_to_decide(is_paired: bool, is_running: bool) -> str:
    if not is_paired:
        return "`approval-bot show ID` explains one, and `approval-bot approve ID` installs it."
    return "They are on their way to your phone." if is_running else _ONCE_IT_RUNS


def target_json(target: Target) -> dict[str, object]:
    return {
        "name": target.name,
        "host": target.host or None,
        "agents": list(target.agents),
        "project": target.project or None,
        "skills_dir": str(target.skills_dir),
        "boot_file": str(target.boot_file),
        "git": asdict(target.git) if target.git else None,
        "machine": target.afar.machine if target.afar else None,
    }


def target_text(target: Target) -> str:
    host = f" ({hosts.named(target.host).title})" if target.host else ""
    rows = {
        "agents": ", ".join(target.agents),
        "project": target.project,
        "git": f"{target.git.url}#{target.git.branch}" if target.git else "",
        "skills": target.real_place(str(target.skills_dir)),
        "rules": target.real_place(str(target.boot_file)),
        "reads": ", ".join(map(str, target.transcripts)),
    }
    return "\n".join([target.name + host, *(f"  {k:<9}{v}" for k, v in rows.items() if v)])


def change_text(
    file: Path, new: bool, removing: bool, settings: Sequence[Setting], loses_comments: bool
) -> str:
    if removing:
        line = f"  {'remove' if new else 'restore':<8}{file}"
        return f"{line}\n{_LOSES_COMMENTS}" if loses_comments else line
    lines = [f"  {'create' if new else 'edit':<8}{file}"]
    for one in settings:
        key, value = ".".join(one.keys), json.dumps(one.value)
        setting = f"set {key} to {value}" if len(value) <= _LONGEST_VALUE else f"set {key}"
        what = f"add to {key}" if one.in_list else setting
        lines.append(f"            {what}, to {one.purpose}")
    if not settings and file.name == "SKILL.md":
        lines.append("            our skill, which teaches the agent to propose and to log")
    elif not settings:
        lines.append("            part of our plugin, which stops the calls that your guards match")
    if loses_comments:
        lines.append(_LOSES_COMMENTS)
    return "\n".join(dict.fromkeys(lines))
