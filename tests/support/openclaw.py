"""A stand-in for `openclaw agent`, which answers in the real one's shapes and notes each call."""

import json
import sys
from pathlib import Path

_PROGRAM = """\
import json, os, sys, time
from pathlib import Path

here = Path(__file__).parent
flags = dict(word[2:].partition("=")[::2] for word in sys.argv[2:])
with (here / "turns.jsonl").open("a") as log:
    print(json.dumps(flags | {"env": dict(os.environ), "pid": os.getpid()}), file=log)
number = len((here / "turns.jsonl").read_text().splitlines())
act = json.loads((here / "script.json").read_text()).get(str(number), {})
time.sleep(act.get("sleep", 0))
report = {"workspaceDir": str(here / "workspace")}
reply = {"payloads": [{"text": act.get("text", f"Answer {number}")}]}
reply["meta"] = {"systemPromptReport": report}
print(act.get("out", json.dumps(reply if "local" in flags else {"status": "ok", "result": reply})))
sys.exit(act.get("code", 0))
"""


def fails(message):
    return {"code": 1, "out": json.dumps({"ok": False, "error": {"message": message}}, indent=2)}


class FakeOpenClaw:
    def __init__(self, folder):
        self.folder = Path(folder, "openclaw")
        self.workspace = self.folder / "workspace"
        self.workspace.mkdir(parents=True)
        self.program = self.folder / "openclaw"
        self.program.write_text(f"#!{sys.executable} -IS\n{_PROGRAM}")
        self.program.chmod(0o755)
        self.env = {"APPROVAL_BOT_OPENCLAW_COMMAND": str(self.program)}
        self.script({})

    def script(self, acts):
        """What to do instead of answering, by the call's number: text, out, code, sleep."""
        (self.folder / "script.json").write_text(json.dumps(acts))

    @property
    def turns(self):
        log = self.folder / "turns.jsonl"
        lines = log.read_text().split("\n")[:-1] if log.exists() else []
        return [json.loads(line) for line in lines]
