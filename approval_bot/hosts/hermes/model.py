"""One question to Hermes' model, with no tools or hooks."""

from approval_bot.core.target import Site
from approval_bot.hosts.hermes import interpreter

# Hermes refuses to run with no toolset, and this one is empty. It always saves the session, whose
# source then tells our reader that no person spoke.
_ALONE = ("--quiet", "--toolsets=context_engine", "--ignore-rules", "--source=tool")


def ask(site: Site, question: str) -> str:
    # The flag of this name would also drop the settings that choose the model.
    env = {**site.env, "HERMES_SAFE_MODE": "1"}
    ended = interpreter.run_unseen(site, "chat", *_ALONE, f"--query={question}", env=env)
    return ended.checked("hermes chat").out
