"""The CPU time of `ingest`, against only parsing the same JSON lines.

make bench ONLY=ingest HISTORIES=FOLDER

A machine's speed drifts, so the two take turns, and the figure is the median of the pairs' ratios.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.process import Product

TARGET = 3
PAIRS = 5
PARSE = """
import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    with path.open("rb") as file:
        for line in file:
            if line.strip():
                json.loads(line)
"""


def cpu_of(run):
    def used():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    run()
    return used() - before


def parse(histories):
    subprocess.run([sys.executable, "-c", PARSE, histories], check=True)


def measure_pair(histories):
    parsing = cpu_of(lambda: parse(histories))
    with tempfile.TemporaryDirectory() as home:
        ingest = cpu_of(lambda: Product(Path(home)).run("ingest", histories, timeout=900))
    print(f"  ingest {ingest:.2f} CPU s, parsing {parsing:.2f}: {ingest / parsing:.1f}×")
    return ingest / parsing


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="holds histories/extracted, the default for --histories")
    parser.add_argument("--histories", default=os.environ.get("HISTORIES") or None)
    parser.add_argument("--pairs", type=int, default=PAIRS)
    given = parser.parse_args()
    histories = given.histories or f"{given.data}/histories/extracted"
    if not os.path.isdir(histories):
        print("Skipped: it needs --histories.")
        return 0
    ratio = statistics.median(measure_pair(histories) for _ in range(given.pairs))
    print(f"ingest takes {ratio:.1f}× the CPU time of parsing (target {TARGET})")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
