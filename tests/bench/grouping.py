"""Grouping against Loghub's labels, beside drain3 if it is installed.

    python -m tests.bench.grouping --data FOLDER

FOLDER is a checkout of github.com/logpai/loghub (Zhu et al., ISSRE 2023), or holds one as `loghub`.
"""

import argparse
import csv
from collections import Counter
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

from approval_bot.core.evidence.event import Event
from approval_bot.features.learning.patterns.fingerprint import mask
from approval_bot.features.learning.patterns.grouping import Grouper

# The other eight sets were held out while the grouping was written.
DEVELOPMENT = ("Android", "BGL", "HPC", "HealthApp", "Mac", "OpenStack", "Spark", "Windows")


def ours(lines):
    grouper, now = Grouper(), datetime.now(UTC)
    return [
        grouper.place(
            Event(identity="", at=now, agent="", type="error", source="", signal=line)
        ).pattern
        for line in lines
    ]


def drain(lines):
    from drain3.drain import Drain

    miner = Drain()
    return [miner.add_log_message(" ".join(mask(line)))[0].cluster_id for line in lines]


def score(labels, groups):
    """The share of lines whose group is exactly right, and the precision over pairs."""
    both, labelled, grouped = (
        Counter(zip(labels, groups, strict=True)),
        Counter(labels),
        Counter(groups),
    )
    right = sum(n for (label, group), n in both.items() if n == labelled[label] == grouped[group])
    pairs = sum(n * (n - 1) for n in grouped.values())
    return right / len(labels), sum(n * (n - 1) for n in both.values()) / pairs if pairs else 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    data = parser.parse_args().data
    files = sorted(data.rglob("*_2k.log_structured.csv")) if data else []
    if not files:
        print("grouping: skipped, since --data holds no copy of Loghub")
        return
    methods = {"ours": ours} | ({"drain3 on our masks": drain} if find_spec("drain3") else {})
    for method, group in methods.items():
        scores = {}
        for file in files:
            with file.open(newline="", encoding="utf-8") as text:
                rows = list(csv.DictReader(text))
            groups = group([row["Content"] for row in rows])
            scores[file.name.partition("_")[0]] = score([row["EventId"] for row in rows], groups)
        parts = {name: [both] for name, both in scores.items()} | {
            "development": [both for name, both in scores.items() if name in DEVELOPMENT],
            "held out": [both for name, both in scores.items() if name not in DEVELOPMENT],
            "all": list(scores.values()),
        }
        print(f"{method:<22}accuracy  precision")
        for name, part in parts.items():
            if part:
                accuracy, precision = map(mean, zip(*part, strict=True))
                print(f"  {name:<20}{accuracy:8.3f}{precision:11.3f}")


if __name__ == "__main__":
    main()
