// Asks `approval-bot hook` whether an approved guard stops a call.
//
// OpenClaw blocks a tool when its hook throws or takes 15 seconds. So everything here ends within
// PATIENCE_MS, and anything but a clear refusal lets the call through.
import { spawn } from "node:child_process";

const PATIENCE_MS = 4000;

function ask(command, payload) {
  return new Promise((resolve) => {
    const child = spawn("/bin/sh", ["-c", command], {
      stdio: ["pipe", "pipe", "ignore"],
      detached: true,
    });
    const timer = setTimeout(() => {
      resolve("");
      try {
        process.kill(-child.pid, "SIGKILL");
      } catch {
        // It has ended by itself.
      }
    }, PATIENCE_MS);
    const chunks = [];
    const finish = () => {
      clearTimeout(timer);
      resolve(Buffer.concat(chunks).toString());
    };
    // An error event that has no listener would end OpenClaw itself.
    child.on("error", finish).on("close", finish);
    child.stdout.on("error", finish).on("data", (chunk) => chunks.push(chunk));
    child.stdin.on("error", () => {}).end(payload);
  });
}

async function check(agents, event, context) {
  try {
    const { command, workspace } = agents[context.agentId];
    const payload = JSON.stringify({
      hook_event_name: "before_tool_call",
      tool_name: event.toolName,
      tool_input: event.params,
      tool_use_id: event.toolCallId,
      session_id: context.sessionId ?? context.sessionKey,
      cwd: workspace,
    });
    const { block, blockReason } = JSON.parse(await ask(command, payload));
    return block === true && typeof blockReason === "string" ? { block, blockReason } : undefined;
  } catch {
    return undefined;
  }
}

export default {
  id: "approval-bot",
  name: "approval-bot",
  register(api) {
    const agents = api.pluginConfig?.before_tool_call;
    api.on("before_tool_call", (event, context) => check(agents, event, context));
  },
};
