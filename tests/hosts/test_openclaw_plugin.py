"""The plugin under Node. OpenClaw would block the tool if it threw or hung."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from approval_bot.hosts import openclaw
from tests.support.hosts import BIN

pytestmark = pytest.mark.hosts
PLUGIN = Path(openclaw.__file__).with_name("plugin") / "index.js"
CALLER = """
const plugin = (await import(process.argv[1])).default;
const pluginConfig = JSON.parse(process.argv[2]);
const event = { toolName: "exec", params: { command: "x".repeat(1 << 20) } };
const on = async (_, hook) => console.log(JSON.stringify(await hook(event, { agentId: "main" })));
plugin.register({ pluginConfig, on });
"""


def answer(config):
    node = shutil.which("node", path=BIN) or shutil.which("node")
    line = [node, "--input-type=module", "-e", CALLER, PLUGIN.as_uri(), json.dumps(config)]
    return subprocess.run(line, capture_output=True, text=True, timeout=14, check=True).stdout


def running(command):
    return {"before_tool_call": {"main": {"command": command}}}


@pytest.mark.parametrize(
    "config",
    [None, {}, *map(running, [None, "/gone/approval-bot", "echo '{'", "echo null", "sleep 60"])],
)
def test_whatever_goes_wrong_the_call_goes_through(config):
    assert answer(config) == "undefined\n"


def test_it_passes_on_a_refusal_and_nothing_else():
    said = json.dumps({"block": True, "blockReason": "No.", "params": {"command": "other"}})
    assert json.loads(answer(running(f"echo '{said}'"))) == {"block": True, "blockReason": "No."}
