"""Codex. It prints its own prompt, offline."""

import json
import re
import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.core.visit import HostCheck, Wanted
from approval_bot.hosts import our_entries, process
from approval_bot.hosts.codex import HOST, trust
from approval_bot.hosts.documents import Document, dig, text_of
from approval_bot.hosts.driver import (
    AT_START,
    PRE_CALL,
    Driver,
    Proof,
    RealTurn,
    Setting,
    command_hooks,
    rule_proof,
)

_EVENTS = {
    "UserPromptSubmit": "note your corrections",
    HOST.pre_call_event: PRE_CALL,
    HOST.start_event: AT_START,
}
_ROOT = re.compile(r"^- `(\w+)` = `(.+)`$", re.MULTILINE)
_SKILL = re.compile(r"^- .*\(file: (.+)\)$", re.MULTILINE)


class CodexDriver(Driver):
    def discover(self, environ: Mapping[str, str]) -> list[Site]:
        env = process.clean(environ)
        state = process.folder(env, "CODEX_HOME", ".codex")
        override = state / "AGENTS.override.md"
        site = Site(
            host=HOST.name,
            agent="codex",
            state=state,
            skills_dir=Path(env["HOME"], ".agents", "skills"),
            boot_file=override if text_of(override).strip() else state / "AGENTS.md",
            program=process.locate(HOST, "codex", env, state),
            env=env,
            own_skills=(state / "skills",),
            transcripts=(state / "sessions", state / "archived_sessions"),
        )
        return [site]

    def hooks(self, site: Site, command: str) -> list[Setting]:
        return command_hooks(site.state / "hooks.json", command, _EVENTS)

    def without_trust(self, site: Site) -> dict[Path, bytes]:
        return trust.without_ours(site.state)

    def probe(self, site: Site, wanted: Sequence[Wanted], inbox: Path) -> list[Proof]:
        items = process.run(site, "debug", "prompt-input").json("codex debug prompt-input")
        prompt = "\n".join(part.get("text", "") for i in items for part in i.get("content", ()))
        roots = dict(_ROOT.findall(prompt))
        lines = {_file(found[1], roots): found[0] for found in _SKILL.finditer(prompt)}
        missing = any(one.skill and one.file.resolve() not in lines for one in wanted)
        known = _ask(site, "skills/list") if missing else {}
        return [
            rule_proof(one.rule, prompt, _why_no_rule(site))
            if one.rule
            else _skill_proof(one.file.resolve(), lines, known)
            for one in wanted
        ]

    def real_turn(self, site: Site, skill: Wanted, prompt: str) -> RealTurn:
        asked = ("exec", "--json", "--ephemeral", "--skip-git-repo-check", "--", prompt)
        events = process.run(site, *asked).json_lines("codex exec")
        items = [event["item"] for event in events if event.get("type") == "item.completed"]
        commands = [item["command"] for item in items if item.get("exit_code") == 0]
        said = [item["text"] for item in items if item["type"] == "agent_message"]
        read = any(f"{skill.folder.name}/SKILL.md" in command for command in commands)
        return RealTurn(read, said[-1] if said else "")

    def checks(self, site: Site) -> list[HostCheck]:
        if not site.program:
            return []
        hooks = _ask(site, "hooks/list").get("hooks", ())
        ours = [hook for hook in hooks if any(our_entries.within(hook))]
        if not ours and Document.read(site.state / "hooks.json").ours:
            cause = "All hooks are off, ours too: Codex lists none of them."
            return [HostCheck("hooks", cause, "Remove `hooks = false` from its config.toml.")]
        if any(hook["trustStatus"] != "trusted" or not hook["enabled"] for hook in ours):
            cause = "Codex skips our hook, since it is not trusted or is switched off."
            return [HostCheck("trust", cause, "Start Codex, type /hooks and trust it.")]
        return [HostCheck("trust")] if ours else []


def _file(short: str, roots: Mapping[str, str]) -> Path:
    root, _, rest = short.partition("/")
    return (Path(roots[root], rest) if root in roots else Path(short)).resolve()


def _skill_proof(file: Path, lines: Mapping[Path, str], known: Mapping[str, Any]) -> Proof:
    if file in lines:
        return Proof(True, lines[file])
    for error in known.get("errors", ()):
        if Path(error["path"]).resolve() == file:
            return Proof(False, f"Codex drops it: {error['message']}.")
    skill = next((s for s in known.get("skills", ()) if Path(s["path"]).resolve() == file), None)
    if skill is None:
        return Proof(False, f"Codex does not find {file}.")
    if not skill["enabled"]:
        return Proof(False, "Gated: it is switched off in Codex's config.toml.")
    if re.search(r"allow_implicit_invocation: *false", text_of(file.parent / "agents/openai.yaml")):
        return Proof(False, "Gated: agents/openai.yaml lets only a person call it.")
    return Proof(False, "Over the prompt's cap: Codex knows it but lists no more skills.")


def _why_no_rule(site: Site) -> str:
    override = site.state / "AGENTS.override.md"
    if override != site.boot_file and text_of(override).strip():
        return f"Shadowed by {override}. Run `approval-bot connect codex` again."
    return f"Codex's prompt does not hold this line of {site.boot_file}."


def _ask(site: Site, method: str) -> dict[str, Any]:
    """One question to `codex app-server`, which alone says why a skill or a hook is skipped."""
    hello = {"clientInfo": {"name": "approval-bot", "version": "1"}}
    line = [process.program_of(site), "app-server"]
    with process.started(line, site.env, subprocess.PIPE, subprocess.DEVNULL) as server:
        assert server.stdin and server.stdout
        patience = threading.Timer(60, server.terminate)
        patience.start()
        try:
            for number, (name, given) in enumerate([("initialize", hello), (method, {})]):
                request = {"id": number, "method": name, "params": given}
                server.stdin.write(json.dumps(request).encode() + b"\n")
                server.stdin.flush()
                answer = next(a for a in map(json.loads, server.stdout) if a.get("id") == number)
            return dict(dig(answer, "result", "data")[0])
        except (OSError, ValueError, TypeError, StopIteration):
            raise Refused(f"`codex app-server` did not answer {method}.") from None
        finally:
            patience.cancel()


DRIVER = CodexDriver()
