"""Codex's `rollout-*.jsonl`, in `~/.codex/sessions` and `archived_sessions`, packed or not."""

from datetime import timedelta

from approval_bot.capture.projects import repository_at
from approval_bot.core.times.moments import parse_moment
from approval_bot.hosts.codex import calls
from approval_bot.hosts.transcripts.format import Format
from approval_bot.hosts.transcripts.lines import Record
from approval_bot.hosts.transcripts.timeline import Timeline, text_of

_COPYING = timedelta(seconds=2)
_KINDS = ("session_meta", "response_item", "event_msg", "turn_context")
# These hold no call and no typed words, or only repeat another record.
_BOOKKEEPING = frozenset(
    """compacted world_state token_usage_record inter_agent_communication
    inter_agent_communication_metadata token_count task_started task_complete turn_started
    turn_complete turn_aborted agent_message agent_reasoning agent_reasoning_raw_content reasoning
    context_compacted context_compaction compaction ghost_snapshot thread_settings_applied
    thread_goal_updated thread_name_updated thread_rolled_back entered_review_mode
    exited_review_mode sub_agent_activity web_search_call web_search_end tool_search_call
    tool_search_output image_generation_call image_generation_end view_image_tool_call error
    undo_completed guardian_assessment collab_agent_spawn_end collab_agent_interaction_end
    collab_waiting_end collab_close_end collab_resume_end exec_command_begin patch_apply_begin
    mcp_tool_call_begin AgentMessage HookPrompt Plan Reasoning CollabAgentToolCall SubAgentActivity
    WebSearch ImageView Extension ImageGeneration EnteredReviewMode ExitedReviewMode
    ContextCompaction additional_tools""".split()  # noqa: SIM905
)


def recognises(record: Record) -> bool:
    return record.get("type") in _KINDS and "payload" in record


def follow(record: Record, timeline: Timeline) -> None:
    if not recognises(record):
        if record.get("type") not in _BOOKKEEPING:
            timeline.not_understood(record.get("type"))
        return
    payload = record["payload"]
    if record["type"] == "session_meta":
        _begin(payload, record.get("timestamp"), timeline)
        return
    if record["type"] == "turn_context":
        timeline.enter(folder=payload.get("cwd"), time=record.get("timestamp"))
        return
    item = payload["item"] if payload.get("type") == "item_completed" else payload
    if item.get("type") not in _BOOKKEEPING:
        timeline.enter(time=record.get("timestamp"))
        _follow_item(item, timeline)


def _follow_item(item: Record, timeline: Timeline) -> None:
    match item.get("type"):
        case "function_call" | "custom_tool_call":
            calls.start(item, timeline)
        case "local_shell_call":
            timeline.called(item["call_id"], "shell", item["action"])
        case "function_call_output" | "custom_tool_call_output":
            calls.output(item["call_id"], text_of(item.get("output")), timeline)
        case "exec_command_end" | "CommandExecution":
            calls.command_ended(item, timeline)
        case "mcp_tool_call_end" | "McpToolCall":
            calls.mcp_call_ended(item, timeline)
        case "dynamic_tool_call_response" | "DynamicToolCall":
            calls.dynamic_call_ended(item, timeline)
        case "patch_apply_end" | "FileChange":
            calls.patch_ended(item, timeline)
        case "user_message" | "UserMessage":
            if timeline.bookmark.notes.get("origin") != "agent" and not _is_a_copy(timeline):
                timeline.user_said(text_of(item.get("message") or item.get("content")))
        case "message":
            # Events repeat the agent's words, so only this record of them is taken.
            if item.get("role") == "assistant" and not _is_a_copy(timeline):
                timeline.agent_said(text_of(item.get("content")))
        case other:
            timeline.not_understood(other)


def _begin(meta: Record, time: object, timeline: Timeline) -> None:
    # A fork's file holds its parent's header too.
    if timeline.bookmark.notes.get("origin"):
        return
    remote = repository_at(str((meta.get("git") or {}).get("repository_url") or ""))
    timeline.enter(meta["id"], meta.get("cwd"), time, repository=remote)
    notes = timeline.bookmark.notes
    spawned = isinstance(meta.get("source"), dict) and {"subagent", "internal"} & {*meta["source"]}
    by_machine = spawned or (meta.get("thread_source") or "user") != "user"
    notes["origin"] = "agent" if by_machine else "user"
    if meta.get("history_mode") == "paginated":
        notes["history"] = "paginated"
    if meta.get("forked_from_id"):
        notes["copied until"] = str(parse_moment(time) + _COPYING)


def _is_a_copy(timeline: Timeline) -> bool:
    """A fork begins with all that was said in its parent."""
    until, now = timeline.bookmark.notes.get("copied until"), timeline.bookmark.at
    return bool(until and now and now < parse_moment(until))


FORMAT = Format(recognises=recognises, follow=follow, file_names=("*.jsonl", "*.jsonl.zst"))
