"""What the pre-call hook costs, and how many repeats the learner's guards stop.

    python -m tests.bench.guards [--data FOLDER] [--histories FOLDER] [PROJECT…]

FOLDER holds `histories/lessons.jsonl`. The histories are a folder of transcripts for each project,
by default in `histories/extracted`. Each is replayed day by day with the default settings. The
hook gets the day's calls, the nightly run reads them, and every rule with a guard is approved.
"""

import argparse
import asyncio
import json
import re
import statistics
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from approval_bot.capture.approved import guarding, view
from approval_bot.capture.places import Places
from approval_bot.features.learning import runner
from approval_bot.features.learning.sources.backtest import ended_calls, outcome_of
from approval_bot.hosts.transcripts.reading import steps_in
from approval_bot.store import guards
from tests.bench.capture import install
from tests.support.desk import open_desk
from tests.support.guards import before
from tests.support.learning import Loop

ROUNDS = 60
DAY = re.compile(rb'"timestamp": ?"(\d{4}-\d\d-\d\d)')
GUARDS = 200
PROGRAMS = ("git", "npm", "gh", "docker", "cargo", "python", "make", "kubectl")
LINES = {
    "a call that passes": "cd web && git status --short | head -20; npm test 2>&1 | tail",
    "a long here-document": "git commit -F - <<'EOF'\n" + "npm and git, in prose\n" * 500 + "EOF",
    "a call that is stopped": "cd web && git task0 --flag0",
}


def many_matches():
    for n in range(GUARDS - 21):
        yield {"command": f"{PROGRAMS[n % len(PROGRAMS)]} task{n}* --flag{n}*"}
    for n in range(20):
        yield {"tool": "Skill", "arguments": [f"skill=name{n}"]}
    yield {"command": "*", "unquoted": r"*/\[*]*"}


def cost():
    with tempfile.TemporaryDirectory() as scratch:
        python, script = install(Path(scratch, "venv"))
        file = Path(view.path_in(f"{scratch}/home/inbox"))
        file.parent.mkdir(parents=True)
        entries = [
            {"id": f"g{n}", "match": match, "say": "Do it the other way. " * 4, "agents": []}
            for n, match in enumerate(many_matches())
        ]
        file.write_text(json.dumps({guarding.PART: entries}))

        def run(*arguments, given=""):
            start = time.perf_counter()
            done = subprocess.run(
                [python, *arguments],
                input=given.encode(),
                env={"APPROVAL_BOT_HOME": f"{scratch}/home"},
                check=True,
                capture_output=True,
            )
            assert not done.stderr and bool(done.stdout) == ("task0" in given), done
            return time.perf_counter() - start

        print(f"Times `python -c pass`, with {GUARDS} guards ({ROUNDS} pairs; target 2.5):")
        for name, line in LINES.items():
            ratios = [
                run(script, "hook", given=json.dumps(before(line, f"s{n}"))) / run("-c", "pass")
                for n in range(ROUNDS)
            ]
            print(f"  {name}: {statistics.median(ratios):.2f}")


def lines_by_day(history):
    """A line with no time, or an earlier one, goes with the line before it."""
    days = defaultdict(lambda: defaultdict(list))
    for file in history.glob("*.jsonl"):
        lines = file.read_bytes().splitlines(keepends=True)
        stamps = [found[1].decode() if (found := DAY.search(line)) else "" for line in lines]
        day = next(filter(None, stamps), "")
        for line, stamp in zip(lines, stamps, strict=True) if day else ():
            day = max(day, stamp)
            days[day][file.name].append(line)
    return dict(sorted(days.items()))


def label_of(step):
    """The labels know a call in one of Codex's scripts by the script's id."""
    return step.reported_as or step.call_id


def later_repeats(lessons, ended):
    """The calls of each listed mistake from its third agent session on."""
    later = set()
    for lesson in lessons:
        made = [step for _, step in ended if label_of(step) in lesson["call_ids"]]
        first_two = list(dict.fromkeys(step.origin.session for step in made))[:2]
        later |= {label_of(step) for step in made if step.origin.session not in first_two}
    return later


def is_stopped(places, call, step, session):
    if not outcome_of(step):
        return False  # Its host would have asked no hook.
    payload = before("", session, tool_name=call.tool, tool_input=call.arguments)
    payload["cwd"] = step.origin.folder
    return bool(guarding.answer(places, payload, step.origin.host, step.origin.agent))


async def replay(history, lessons, scratch):
    ended = sorted(ended_calls(steps_in(history)), key=lambda pair: pair[1].at)
    later = later_repeats(lessons, ended)
    listed = {call_id for lesson in lessons for call_id in lesson["call_ids"]}
    # The labels' own count, so that a repeat whose call we cannot find counts as missed.
    wanted = sum(lesson["occurrences_after_second_session"] for lesson in lessons)
    counts = Counter(calls=len(ended), later=wanted)
    (seen := scratch / "seen").mkdir()
    repeats, by_day = set(), defaultdict(list)
    for call, step in ended:
        by_day[f"{step.at:%F}"].append((call, step))
    async with open_desk(scratch / "home", learn_from=seen) as desk:
        loop, places = Loop(desk), Places()
        places.inbox = str(desk.gateway.settings.inbox)
        for day, files in lines_by_day(history).items():
            for call, step in by_day[day]:
                stopped = is_stopped(places, call, step, step.origin.session)
                if (label := label_of(step)) in later:
                    is_recognised = stopped or is_stopped(places, call, step, step.call_id)
                    ends = {
                        "unasked": not outcome_of(step),
                        "stopped": stopped,
                        "recognised": is_recognised,
                    }
                    repeats |= {(end, label) for end, holds in ends.items() if holds}
                elif stopped and label not in listed and outcome_of(step) == "worked":
                    counts["wrong"] += 1
            for name, lines in files.items():
                with (seen / name).open("ab") as file:
                    file.writelines(lines)
            desk.clock.now = datetime.fromisoformat(day).replace(tzinfo=UTC) + timedelta(days=1)
            for job in runner.nightly(runner.here):
                await job.run(desk.gateway)
            for proposal in await loop.pending():
                if guard := await guards.of(desk.db, proposal.id):
                    await desk.approve(proposal)
                    counts["guards"] += 1
                    print(f"  {day} {guard.match}")
    return counts + Counter(end for end, _ in repeats)


def report(name, counts):
    later = max(1, counts["later"])
    print(
        f"{name}: {counts['guards']} guards. Of {counts['later']} later repeats "
        f"({counts['unasked']} of which reach no hook), "
        f"{counts['recognised']} recognised ({counts['recognised'] / later:.0%}) and "
        f"{counts['stopped']} stopped ({counts['stopped'] / later:.0%}). "
        f"{counts['wrong']} wrong stops in {counts['calls']:,} calls",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--histories", type=Path)
    parser.add_argument("projects", nargs="*")
    given = parser.parse_args()
    if not given.projects:
        cost()
    histories = given.histories or (given.data and given.data / "histories/extracted")
    if not given.data or not histories.is_dir():
        print("replay: skipped, since there is no folder of extracted histories")
        return
    lines = (given.data / "histories/lessons.jsonl").read_text().splitlines()
    total = Counter()
    for name in given.projects or sorted(path.name for path in histories.iterdir()):
        lessons = [lesson for lesson in map(json.loads, lines) if lesson["project"] == name]
        with tempfile.TemporaryDirectory() as scratch:
            counts = asyncio.run(replay(histories / name, lessons, Path(scratch)))
        report(name, counts)
        total += counts
    report("All (targets: 30%, and one wrong stop in 1,000)", total)


if __name__ == "__main__":
    main()
