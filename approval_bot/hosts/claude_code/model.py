"""One question to Claude Code's model, with no tools, hooks or saved session."""

from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.hosts import process

# Not --bare, which would ignore a subscription's login.
_ALONE = (
    *("--print", "--safe-mode", "--no-session-persistence", "--strict-mcp-config"),
    *("--tools", "", "--disallowedTools", "mcp__*", "--output-format", "json"),
    *("--system-prompt", "Answer in the form that the message asks for."),
)


def ask(site: Site, question: str) -> str:
    ended = process.run_line([process.program_of(site), *_ALONE], site.env, question)
    printed = ended.json("claude --print")
    # With `verbose` in its settings it prints every message, and the result last.
    result = printed[-1] if isinstance(printed, list) else printed
    if result.get("is_error"):
        raise Refused(f"Claude Code could not answer: {result.get('result')}", "Check its login.")
    return str(result["result"])
