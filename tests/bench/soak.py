"""Kill the real bot again and again amid its work, 429s, 5xx and lost replies.

No proposal is sent again and no tap is repeated to make up for a lost one, so whatever a crash
drops shows in the counts. Exits non-zero unless all are zero. The parts are in `soaking/`.
"""

import argparse
import multiprocessing
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import psutil

from tests.bench.soaking.rounds import soak
from tests.support.process import zone_where_it_is


def soak_one_home(folder, kills, seed):
    """Also gives the processor seconds that it took, but for children killed with the bot."""
    # By noon the day's jobs and its digest are due, so kills meet them too.
    failures, seen = soak(folder, kills, seed, zone=zone_where_it_is(12))
    processes = [psutil.Process(), *psutil.Process().children()]
    return failures, seen, sum(sum(process.cpu_times()[:4]) for process in processes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not needed here")
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--homes", type=int, default=4, help="how many bots share the kills")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="work there, and leave it")
    arguments = parser.parse_args()
    homes, began = arguments.homes, time.monotonic()
    failures, seen, seconds = Counter(), Counter(), 0
    workers = ProcessPoolExecutor(
        homes, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    )
    with tempfile.TemporaryDirectory() as scratch, workers:
        folders = [Path(arguments.keep or scratch).resolve() / str(n) for n in range(homes)]
        kills = [len(range(n, arguments.kills, homes)) for n in range(homes)]
        seeds = [f"{arguments.seed} {n}" for n in range(homes)]
        for failed, saw, took in workers.map(soak_one_home, folders, kills, seeds):
            failures.update(failed)
            seen.update(saw)
            seconds += took
    for counts in (dict(sorted(seen.items())), failures):
        print(*(f"{number:6}  {name}" for name, number in counts.items()), "", sep="\n")
    each = seconds / max(arguments.kills, 1)
    print(f"{time.monotonic() - began:.0f} s in all, and {each:.2f} s of processor time a kill")
    return int(any(failures.values()))


if __name__ == "__main__":
    sys.exit(main())
