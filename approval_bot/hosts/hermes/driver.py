"""Hermes. Each profile is an agent with a home of its own."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from approval_bot.core.target import Site
from approval_bot.core.visit import Memory, Wanted
from approval_bot.hosts import our_entries, process
from approval_bot.hosts.documents import Document, text_of
from approval_bot.hosts.driver import (
    AT_START,
    PRE_CALL,
    Driver,
    Proof,
    RealTurn,
    Setting,
    Waiting,
    rule_proof,
    shadowed,
)
from approval_bot.hosts.hermes import HOST, interpreter, pending
from approval_bot.hosts.records import columns_of, reading

_EVENTS = {
    "post_tool_call": "note failed calls",
    HOST.start_event: f"note your corrections, and {AT_START}",
    HOST.pre_call_event: PRE_CALL,
}
_GATES = {
    "platforms": "its `platforms` leave out this system",
    "environments": "its `environments` leave out this one",
    "tools": "its conditions on tools are not met",
}


class HermesDriver(Driver):
    def discover(self, environ: Mapping[str, str]) -> list[Site]:
        env = process.clean(environ)
        root = process.folder(env, "HERMES_HOME", ".hermes")
        program = process.locate(HOST, "hermes", env, root)
        profiles = sorted(filter(Path.is_dir, root.glob("profiles/[!.]*")))
        return [
            Site(
                host=HOST.name,
                agent=home.name if home.parent.name == "profiles" else "hermes",
                state=home,
                skills_dir=home / "skills",
                # The only file that it reads in every folder.
                boot_file=home / "SOUL.md",
                program=program,
                env=env | {"HERMES_HOME": str(home)},
                transcripts=(home / "state.db",),
                news=(home / "pending/skills", home / "pending/memory", home / "gateway.pid"),
            )
            for home in (root, *profiles)
        ]

    def prepare(self, site: Site) -> None:
        if site.program and not site.boot_file.exists():
            interpreter.ask(site, "prepare")

    def hooks(self, site: Site, command: str) -> list[Setting]:
        config, consent = site.state / "config.yaml", site.state / "shell-hooks-allowlist.json"
        wanted = []
        for event, purpose in _EVENTS.items():
            hook, allowed = (
                {"command": command, "timeout": 10},
                {"event": event, "command": command},
            )
            wanted.append(Setting(config, ("hooks", event), hook, purpose, True))
            wanted.append(Setting(consent, ("approvals",), allowed, "allow those hooks", True))
        return wanted

    def why_no_guards(self, site: Site) -> str:
        allowed = Document.read(site.state / "shell-hooks-allowlist.json").values
        if any(event == HOST.pre_call_event for _, event in our_entries.within(allowed)):
            return super().why_no_guards(site)
        return "Hermes has no consent to run the hook. Run `approval-bot connect hermes`."

    def proposing(self, site: Site) -> list[Setting]:
        purpose = "propose skills instead of writing them"
        return [Setting(site.state / "config.yaml", ("skills", "write_approval"), True, purpose)]

    def probe(self, site: Site, wanted: Sequence[Wanted], inbox: Path) -> list[Proof]:
        seen = interpreter.ask(site, "prompt", skills=[str(w.file) for w in wanted if w.skill])
        return [
            rule_proof(one.rule, seen["soul"], _why_no_rule(site, seen["soul"]))
            if one.rule
            else _skill_proof(site, one, seen)
            for one in wanted
        ]

    def real_turn(self, site: Site, skill: Wanted, prompt: str) -> RealTurn:
        asked = process.run(site, "chat", "--quiet", "--source=tool", f"--query={prompt}")
        session = re.findall(r"session_id: (\S+)", asked.checked("hermes chat").err + asked.out)
        with reading(site.state / "state.db") as db:
            sql = "SELECT tool_calls FROM messages WHERE session_id = ? AND tool_calls IS NOT NULL"
            calls = [text for (text,) in db.execute(sql, session[-1:] or [""])]
        name = rf"(?:{re.escape(skill.skill)}|{re.escape(skill.folder.name)})"
        opened = re.compile(rf'skill_view[^}}]*["/]{name}\\"|/{name}/SKILL\.md')
        return RealTurn(any(map(opened.search, calls)), asked.out.strip())

    def waiting(self, site: Site) -> list[Waiting]:
        return pending.waiting(site)

    def close(self, site: Site, decided: Waiting, reason: str) -> None:
        pending.close(site, decided)

    def remember(self, site: Site, change: Memory) -> None:
        pending.remember(site, change)

    def telegram_settings(self, site: Site) -> list[str]:
        return [text_of(site.state / ".env"), text_of(site.state / "config.yaml")]


def _skill_proof(site: Site, skill: Wanted, seen: Mapping[str, Any]) -> Proof:
    file = str(skill.file)
    if file not in seen["gates"]:
        return Proof(False, f"Hermes does not find {file}. It skips folders with names like venv.")
    if {skill.skill, skill.folder.name} & set(seen["disabled"]):
        return Proof(False, "Gated: it is in skills.disabled in Hermes' config.yaml.")
    # Hermes lists a name that it finds twice, and then refuses to open it.
    if others := [other for other in seen["found"].get(skill.skill, ()) if other != file]:
        return shadowed(others[0])
    line = re.search(rf"^ +(- {re.escape(skill.skill)}(: .*)?)$", seen["skills"], re.MULTILINE)
    if not line:
        gates = [_GATES[gate] for gate, closed in seen["gates"][file].items() if closed]
        return Proof(False, f"Gated: {gates[0]}." if gates else "Hermes leaves it out of its list.")
    if seen["running"] and _keeps_an_old_list(site, skill, line[1]):
        cause = "Restart needed: the running gateway keeps its old list of skills."
        return Proof(False, f"{cause} Run `hermes gateway restart`.")
    return Proof(True, line[1])


def _keeps_an_old_list(site: Site, skill: Wanted, line: str) -> bool:
    """Whether the gateway is older than the install, and its latest session lacked the line."""
    pid_file, database = site.state / "gateway.pid", site.state / "state.db"
    started = pid_file.stat().st_mtime if pid_file.exists() else 0
    if started > skill.since.timestamp() + 1 or not database.exists():
        return False
    with reading(database) as db:
        prompt = "system_prompt"
        if columns_of(db, "system_prompts"):  # Current Hermes keeps each prompt once, by its hash.
            shared = "SELECT prompt FROM system_prompts WHERE hash = system_prompt_hash"
            prompt = f"coalesce(({shared}), system_prompt)"
        latest = db.execute(
            f"SELECT {prompt} AS given FROM sessions WHERE source NOT IN ('cli', 'tool')"
            " AND given IS NOT NULL AND started_at >= ? ORDER BY started_at DESC",
            (started,),
        ).fetchone()
    return latest is not None and line not in latest[0]


def _why_no_rule(site: Site, soul: str) -> str:
    if soul.startswith("[BLOCKED"):
        return f"Hermes drops all of {site.boot_file}: {soul} Undo the rule or mend the file."
    return f"Over the prompt's cap: Hermes cuts this line from {site.boot_file}."


DRIVER = HermesDriver()
