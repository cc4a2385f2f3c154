"""Runs in Hermes' interpreter, not ours. It takes a question on stdin and answers in JSON."""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any


def prompt(skills: list[str]) -> dict[str, Any]:
    """The skill list and the SOUL.md of a fresh agent session, and what else explains them."""
    builder, reader = import_module("agent.prompt_builder"), import_module("agent.skill_utils")
    found: dict[str, list[str]] = {}
    gates = {}
    best: dict[str, int] = {}
    for rank, root in _roots(reader):
        for file in reader.iter_skill_index_files(root, "SKILL.md") if root.exists() else ():
            fields, _ = reader.parse_frontmatter(file.read_text("utf-8", "replace"))
            name = str(fields.get("name") or file.parent.name)
            if best.setdefault(name, rank) == rank:
                found.setdefault(name, []).append(str(file))
            if str(file) in skills:
                gates[str(file)] = {
                    "platforms": not reader.skill_matches_platform(fields),
                    "environments": not reader.skill_matches_environment(fields),
                    "tools": any(reader.extract_skill_conditions(fields).values()),
                }
    # Working out the tools takes seconds, so it is done only for a skill that depends on them.
    tools = _tools() if any(gate["tools"] for gate in gates.values()) else {}
    return {
        "skills": builder.build_skills_system_prompt(**tools),
        "soul": builder.load_soul_md() or "",
        "found": found,
        "gates": gates,
        "disabled": sorted(reader.get_disabled_skill_names()),
        "running": bool(import_module("gateway.status").get_running_pid(cleanup_stale=False)),
    }


def _roots(reader: Any) -> list[tuple[int, Path]]:
    """Current Hermes ranks its folders, best first, and a name clashes only within one rank."""
    if hasattr(reader, "get_skill_search_roots"):
        return list(reader.get_skill_search_roots())
    return [(0, root) for root in reader.get_all_skills_dirs()]


def _tools() -> dict[str, set[str]]:
    import_module("hermes_cli.env_loader").load_hermes_dotenv()
    settings = import_module("hermes_cli.config").load_config()
    enabled = import_module("hermes_cli.tools_config")._get_platform_tools(settings, "cli")
    tools = import_module("model_tools")
    offered = tools.get_tool_definitions(enabled_toolsets=sorted(enabled), quiet_mode=True)
    names = {tool["function"]["name"] for tool in offered}
    return {
        "available_tools": names,
        "available_toolsets": {*map(tools.get_toolset_for_tool, names)},
    }


def prepare() -> None:
    import_module("hermes_cli.config").ensure_hermes_home()


def remember(target: str, operations: list[dict[str, str]]) -> Any:
    store = import_module("tools.memory_tool").load_on_disk_store()
    return store.apply_batch(target, operations)


def command(arguments: list[str]) -> None:
    """As the `hermes` program, which prints for itself. It reads them as it is imported."""
    sys.argv = ["hermes", *arguments]
    sys.exit(import_module("hermes_cli.main").main())


if __name__ == "__main__":
    question = json.load(sys.stdin)
    answers = {"prompt": prompt, "prepare": prepare, "remember": remember, "command": command}
    answer = answers[question.pop("ask")]
    print("\n" + json.dumps({"answer": answer(**question)}))  # type: ignore[operator]
