"""Made-up agent sessions, for the demo to learn from."""

import json
from collections.abc import Iterator
from datetime import timedelta

from approval_bot.disk.files import write_whole
from approval_bot.features.learning import runner
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.runtime import jobs

AGENT = "builder"
WRONG, RIGHT = "python report.py", "python3 report.py"
ERROR = "bash: python: command not found"
DAYS_AGO = (6, 3, 1)


async def learn(gateway: Gateway) -> None:
    """They are read and learned from as any transcript is."""
    folder = gateway.settings.home / "sessions"
    for days in DAYS_AGO:
        lines = (f"{json.dumps(record)}\n" for record in _session(gateway, days))
        write_whole(folder / f"{days}.jsonl", "".join(lines).encode())
    await runner.here(gateway, "ingest", [str(folder)], AGENT)
    for job in runner.nightly(runner.here):
        await jobs.run(gateway, job)


def _session(gateway: Gateway, days: int) -> Iterator[dict[str, object]]:
    """In Claude Code's format."""
    at = (gateway.now() - timedelta(days=days)).isoformat()
    for command, error in ((WRONG, f"Exit code 127\n{ERROR}"), (RIGHT, "")):
        call = f"{days} {command}"
        use = {"type": "tool_use", "id": call, "name": "Bash", "input": {"command": command}}
        result = {"type": "tool_result", "tool_use_id": call, "content": error or "Done."}
        for role, part in (("assistant", use), ("user", {**result, "is_error": bool(error)})):
            message = {"role": role, "content": [part]}
            yield {"type": role, "sessionId": str(days), "timestamp": at, "message": message}
