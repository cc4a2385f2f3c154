"""Taps and the bot's own memory while a 19 MiB skill is taken in, installed and worked on."""

import argparse
import json
import random
import re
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
MARK = "Sweep"
"""It stands once in each skill, so /edit can change it."""


def files(name, size):
    """Lines of made-up words, which pack as badly as real text does."""
    chance = random.Random(name)
    words = ["".join(chance.choices("abcdeghilmnoprstu", k=7)) for _ in range(5000)]
    lines = [" ".join(chance.choices(words, k=8)) for _ in range(size // 64)]
    return {"notes.md": "\n".join([*lines, MARK])}


def by_inbox(product, name, size, targets=()):
    """Not by `propose`, which would take the letter itself if the bot were slow to."""
    folder = {"SKILL.md": skill_body(name)["files"][0]["text"], **files(name, size)}
    letter = seal(Draft("skill", bundle_of(folder), targets=targets))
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


def receipt(product, proposal):
    return Inbox(product.home / "inbox").receipt(proposal)


def card_with_file(api, proposal):
    card = api.phone.card(proposal, timeout=PATIENCE)
    api.phone.wait_for_file(after=card, timeout=PATIENCE)
    return card


def see_through(api, product, name, send):
    proposal = send()
    card = card_with_file(api, proposal)
    api.phone.tap(card, "Approve")
    if receipt(product, proposal)["warnings"]:
        api.phone.tap(api.phone.wait_for(button="anyway", after=card), "anyway")
    wait_until((product.skills / name / "notes.md").exists, name, PATIENCE, every=0.2)
    api.phone.wait_for_edit(card, "Installed", timeout=PATIENCE)
    return proposal


def command(api, text, answer, has_file=False):
    said = api.phone.wait_for(answer, after=api.phone.send(text), timeout=PATIENCE)
    if has_file:
        api.phone.wait_for_file(after=said, timeout=PATIENCE)


def watch(product, make_tap, title, work, *arguments):
    """Tap for as long as the work takes, and report the taps and the bot's resident memory."""
    bot, began = psutil.Process(product.process.pid), time.monotonic()
    taps, memory = [], [bot.memory_info().rss / 2**20]
    with ThreadPoolExecutor(1) as pool:
        going = pool.submit(work, *arguments)
        while not going.done():
            tap = make_tap()
            tap.answer()
            taps.append(tap.answered_at - tap.made_at)
            for _ in range(10):
                time.sleep(0.02)
                memory.append(bot.memory_info().rss / 2**20)
        result = going.result()
    print(f"{title} took {time.monotonic() - began:.1f} s.", flush=True)
    figure = f"slowest of {len(taps)} {max(taps):.2f} s, median {median(taps):.3f} s"
    report("  Taps", figure, f"{LONGEST_TAP} s", max(taps) <= LONGEST_TAP)
    before, most = memory[0], max(memory)
    figure = f"{most / before:.2f}× ({most:.0f} MiB at most, {before:.0f} MiB before)"
    report("  Memory", figure, f"{MOST_GROWTH}×", most <= MOST_GROWTH * before)
    return result


def the_approvers_commands(api, product, watching, installed):
    """`installed` is the id of the skill named inbox. A second target makes /who a choice."""
    red = product.home.parent / "red"
    product.run("targets", "add", "red", "--skills-dir", str(red), "--boot-file", f"{red}.md")

    def give():
        command(api, f"/who {installed} add red", "It is with")
        wait_until((red / "inbox").exists, "the second install", PATIENCE)

    def retire():
        command(api, "/retire inbox", "Removed")

    watching("/show by name", command, api, "/show inbox", "It has 2 files", True)
    watching("/edit, installed", command, api, f"/edit api {MARK} → Dust", "Skill update", True)
    watching("/who, installed", give)
    watching("/retire", retire)
    card_with_file(api, waiting := by_inbox(product, "waiting", SIZE)())
    [now] = receipt(product, waiting)["targets"]
    other = "red" if now == "default" else "default"
    like = by_inbox(product, "like", 100, targets=(other,))()
    api.phone.card(like)
    watching("/show by id", command, api, f"/show {waiting}", "New skill", True)
    watching("/who default", command, api, f"/who {like} default", "now goes there too")
    wait_until(lambda: receipt(product, waiting)["targets"] == [other], "the move", PATIENCE)
    watching("/who, pending", command, api, f"/who {waiting} add {now}", "It goes to")
    watching("/edit, pending", command, api, f"/edit {waiting} {MARK} → Dust", "New skill", True)


def outside_changes(api, product, watching):
    """All of the skill named api is rewritten behind the bot's back, twice."""
    notes = product.skills / "api/notes.md"
    first, second = (files(name, SIZE)["notes.md"] for name in ("first", "second"))

    def change(text):
        last = api.phone.wait_for("/pending", after=api.phone.send("/help"))
        notes.write_text(text)
        notice = api.phone.wait_for(button="Revert", after=last, timeout=PATIENCE)
        api.phone.wait_for_file(after=notice, timeout=PATIENCE)
        return re.search(r"/keep_(\w+)", notice.text)[1]

    kept = watching("An outside change", change, first)
    watching("/drift", command, api, f"/drift {kept}", "was changed", True)
    watching("/keep", command, api, f"/keep {kept}", "Kept.")
    watching("/revert", command, api, f"/revert {change(second)}", "Reverted.")
    assert notes.read_text() == first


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
        watching = partial(watch, product, tap)
        see_through(api, product, "small", by_api(product, "small", 10_000))  # To load the code.
        installed = {
            name: watching(name, see_through, api, product, name, way(product, name, SIZE))
            for way, name in ((by_inbox, "inbox"), (by_api, "api"))
        }
        the_approvers_commands(api, product, watching, installed["inbox"])
        outside_changes(api, product, watching)


if __name__ == "__main__":
    main()
