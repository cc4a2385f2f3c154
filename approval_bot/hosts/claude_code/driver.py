"""Claude Code. It has no queue, and says what it loads when it is asked for `/context`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from approval_bot.core.target import Site
from approval_bot.core.visit import HostCheck, Wanted
from approval_bot.hosts import process
from approval_bot.hosts.claude_code import HOST, probe
from approval_bot.hosts.documents import Document, dig
from approval_bot.hosts.driver import (
    AT_START,
    PRE_CALL,
    Driver,
    Proof,
    RealTurn,
    Setting,
    command_hooks,
)

_EVENTS = {
    HOST.pre_call_event: PRE_CALL,
    HOST.start_event: AT_START,
    "SubagentStart": AT_START,
    "PostToolUseFailure": "note failed calls",
    "UserPromptSubmit": "note your corrections",
    "InstructionsLoaded": "prove that rules load",
}


class ClaudeCodeDriver(Driver):
    def discover(self, environ: Mapping[str, str]) -> list[Site]:
        env = process.clean(environ)
        state = process.folder(env, "CLAUDE_CONFIG_DIR", ".claude")
        program = process.locate(HOST, "claude", env, state)
        site = Site(
            host=HOST.name,
            agent="claude-code",
            state=state,
            skills_dir=state / "skills",
            boot_file=state / "rules" / "approval-bot.md",
            program=program,
            env=env,
            transcripts=(state / "projects",),
            # With no program to ask, the proof has to wait for a real agent session.
            news=() if program else (state / "history.jsonl",),
        )
        return [site]

    def hooks(self, site: Site, command: str) -> list[Setting]:
        return command_hooks(site.state / "settings.json", command, _EVENTS)

    def permissions(self, site: Site, commands: Sequence[str]) -> list[Setting]:
        file, why = site.state / "settings.json", "let the agent run our skill's commands"
        keys = ("permissions", "allow")
        return [Setting(file, keys, f"Bash({command} *)", why, True) for command in commands]

    def other_settings(self, site: Site) -> list[Path]:
        return [site.state / "settings.local.json"]

    def checks(self, site: Site) -> list[HostCheck]:
        file = site.state / "settings.json"
        settings = Document.read(file)
        if settings.values.get("disableAllHooks") and settings.ours:
            cause = f"All hooks are off, ours too: {file} has disableAllHooks."
            return [HostCheck("hooks", cause, "Remove that setting.")]
        return []

    def probe(self, site: Site, wanted: Sequence[Wanted], inbox: Path) -> list[Proof]:
        return probe.probe(site, wanted, inbox)

    def real_turn(self, site: Site, skill: Wanted, prompt: str) -> RealTurn:
        asked = ("--print", "--output-format", "stream-json", "--verbose", "--", prompt)
        events = process.run(site, *asked).json_lines("claude --print")
        parts = [p for e in events for p in dig(e, "message", "content") or () if dig(p, "input")]
        read = any(
            part["input"].get("skill") in (skill.skill, skill.folder.name)
            or str(skill.file) in json.dumps(part["input"], ensure_ascii=False)
            for part in parts
        )
        return RealTurn(read, str(events[-1].get("result", "")) if events else "")


DRIVER = ClaudeCodeDriver()
