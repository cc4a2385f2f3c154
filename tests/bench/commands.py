"""What `propose` and `pending` cost, in CPU time against what they cannot avoid.

python -m tests.bench.commands [--data FOLDER]
"""

import argparse
import resource
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from statistics import median

from tests.bench.capture import install
from tests.support.botapi import BotApi
from tests.support.process import Product, write_skill

ROUNDS = 15
BARE = "pass"
LIBRARIES = "import pydantic_settings, aiosqlite"


def install_with_libraries(folder):
    """Our dependencies' folder is on its path, but the start-up hooks in it do not run."""
    python, script = install(folder)
    packages = next(folder.glob("lib/*/site-packages"))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return python, script


def cpu_seconds(line, env):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(line, env=env, check=True, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert "queued" not in done.stdout, done
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(what, product, commands, floor, target):
    python = product.command[0]
    pairs = [
        (
            cpu_seconds([*product.command, *command], product.env),
            cpu_seconds([python, "-c", floor], product.env),
        )
        for command in commands
    ]
    ratio = median(ours / least for ours, least in pairs)
    ours, least = (1000 * median(column) for column in zip(*pairs, strict=True))
    figure = f"{ratio:.2f}× `{floor}` ({ours:.0f} against {least:.0f} ms)"
    print(f"{what:<28}{figure:<68}{target}×: {'met' if ratio <= target else 'MISSED'}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not needed")
    parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, BotApi() as api:
        command = install_with_libraries(Path(scratch, "venv"))
        rounds = range(ROUNDS)
        skills = [("propose", "skill", write_skill(scratch, f"chore-{n}")) for n in rounds]
        genes = [("propose", "gene", "--when", f"job {n} fails", "--do", "retry") for n in rounds]
        with Product(scratch, api.env, command) as product:
            product.start()
            product.wait_for_log("Running in")
            compare("propose skill, bot running", product, skills, BARE, 10)
            compare("propose gene, bot running", product, genes, BARE, 10)
            product.stop()
            assert len(product.json("pending")) == 2 * ROUNDS
            compare("pending, no bot running", product, [("pending",)] * ROUNDS, LIBRARIES, 1.4)


if __name__ == "__main__":
    sys.exit(main())
