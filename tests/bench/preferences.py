"""How many of the preferences that users stated are put to the approver, project by project.

    make bench ONLY=preferences DATA=FOLDER HISTORIES=FOLDER

Each project is ingested and learned from by the real commands, in a home of its own. A preference
counts when `patterns --json` quotes, as a `preference`, a message that is labelled with it. The
cues were written with all of these projects in view, so the figure is no guide to other ones.
"""

import argparse
import json
import os
import re
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.support.process import Product


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from texts_in(inner)


def stated(labels, about, folder):
    """The number and the text of each message that states a preference."""
    names = {blob: name for name, blob in about["transcripts"].items()}
    for label in labels:
        if label["label"] == "standing" and label["transcript"] in names:
            lines = (folder / f"{names[label['transcript']]}.jsonl").read_bytes().split(b"\n")
            text = " ".join(texts_in(json.loads(lines[label["line"] - 1])))
            yield label["preference"], " ".join(text.split())


def is_telling(quote):
    """A word or two would be found in any message. Chinese and Japanese put no spaces between."""
    return len(quote.split()) > 2 or len(re.findall("[\\u3040-\\u9fff]", quote)) > 6


def put_to_the_approver(folder):
    """The candidates' quotes, the best first, and how many messages were typed."""
    with tempfile.TemporaryDirectory() as home:
        product = Product(Path(home))
        product.run("ingest", str(folder), timeout=600)
        product.run("learn", timeout=600)
        quotes = [p["key"] for p in product.json("patterns") if p["verdict"] == "preference"]
        with closing(sqlite3.connect(next(product.home.glob("*.db")))) as database:
            return quotes, database.execute("SELECT count(*) FROM typed_messages").fetchone()[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--histories", type=Path, default=os.environ.get("HISTORIES") or None)
    parser.add_argument("--quotes", action="store_true", help="print each candidate")
    arguments = parser.parse_args()
    data = (arguments.data or Path()) / "histories"
    arguments.histories = arguments.histories or data / "extracted"
    if not (arguments.data and arguments.histories.is_dir()):
        print("Skipped: it needs --data, and --histories unless they are in histories/extracted.")
        return 0
    labels = [json.loads(line) for line in (data / "messages.jsonl").read_text().splitlines()]
    every = Counter()
    for project, about in json.loads((data / "index.json").read_text()).items():
        messages = list(stated(labels, about, arguments.histories / project))
        quotes, typed = put_to_the_approver(arguments.histories / project)
        hits = [{n for n, text in messages if q in text and is_telling(q)} for q in quotes]
        found = Counter(
            found=len(set().union(*hits)),
            stated=len(dict(messages)),
            asked=len(quotes),
            right=sum(map(bool, hits)),
            typed=typed,
        )
        print(f"{project}: {summary(found)}")
        for quote, hit in zip(quotes, hits, strict=True) if arguments.quotes else ():
            print(f"    {'+' if hit else ' '} {quote[:150]}")
        every.update(found)
    print(f"ALL: {summary(every)}")
    return int(every["found"] < 0.45 * every["stated"] or every["asked"] > 0.05 * every["typed"])


def summary(n):
    share, asked = n["found"] / (n["stated"] or 1), n["asked"] / (n["typed"] or 1)
    return (
        f"{n['found']} of {n['stated']} preferences ({share:.0%}); {n['asked']} candidates for "
        f"{n['typed']} typed messages ({asked:.1%}), {n['right']} of them labelled"
    )


if __name__ == "__main__":
    sys.exit(main())
