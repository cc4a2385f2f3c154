"""The running bot beside a bare python-telegram-bot, with a long queue and a long past."""

import argparse
import asyncio
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

import psutil

from approval_bot import app
from approval_bot.config import Settings
from approval_bot.core.naming import new_id
from approval_bot.core.proposal import Actor, Draft
from approval_bot.gateway.decisions import decide
from approval_bot.gateway.intake import admission
from approval_bot.gateway.runtime.settling import settle
from approval_bot.store import cards
from tests.support.botapi import BotApi
from tests.support.bundles import bundle_of, skill_text
from tests.support.process import Product

PENDING, INSTALLED, REJECTED = 1_000, 500, 9_500
TAPS, PROPOSALS, IDLE_SECONDS = 60, 10, 60
APPROVER = Actor("Approver", "telegram", "telegram:1")
BARE = (sys.executable, "-P", Path(__file__).with_name("bare_bot.py"))


async def fill(settings):
    """Gives the pending ids. Only the scan is skipped: one result serves them all."""
    async with app.open_gateway(settings) as gateway:

        def draft(number):
            text = skill_text(f"task-{number}", f"Step {number} of the work.\n" * 20)
            made = Draft("skill", bundle_of({"SKILL.md": text}), agent=f"agent-{number % 12}")
            return replace(gateway.features.kinds["skill"].prepare(made), targets=("default",))

        model, ids = await admission.examine(gateway, draft(0)), []
        async with gateway.db.transaction():
            for number in range(PENDING + INSTALLED + REJECTED):
                new = draft(number)
                own = {"name": new.name, "key": new.key, "summary": new.summary, "agent": new.agent}
                proposal = replace(model.proposal, id=new_id(), hash=new.bundle.hash, **own)
                await admission.admit(gateway, replace(model, draft=new, proposal=proposal))
                ids.append(proposal.id)
            for number, proposal in enumerate(ids[PENDING:]):
                verdict = decide.approve if number < INSTALLED else decide.reject
                await verdict(gateway, proposal, APPROVER)
        await settle(gateway)
        return ids[:PENDING]


async def count_cards_as_sent(settings, ids):
    async with app.open_gateway(settings) as gateway, gateway.db.transaction():
        for proposal in ids:
            await cards.release(gateway.db, proposal, None)


def family(product):
    process = psutil.Process(product.process.pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(product):
    """With that of the children that have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in family(product))


def idle(products):
    """Each one's resident memory in MiB, and its share of one core."""
    time.sleep(5)
    before = [cpu_seconds(product) for product in products]
    time.sleep(IDLE_SECONDS)
    return [
        (
            sum(process.memory_info().rss for process in family(product)) / 2**20,
            (cpu_seconds(product) - start) / IDLE_SECONDS,
        )
        for product, start in zip(products, before, strict=True)
    ]


def tap_to_answer(api, command, outcome):
    card = api.phone.wait_for(button="Approve", after=api.phone.send(command))
    api.wait_for_poll()
    time.sleep(0.2)
    tap = api.phone.tap(card, "Approve")
    tap.answer()
    api.phone.wait_for_edit(card, outcome)
    time.sleep(0.2)
    return (tap.answered_at - tap.made_at) * 1000


def propose_to_card(api, product, name):
    """Seconds from the command's start, which includes starting Python, and from its end."""
    started = time.time()
    product.propose_skill(name)
    ended = time.time()
    sent = api.phone.wait_for(name).date
    time.sleep(1.5)
    return sent - started, sent - ended


def report(what, figure, target, met):
    print(f"{what:<18}{figure:<72}{target}: {'met' if met else 'MISSED'}", flush=True)


def measure(folder, api, bare_api):
    with Product(folder / "ours", api.env) as ours, Product(folder, bare_api.env, BARE) as bare:
        settings = Settings.of(ours.env)
        pending = asyncio.run(fill(settings))
        print(f"{PENDING:,} pending, {INSTALLED:,} installed, {REJECTED:,} rejected", flush=True)

        # The pace would only lengthen the run: a tap's answer is not paced.
        ours.env["APPROVAL_BOT_MESSAGES_PER_MINUTE"] = "6000"
        ours.start()
        bare.start()
        api.phone.wait_for("held back", timeout=120)
        times = [
            (
                tap_to_answer(api, f"/show {proposal}", "Installed"),
                tap_to_answer(bare_api, "/card", "Approved"),
            )
            for proposal in pending[-TAPS:]
        ]
        (tap, slow), (floor, _) = (
            (median(column), quantiles(column, n=20)[-1]) for column in zip(*times, strict=True)
        )
        figure = f"{tap / floor:.2f}× ({tap:.1f} ms against {floor:.1f} ms; our p95 {slow:.1f} ms)"
        report("tap to answer", figure, "1.41×", tap <= 1.41 * floor)

        (memory, cpu), (least, bare_cpu) = idle([ours, bare])
        figure = f"{memory / least:.2f}× ({memory:.0f} MiB against {least:.0f} MiB)"
        report("idle memory", figure, "1.41×", memory <= 1.41 * least)
        [(_, later)] = idle([ours])
        figure = (
            f"{cpu:.2%} of a core after the taps, {later:.2%} a minute on (bare {bare_cpu:.2%})"
        )
        report("idle CPU", figure, "0.15%", max(cpu, later) <= 0.0015)

        # Past the flood limit a card is held on purpose, so lift it.
        ours.stop()
        asyncio.run(count_cards_as_sent(settings, pending))
        del ours.env["APPROVAL_BOT_MESSAGES_PER_MINUTE"]
        ours.env["APPROVAL_BOT_CARDS_PER_DAY"] = "0"
        ours.start()
        api.phone.wait_for("No cards are held")
        waits = [propose_to_card(api, ours, f"fresh-{number}") for number in range(PROPOSALS)]
        whole, after = map(median, zip(*waits, strict=True))
        figure = f"{whole:.2f} s from the command's start, {after:+.2f} s from its end"
        report("propose to card", figure, "1 s", whole <= 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not needed here")
    parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, BotApi() as api, BotApi() as bare_api:
        measure(Path(folder), api, bare_api)


if __name__ == "__main__":
    main()
