"""The lessons that are proposed, against labelled ones. Every card is printed.

    make bench ONLY=lessons DATA=FOLDER HISTORIES=FOLDER
    python -m tests.bench.lessons --data FOLDER --histories FOLDER [--model FOLDER] [PROJECT…]

DATA holds `histories/lessons.jsonl`. The histories are a folder of transcripts for each project,
by default in `histories/extracted`. The window and the daily cap are lifted. A lesson counts as
proposed if one card holds all its keywords. That is only a proxy, so read the cards.

With --model, a model plays blind through that folder, as `tests/bench/post_box.py` describes. It
gets one request a project at the usual cap, and nothing of the labels is printed but the counts.
"""

import argparse
import asyncio
import json
import os
import re
import tempfile
from collections import Counter
from pathlib import Path

from approval_bot.core.evidence.pattern import HABIT
from approval_bot.features.learning import sources
from approval_bot.features.learning.consulting import consent
from approval_bot.features.learning.sources.ingest import store
from approval_bot.llm.settings import ModelSettings
from approval_bot.store import patterns
from tests.bench.post_box import PostBox
from tests.support.desk import open_desk
from tests.support.learning import Loop
from tests.support.model import ScriptedModel

LIFTED = {"signal_days": 36500, "lessons_per_day": 1000}
PLAYED = {"LLM_TIMEOUT": 3600, "LLM_RETRIES": 0}


async def cards_of(history, home, **model):
    async with open_desk(home, **LIFTED, **model) as desk:
        read = await store(desk.db, sources.read(history, {}), desk.clock())
        loop = Loop(desk)
        await (learn_with_a_model(loop) if model else loop.learn())
        settled = await patterns.resolutions(desk.db)
        signals = {p.id: p for p in await loop.patterns() if p.verdict == HABIT}
        outcomes = Counter(settled[each].outcome.value for each in signals if each in settled)
        print(
            f"\n{history.name}: {read.failed_calls} failed, {read.unmarked_failures} behind exit 0"
        )
        print(f"  signals: {dict(outcomes)}")
        cards = [card for card in await loop.pending() if card.provenance.type == "error"]
        for card in cards:
            seen = signals.get(card.provenance.pattern)
            print(f"  card [{'project' if card.project else 'all'}] {card.summary}")
            print(f"      {seen.recent}: {seen.title[:110]}" if seen else "")
        return [card.summary for card in cards]


async def learn_with_a_model(loop):
    settings = loop.gateway.settings.group(ModelSettings)
    await consent.ask_once(loop.gateway, settings)
    await loop.desk.work()
    await loop.desk.tap(loop.desk.find("May the model")[0], "Send them")
    await loop.learn()


def cards_with(model, history, home):
    if not model:
        return asyncio.run(cards_of(history, home))
    with ScriptedModel(script=PostBox(model, history.name)) as endpoint:
        return asyncio.run(cards_of(history, home, **endpoint.env, **PLAYED))


def is_taught(lesson, cards):
    return any(all(re.search(word, card, re.I) for word in lesson["keywords"]) for card in cards)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--histories", type=Path, default=os.environ.get("HISTORIES") or None)
    parser.add_argument("--model", type=Path)
    parser.add_argument("projects", nargs="*")
    given = parser.parse_args()
    histories = given.histories or (given.data and given.data / "histories/extracted")
    if not given.data or not histories.is_dir():
        print("lessons: skipped, since there is no folder of extracted histories")
        return
    lines = (given.data / "histories/lessons.jsonl").read_text().splitlines()
    labelled = [json.loads(line) for line in lines]
    taught = wanted = proposed = 0
    for name in given.projects or sorted(path.name for path in histories.iterdir()):
        with tempfile.TemporaryDirectory() as home:
            cards = cards_with(given.model, histories / name, Path(home))
        lessons = [lesson for lesson in labelled if lesson["project"] == name]
        missed = [lesson for lesson in lessons if not is_taught(lesson, cards)]
        print(f"  {len(lessons) - len(missed)} of {len(lessons)} lessons")
        for lesson in () if given.model else missed:
            print(f"  missed {lesson['id']}: {lesson['lesson']}")
        taught, wanted = taught + len(lessons) - len(missed), wanted + len(lessons)
        proposed += len(cards)
    target = 75 if given.model else 60
    print(f"\n{taught} of {wanted} lessons proposed (target {target}%), in {proposed} cards")


if __name__ == "__main__":
    main()
