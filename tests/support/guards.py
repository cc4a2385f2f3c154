"""Guards on a `Desk`, and the hook that hosts call."""

import json

from approval_bot.capture.approved import guarding
from approval_bot.capture.match import Match
from approval_bot.capture.places import Places
from approval_bot.core.guard import Guard
from approval_bot.core.proposal import Draft
from approval_bot.features.learning import steps
from approval_bot.gateway.intake import admission, receipts

SAY = "Use pnpm add here."


async def propose(desk, pattern="npm install *", say=SAY, always=False, **more):
    draft = Draft("guard", Guard.of(Match(pattern), say, always=always).bundle(), **more)
    return (await admission.submit(desk.gateway, draft)).proposal


async def receipt(desk, proposal):
    return await receipts.describe(desk.gateway, await desk.gateway.proposal(proposal.id))


def before(command, session="s1", **more):
    """What Claude Code gives its hook before a shell call."""
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    where = {"session_id": session, "cwd": "/srv/shop"}
    return {"hook_event_name": "PreToolUse", **where, **call, **more}


def refusal(desk, command, session="s1", agent="claude-code", **more):
    """What the agent is told, or None if the call goes through."""
    places = Places()
    places.inbox = str(desk.gateway.settings.inbox)
    answer = guarding.answer(places, before(command, session, **more), "claude-code", agent)
    return answer and answer["hookSpecificOutput"]["permissionDecisionReason"]


async def ingest(desk, folder, *sessions):
    folder.mkdir(exist_ok=True)
    for number, records in enumerate(sessions):
        (folder / f"{number}.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in records))
    await steps.ingest(desk.gateway, [str(folder)], "")
