"""The CPU time of `ingest`, against only parsing the same JSON lines.

make bench ONLY=ingest HISTORIES=FOLDER
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.process import Product

TARGET = 3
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="holds histories/extracted, the default for --histories")
    parser.add_argument("--histories", default=os.environ.get("HISTORIES") or None)
    given = parser.parse_args()
    histories = given.histories or f"{given.data}/histories/extracted"
    if not os.path.isdir(histories):
        print("Skipped: it needs --histories.")
        return 0
    parsing = cpu_of(lambda: subprocess.run([sys.executable, "-c", PARSE, histories], check=True))
    with tempfile.TemporaryDirectory() as home:
        ingest = cpu_of(lambda: Product(Path(home)).run("ingest", histories, timeout=900))
    ratio = ingest / parsing
    print(f"ingest {ingest:.1f} CPU s, parsing {parsing:.1f}: {ratio:.1f}× (target {TARGET})")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
