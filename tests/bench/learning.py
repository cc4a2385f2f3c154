"""The learning loop's speed, memory and judgement.

    python -m tests.bench.learning --data FOLDER

FOLDER holds `transcripts/`, with `failures.jsonl` and the hosts' folders. Signals and proposals are
printed in full, to be read as an approver would.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import tempfile
import time
from datetime import UTC, datetime, timedelta
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from statistics import median

import psutil

from approval_bot.core.evidence.pattern import HABIT
from approval_bot.features.learning import sources
from approval_bot.store import events
from tests.support.botapi import BotApi
from tests.support.desk import open_desk
from tests.support.learning import Loop
from tests.support.process import Product, zone_where_it_is

SAMPLE = 500


def as_event(failure):
    """A line of an events file. The command or the path goes where a hook would put it."""
    arguments = (failure["args"] or "").replace('"cmd":', '"command":', 1)
    return {
        "ts": failure["ts"],
        "agent": failure["format"],
        "type": "error",
        "source": "exec_fail",
        "context": "".join(
            re.findall(r'"(?:command|file_path|path)": ?"((?:[^"\\]|\\.)*)', arguments)[:1]
        ),
        "signal": failure["error"],
        "session": failure["session"],
        "tool": failure["tool"] or "",
    }


def real_shaped(failures, number):
    """Real failures with other numbers, paths and sessions, over the last 30 days."""
    chance, now = random.Random(number), datetime.now(UTC)
    for at in range(number):
        event = as_event(chance.choice(failures))
        text = re.sub(r"\d{2,}", lambda _: str(chance.randrange(10, 9999)), event["signal"])
        yield event | {
            "ts": (now - timedelta(days=29 * (1 - at / number))).isoformat(),
            "signal": text.replace("/user/", f"/user{chance.randrange(500)}/"),
            "session": f"session-{at // 4}",
        }


def write(path, lines):
    with path.open("w") as file:
        file.writelines(json.dumps(line) + "\n" for line in lines)
    return path


def greedy_difflib(texts):
    """Feedback Learning's method: join the first group whose first text is 60% alike."""
    start, leaders = time.process_time(), []
    for text in texts:
        if not any(SequenceMatcher(None, text, other).ratio() >= 0.6 for other in leaders):
            leaders.append(text)
    return time.process_time() - start


def measured(product, *command):
    """The wall seconds, CPU seconds and peak MiB of a command."""
    start, cpu, peak = time.perf_counter(), 0, 0
    child = product.spawn(*command, stdout=subprocess.DEVNULL)
    watched = psutil.Process(child.pid)
    while watched.status() != psutil.STATUS_ZOMBIE:
        cpu, peak = sum(watched.cpu_times()[:4]), max(peak, watched.memory_info().rss)
        time.sleep(0.01)
    assert child.wait() == 0
    return time.perf_counter() - start, cpu, peak / 2**20


def speed(failures, folder):
    texts = [event["signal"].lower() for event in real_shaped(failures, SAMPLE)]
    baseline = greedy_difflib(texts) * 10_000 / SAMPLE
    print(f"greedy difflib, 10,000 (linear from {SAMPLE}, a lower bound): {baseline:.0f} CPU s")
    costs = []
    for number in (10_000, 100_000):
        product = Product(folder / str(number))
        log = write(product.folder / "events.jsonl", real_shaped(failures, number))
        for command in (("ingest", log), ("learn",)):
            wall, cpu, peak = measured(product, *command)
            print(f"{command[0]}, {number:,}: {wall:.1f} s, {cpu:.1f} CPU s, {peak:.0f} MiB")
        costs.append(cpu)
        print(f"  database: {sum(f.stat().st_size for f in product.home.glob('*.db*')) >> 20} MiB")
    print(f"learn is {baseline / costs[0]:.0f}× faster than difflib in CPU time (target 100)")
    print(f"ten times the events take {costs[1] / costs[0]:.1f}× the CPU time (target 12)")
    return log


def taps_meanwhile(log, folder):
    """The bot's own nightly run reads and groups the large log while cards are tapped."""
    with BotApi() as api, Product(folder / "bot", api.env) as product:
        product.env["APPROVAL_BOT_TIMEZONE"] = zone_where_it_is(5)  # The run is due from 03:30.
        product.env["APPROVAL_BOT_MESSAGES_PER_MINUTE"] = "6000"
        proposal = product.propose_gene("tapping", "answer at once")
        product.env["APPROVAL_BOT_LEARN_FROM"] = str(log)
        product.start()
        card, waits = api.phone.wait_for("answer at once", button="Approve"), []
        work_log = product.home / "work.log"
        while not work_log.exists() or "skill-harvester" not in work_log.read_text():
            start = time.perf_counter()
            api.phone.tap_data(card, f"snooze {proposal}").answer()
            waits.append(1000 * (time.perf_counter() - start))
            time.sleep(0.3)
        assert "failed" not in work_log.read_text()
    print(
        f"{len(waits)} taps meanwhile: median {median(waits):.0f} ms, longest {max(waits):.0f} ms"
    )


async def replayed(path, folder):
    """Feed a source in day by day, learning each night."""
    readings = list(sources.read(path, {}))
    found = sorted((e for reading in readings for e in reading.events), key=lambda e: e.at)
    async with open_desk(folder) as desk:
        loop, raised = Loop(desk), set()
        for _, day in groupby(found, key=lambda event: event.at.date()):
            batch = list(day)
            desk.clock.now = batch[-1].at
            await events.add(desk.db, batch, desk.clock.now)
            await loop.learn()
            for pattern in await loop.patterns():
                if pattern.verdict == HABIT and pattern.id not in raised:
                    raised.add(pattern.id)
                    print(f"  signal {len(raised)}: {pattern.tool}: {pattern.title[:110]}")
        for proposal in await loop.pending():
            print(f"  proposal: {proposal.name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    data = parser.parse_args().data
    if not data or not (real := data / "transcripts/failures.jsonl").exists():
        print("learning: skipped, since --data holds no transcripts/failures.jsonl")
        return
    failures = [json.loads(line) for line in real.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print("failures.jsonl, replayed in order:")
        asyncio.run(replayed(write(folder / "events.jsonl", map(as_event, failures)), folder / "a"))
        print("the full transcripts, replayed in order:")
        asyncio.run(replayed(data / "transcripts", folder / "b"))
        taps_meanwhile(speed(failures, folder), folder)


if __name__ == "__main__":
    main()
