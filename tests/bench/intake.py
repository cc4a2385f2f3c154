"""How a proposal's intake, with its scan and look-alike search, grows with the installed skills.

Two homes, one with 100 skills and one with 1,000, take the same proposals in turn. With
`--data FOLDER` the skills are copies of those in its `skills/`, else they are made up and short.
"""

import argparse
import asyncio
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from itertools import cycle, islice
from pathlib import Path

from approval_bot import app
from approval_bot.config import Settings
from approval_bot.core import skill
from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Draft, Status
from approval_bot.gateway.intake import letters, receipts
from tests.bench.warnings import skills_in
from tests.support.bundles import bundle_of, skill_text
from tests.support.letters import seal
from tests.support.process import write_skill
from tests.support.rewordings import SAME

SIZES = (100, 1000)
IN_THE_BOT = 40
BY_COMMAND = 7
TARGET = 2.0


def texts_from(data):
    """Bodies and descriptions, in a fixed random order."""
    chance = random.Random(0)
    found = []
    for _, bundle in skills_in(data / "skills") if data else ():
        with suppress(Refused):
            read = skill.read(bundle)
            found.append((read.body, read.description))
    if not found:
        sentences = [text for pair in SAME for _, text in pair]
        found = [
            ("\n".join(chance.sample(sentences, 15)), " ".join(chance.sample(sentences, 2)))
            for _ in range(max(SIZES))
        ]
    chance.shuffle(found)
    return found


async def in_the_bot(homes, texts):
    """From the letter being sealed to its receipt being written."""
    times = {home: [] for home in homes}
    async with AsyncExitStack() as stack:
        gateways = {
            home: await stack.enter_async_context(
                app.open_gateway(Settings.of({"APPROVAL_BOT_HOME": str(home)}))
            )
            for home in homes
        }
        for number, text in enumerate(texts):
            bundle = bundle_of({skill.MAIN: skill_text(f"proposed-{number}", *text)})
            for home, gateway in gateways.items():
                letter = seal(Draft("skill", bundle, agent="main"))
                start = time.perf_counter()
                gateway.inbox.send(letter)
                await letters.drain(gateway)
                await receipts.step(gateway)
                times[home].append(time.perf_counter() - start)
                assert gateway.inbox.receipt(letter.id)["status"] == Status.PENDING
    return times.values()


def by_command(homes, texts, scratch):
    """A whole `propose` with no bot running, which starts with nothing in memory."""
    times = {home: [] for home in homes}
    for number, text in enumerate(texts):
        folder = write_skill(scratch, f"typed-{number}", *text)
        for home in homes:
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "approval_bot", "propose", "skill", folder],
                env={"PATH": os.defpath, "HOME": str(scratch), "APPROVAL_BOT_HOME": str(home)},
                check=True,
                capture_output=True,
            )
            times[home].append(time.perf_counter() - start)
    return times.values()


def report(what, times, target=None):
    small, large = map(statistics.median, times)
    met = target and large <= target * small
    verdict = f", target {target}x {'met' if met else 'MISSED'}" if target else ""
    print(f"{what}: {small * 1000:.1f} ms, {large * 1000:.1f} ms: {large / small:.2f}x{verdict}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    texts = texts_from(parser.parse_args().data)
    proposed, installed = texts[:IN_THE_BOT], texts[IN_THE_BOT:]
    with tempfile.TemporaryDirectory() as scratch:
        homes = [Path(scratch, str(size)) for size in SIZES]
        for home, size in zip(homes, SIZES, strict=True):
            for number, text in enumerate(islice(cycle(installed), size)):
                write_skill(home / "skills", f"installed-{number}", *text)
        print(f"Median intake with {SIZES[0]} and {SIZES[1]:,} installed skills")
        running = asyncio.run(in_the_bot(homes, proposed))
        report("First ever, which reads every skill", [times[:1] for times in running])
        report("In the running bot", [times[1:] for times in running], TARGET)
        report("By command", by_command(homes, proposed[:BY_COMMAND], Path(scratch)), TARGET)


if __name__ == "__main__":
    main()
