"""Taps and the bot's own memory while a 19 MiB skill is taken in, shown and installed."""

import argparse
import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import httpx
import psutil

from approval_bot.core.proposal import Draft
from approval_bot.disk.inbox import Inbox
from tests.bench.gateway import report
from tests.support.botapi import BotApi
from tests.support.bundles import bundle_of
from tests.support.letters import seal
from tests.support.process import Product, wait_until
from tests.support.remote import answers, free_port, skill_body

SIZE, LONGEST_TAP, MOST_GROWTH = 19 << 20, 0.5, 1.1
PATIENCE = 600


def files(name, size):
    """Lines of made-up words, which pack as badly as real text does."""
    chance = random.Random(name)
    words = ["".join(chance.choices("abcdeghilmnoprstu", k=7)) for _ in range(5000)]
    lines = [" ".join(chance.choices(words, k=8)) for _ in range(size // 64)]
    return {"notes.md": "\n".join(lines)}


def by_inbox(product, name, size):
    """Not by `propose`, which would take the letter itself if the bot were slow to."""
    folder = {"SKILL.md": skill_body(name)["files"][0]["text"], **files(name, size)}
    letter = seal(Draft("skill", bundle_of(folder)))
    return lambda: Inbox(product.home / "inbox").send(letter) or letter.id


def by_api(product, name, size):
    body = skill_body(name)
    body["files"] += [{"path": path, "text": text} for path, text in files(name, size).items()]
    content = json.dumps(body).encode()
    token = product.json("token", "issue", name)["token"]
    url = f"http://127.0.0.1:{product.env['APPROVAL_BOT_API_PORT']}/v1/proposals"
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    how = {"headers": headers, "timeout": PATIENCE, "trust_env": False}
    return lambda: httpx.post(url, content=content, **how).json()["id"]


def see_through(api, product, name, send):
    proposal = send()
    card = api.phone.card(proposal, timeout=PATIENCE)
    api.phone.wait_for_file(after=card, timeout=PATIENCE)
    api.phone.tap(card, "Approve")
    if Inbox(product.home / "inbox").receipt(proposal)["warnings"]:
        api.phone.tap(api.phone.wait_for(button="anyway", after=card), "anyway")
    wait_until((product.skills / name / "notes.md").exists, name, PATIENCE, every=0.2)
    api.phone.wait_for_edit(card, "Installed", timeout=PATIENCE)


def watch(api, product, make_tap, way, name, size):
    """Each tap's seconds, and the bot's resident MiB at the start and at its highest."""
    send, bot = way(product, name, size), psutil.Process(product.process.pid)
    taps, memory = [], [bot.memory_info().rss]
    with ThreadPoolExecutor(1) as pool:
        going = pool.submit(see_through, api, product, name, send)
        while not going.done():
            tap = make_tap()
            tap.answer()
            taps.append(tap.answered_at - tap.made_at)
            for _ in range(10):
                time.sleep(0.02)
                memory.append(bot.memory_info().rss)
        going.result()
    return taps, memory[0] / 2**20, max(memory) / 2**20


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="not needed here")
    parser.parse_args()
    port = free_port()
    more = {"APPROVAL_BOT_API_PORT": str(port), "APPROVAL_BOT_MESSAGES_PER_MINUTE": "6000"}
    with (
        tempfile.TemporaryDirectory() as folder,
        BotApi() as api,
        Product(Path(folder), api.env | more) as product,
    ):
        product.start()
        wait_until(lambda: answers(f"http://127.0.0.1:{port}"), "the API", PATIENCE)
        other = by_inbox(product, "other", 100)()
        card = api.phone.card(other)
        tap = partial(api.phone.tap_data, card, f"approve {other}")
        usual, _, _ = watch(api, product, tap, by_api, "small", 10_000)
        print(f"The slowest tap beside a small proposal took {max(usual):.2f} s.", flush=True)
        for way, name in ((by_inbox, "inbox"), (by_api, "api")):
            taps, before, most = watch(api, product, tap, way, name, SIZE)
            figure = f"slowest of {len(taps)} {max(taps):.2f} s, median {median(taps):.3f} s"
            report(f"{name}: taps", figure, f"{LONGEST_TAP} s", max(taps) <= LONGEST_TAP)
            figure = f"{most / before:.2f}× ({most:.0f} MiB at most, {before:.0f} MiB before)"
            report(f"{name}: memory", figure, f"{MOST_GROWTH}×", most <= MOST_GROWTH * before)


if __name__ == "__main__":
    main()
