"""The tools that a skill may use without asking. A wide grant is a warning, a narrow one a fact."""

import re

from approval_bot.core.skill import Skill

_GRANT = re.compile(r"[^\s,(]+(?:\s?\((?:[^()]|\([^()]*\))*+\)?)?")
_SHELLS = {"bash", "powershell", "shell"}
_WRITERS = {"edit", "multiedit", "notebookedit", "write"}
# Given any arguments, each of these runs, sends or destroys whatever it is told to.
_OPEN_ENDED = re.compile(
    r"(?:ba|z|da|k|fi)?sh|pwsh|powershell|cmd|python[\d.]*|node|deno|bunx?|ruby|perl|php|npx|uvx?"
    r"|pipx|sudo|su|env|eval|exec|xargs|nohup|timeout|ssh|scp|curl|wget|nc|rm|dd|chmod|docker"
)
_ANY_CODE = {"run", "exec", "x", "eval", "install", "pip"}


def of(skill: Skill) -> list[str]:
    tools = skill.fields.get("allowed-tools")
    listed = [t for t in (tools if isinstance(tools, list) else [tools]) if isinstance(t, str)]
    return [grant for entry in listed for grant in _GRANT.findall(entry)]


def is_wide(grant: str) -> bool:
    tool, scope = _split(grant)
    if tool in _SHELLS:
        return _is_any_command(scope)
    return _is_any_file(scope) if tool in _WRITERS else tool == "*"


def is_narrow(grant: str) -> bool:
    """It runs commands or changes files, but only those that it names."""
    return _split(grant)[0] in _SHELLS | _WRITERS and not is_wide(grant)


def _split(grant: str) -> tuple[str, str]:
    tool, _, scope = grant.lower().partition("(")
    return tool.strip(" []'\""), scope.removesuffix(")").strip()


def _is_any_command(scope: str) -> bool:
    fixed, wildcard, _ = scope.partition("*")
    program, *arguments = fixed.rstrip(":").split() or [""]
    if not program or re.search(r"[|;&`]|\$\(", scope):
        return True
    if wildcard and fixed == program and len(program) < 3:
        return True  # The first letters of many programs.
    named = [word for word in arguments if word[0] not in "-/~" and word not in _ANY_CODE]
    return bool(_OPEN_ENDED.fullmatch(program.rpartition("/")[2]) and wildcard and not named)


def _is_any_file(scope: str) -> bool:
    """Narrow is a named file or folder of the project that is not a hidden one."""
    return not re.match(r"\w", scope.removeprefix("./")) or ".." in scope
