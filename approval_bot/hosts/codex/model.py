"""One question to Codex's model. It keeps a few tools, so it runs read-only in an empty folder."""

import json

from approval_bot.core.target import Site
from approval_bot.hosts import process

_FEATURES = """hooks shell_tool unified_exec view_image multi_agent goals apps plugins memories
    image_generation sleep_tool tool_suggest browser_use computer_use"""
_OFF = (
    *(f"features.{name}=false" for name in _FEATURES.split()),
    *('web_search="disabled"', "agents.enabled=false", "notify=[]"),
    *("tools.update_plan.enabled=false", "tools.experimental_request_user_input.enabled=false"),
    *("skills.include_instructions=false", "project_doc_max_bytes=0", 'approval_policy="never"'),
)


def ask(site: Site, question: str) -> str:
    off = [word for setting in _OFF for word in ("-c", setting)]
    servers = process.run(site, "mcp", "list", "--json", *off).json("codex mcp list")
    # There is no switch for them all. One table, since a dotted key would split a name with a dot.
    names = (json.dumps(server["name"], ensure_ascii=False) for server in servers)
    table = ", ".join(f"{name} = {{enabled = false}}" for name in names)
    line = [
        *(process.program_of(site), "exec", "--ephemeral", "--skip-git-repo-check"),
        *("--sandbox", "read-only", *off, "-c", f"mcp_servers={{{table}}}", "-"),
    ]
    return process.run_line(line, site.env, question).checked("codex exec").out
