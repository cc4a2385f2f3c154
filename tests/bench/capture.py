"""What capture costs an agent's turn, and what its detector and readers find.

python -m tests.bench.capture [--data FOLDER]
"""

import argparse
import compileall
import hashlib
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
import venv
from pathlib import Path

import approval_bot
from approval_bot.capture.detect import detect
from approval_bot.capture.hook import feedback
from approval_bot.hosts.transcripts.reading import steps_in
from approval_bot.hosts.transcripts.steps import Said
from approval_bot.text.redact import redact
from tests.support.transcripts import Shelf

ROUNDS = 40
LARGE_LOG = 200_000
# Repeated, each of these starts a match again and again without finishing one.
AWKWARD = (
    "token=",
    "eyJ",
    "a://b:@",
    "curl -u ",
    "sk-",
    "-----BEGIN PRIVATE ",
    'secret: "',
    "1:AA",
)
# What pip writes for a console script.
SCRIPT = "import re, sys\nfrom approval_bot.__main__ import main\nsys.exit(main())\n"

# Model-labelled: the feedback among the sample transcripts' user messages whose SHA-256 starts
# with 8 to f. The other half was used to develop the detector.
REAL_CORRECTIONS = """af503518 f6d692e6 92a3929f 8321e804 b05a0925 cdafc339 9ef574fe 9994bab4
    b3f3eba9 d637ba76 b9230dcc e08d86f4 b9b8f061"""
REAL_FEEDBACK = {"ecb28ef8", *REAL_CORRECTIONS.split()}


def hook_input(event, **fields):
    return json.dumps({"session_id": "s", "cwd": "/srv/shop", "hook_event_name": event, **fields})


def failed_call(command, error):
    fields = {"tool_name": "Bash", "tool_input": {"command": command}, "error": error}
    return hook_input("PostToolUseFailure", tool_use_id="call_1", **fields)


CASES = {
    "log": (["log", "main", "error", "exec_fail", "saving", "trailing comma", "Validate"], ""),
    "hook, a failure": (["hook"], failed_call("make", "Exit code 2\n" + "no rule for x\n" * 100)),
    "hook, a failure with secrets": (
        ["hook"],
        failed_call(f"curl -H 'Authorization: Bearer {'a1B2c3' * 6}'", "401: token=a1B2c3d4e5"),
    ),
    "hook, a prompt": (["hook"], hook_input("UserPromptSubmit", prompt="No, use pnpm, not npm")),
}


def install(folder):
    """A bare environment, since a developer's has start-up hooks that would flatter the ratio."""
    venv.create(folder, symlinks=True)
    package = next(folder.glob("lib/*/site-packages")) / "approval_bot"
    shutil.copytree(Path(approval_bot.__file__).parent, package)
    compileall.compile_dir(package, quiet=1, force=True)
    (folder / "approval-bot").write_text(SCRIPT)
    return folder / "bin" / "python", folder / "approval-bot"


def cost():
    with tempfile.TemporaryDirectory() as scratch:
        python, script = install(Path(scratch, "venv"))
        env = {"APPROVAL_BOT_HOME": f"{scratch}/home"}

        def seconds(arguments, given=""):
            start = time.perf_counter()
            done = subprocess.run(
                [python, *arguments], input=given.encode(), env=env, check=True, capture_output=True
            )
            assert not done.stderr, done.stderr
            return time.perf_counter() - start

        for size in ("an empty log", f"{LARGE_LOG:,} events"):
            print(f"Times `python -c pass`, with {size} (median of {ROUNDS} pairs; target 3):")
            for name, (arguments, given) in CASES.items():
                ratios = [
                    seconds([script, *arguments], given) / seconds(["-c", "pass"])
                    for _ in range(ROUNDS)
                ]
                print(f"  {name}: {statistics.median(ratios):.2f}")
            log = max(Path(scratch, "home/inbox/events").iterdir())
            log.write_text(f"{log.read_text().splitlines()[1]}\n" * LARGE_LOG)


def redaction_growth():
    def seconds(text):
        return min(timeit.repeat(lambda: redact(text), number=1, repeat=3))

    growth = max(seconds(unit * 20_000 + "(") / seconds(unit * 2_000 + "(") for unit in AWKWARD)
    print(f"Redaction: ten times the text takes at most {growth:.1f} times as long")


def accuracy(name, path):
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    wrong = [case for case in cases if detect(case["text"])["type"] != case["type"]]
    print(f"Detector, {name}: {len(cases) - len(wrong)} of {len(cases)} right")
    for case in wrong:
        print(f"  {case['text']!r} is {case['type']}, not {detect(case['text'])['type']}")


def real_messages(transcripts):
    said = (step for step in steps_in(Path(transcripts)) if isinstance(step, Said))
    texts = (step.text for step in said if step.speaker == "user" and not step.stopped)
    messages = {hashlib.sha256(text.encode()).hexdigest()[:8]: text for text in texts}
    flagged = {key for key, text in messages.items() if key >= "8" and feedback(text)}
    print(
        f"Detector, real messages: flags {len(flagged & REAL_FEEDBACK)} of the "
        f"{len(REAL_FEEDBACK & messages.keys())} that are feedback, "
        f"and {len(flagged - REAL_FEEDBACK)} that are not"
    )


def polled_commands(path):
    """Codex marks a slow command's failure on the poll; we put it on the call that started it."""
    started, origin = {}, {}
    for line in path.read_text().splitlines():
        call = re.search(r'"call_id": ?"(\w+)"', line)
        if call and (running := re.search(r"Process running with session ID (\d+)", line)):
            started.setdefault(running[1], call[1])
        if call and (poll := re.search(r'"write_stdin".*?session_id\\": ?(\d+)', line)):
            origin[call[1]] = started.get(poll[1])
    return origin


def recall(transcripts):
    found = marked = unmarked = 0
    for name, marks in json.loads((transcripts / "marked.json").read_text()).items():
        ours = {event.call_id for event in Shelf().read(transcripts / name).events} - {""}
        origin = polled_commands(transcripts / name)
        theirs = [call if call in ours else origin.get(call) for call in marks["failed_ids"]]
        found += len(ours & set(theirs))
        marked += len(theirs)
        unmarked += len(ours - set(theirs))
    print(f"Readers: {found} of {marked} marked failures, and {unmarked} that are not marked")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds feedback-cases.jsonl and transcripts/")
    data = parser.parse_args().data
    cost()
    redaction_growth()
    accuracy("cases not tuned on", Path(__file__).with_name("feedback_cases.jsonl"))
    if not data or not (data / "transcripts").is_dir():
        print("Skipped the sample cases and transcripts: give --data.")
        return
    accuracy("sample cases", data / "feedback-cases.jsonl")
    real_messages(data / "transcripts")
    recall(data / "transcripts")


if __name__ == "__main__":
    sys.exit(main())
