"""One question to an OpenClaw agent's model. `infer` has no tools or hooks, and saves nothing."""

from approval_bot.core.target import Site
from approval_bot.hosts import process


def ask(site: Site, question: str) -> str:
    # `ps` shows it. Only `agent` reads a message from a file, and that has the agent's tools.
    asked = ("--local", "--agent", site.agent, "--prompt", question, "--json")
    printed = process.run(site, "infer", "model", "run", *asked).json("openclaw infer model run")
    return "".join(output.get("text") or "" for output in printed["outputs"])
