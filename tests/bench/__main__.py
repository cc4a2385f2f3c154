"""Run every benchmark in turn, or those named: `make bench DATA=FOLDER ONLY="gateway soak"`."""

import argparse
import subprocess
import sys
from pathlib import Path


def main():
    files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    names = [file.stem for file in files if "--data" in file.read_text()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="a folder of real skills and transcripts")
    parser.add_argument("only", nargs="*", metavar="NAME", help=", ".join(names))
    arguments = parser.parse_args()
    flags = ["--data", arguments.data] if arguments.data else []
    failed = []
    for name in arguments.only or names:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"tests.bench.{name}", *flags]).returncode:
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
