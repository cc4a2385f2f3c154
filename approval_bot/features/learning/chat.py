"""The loop in the chat: its commands, and its part of the digest."""

import asyncio
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

from approval_bot.core.errors import Refused
from approval_bot.core.gene import Health
from approval_bot.core.message import Attachment, Link, Message, say
from approval_bot.core.times.schedule import DAY
from approval_bot.features.learning import curation, runner, views
from approval_bot.features.learning.effect import prevention
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.delivery import cards
from approval_bot.gateway.features import Edition, Request
from approval_bot.gateway.runtime.work import Save, Work
from approval_bot.gateway.views import notices
from approval_bot.gateway.views.lists import page_number
from approval_bot.store import (
    events,
    held_words,
    home,
    last_times,
    messages,
    outbox,
    patterns,
    tasks,
)
from approval_bot.store.genes import get as get_gene
from approval_bot.store.last_times import Occasion
from approval_bot.store.tasks import State, Task


async def genes(request: Request) -> Message:
    """`/genes`, `/genes stale`, `/genes 2 stale` for a later page, or `/genes resolve ID`."""
    first, _, rest = request.text.strip().partition(" ")
    if status := curation.ACTIONS.get(first.lower()) if rest else None:
        changed = await curation.set_status(request.gateway, rest, status, request.actor)
        return views.gene_changed(changed, request.actor)
    paged = first.isascii() and first.isdigit() and len(first) < 5
    page, wanted = (first, rest) if paged else ("", request.text)
    listed = await curation.listed(request.gateway, wanted)
    return views.genes(listed, page_number(page, len(listed)), wanted.strip())


async def rules(request: Request) -> Message:
    """As `/genes`, and `/rules_ID` shows one."""
    is_one = await get_gene(request.gateway.db, request.text.strip())
    return await (gene if is_one else genes)(request)


async def gene(request: Request) -> Message:
    """`/gene_ID` shows one. Its buttons add an action."""
    gene_id, _, action = request.text.strip().partition(" ")
    found = await curation.find(request.gateway, gene_id)
    if status := curation.ACTIONS.get(action.lower()):
        found = await curation.set_status(request.gateway, found.id, status, request.actor)
    listed = await curation.listed(request.gateway, "" if found.in_force else found.status)
    return views.gene(next(each for each in listed if each["id"] == found.id))


async def reword(request: Request) -> None:
    gene_id, text = request.meant()
    proposal = await curation.reword(request.gateway, gene_id, text, request.actor)
    await cards.show(request.gateway, proposal, request.place)


async def teach(request: Request) -> Message | None:
    """`teach ID WORDS`. A reply to the digest has the id of each question in it, with commas."""
    gateway = request.gateway
    pattern_id, _, text = request.text.partition(" ")
    if request.tapped:
        text = await held_words.get(gateway.db, text)
    elif "," in pattern_id:
        curation.refuse_if_no_rule(text)
        asked = await patterns.several(gateway.db, pattern_id.split(","))
        return views.which_question(asked, await held_words.hold(gateway.db, text, gateway.now()))
    if text.strip(" .!").lower() == "dismiss":
        return views.dismissed(await curation.dismiss(request.gateway, pattern_id, request.actor))
    proposal = await curation.teach(request.gateway, pattern_id, text, request.actor)
    await cards.show(request.gateway, proposal, request.place)
    return None


async def leave(request: Request) -> Message:
    """Keep what is not working, and hear no more of it."""
    gateway = request.gateway
    rule = await gateway.proposal(request.meant()[0])
    await last_times.mark(gateway.db, Occasion.LEFT_ALONE, gateway.now(), rule.id)
    return say("It stays as it is, and the digest will not mention it.", silent=True)


async def dismiss(request: Request) -> Message:
    return views.dismissed(await curation.dismiss(request.gateway, request.text, request.actor))


async def report(request: Request) -> None:
    """Drawing it takes a moment, so a task does that while taps go on."""
    gateway = request.gateway
    await tasks.add(gateway.db, REPORT.kind, request.place, "", gateway.now())


class _WantedReport(Work):
    """Its subject is the place in the chat that asked for it."""

    kind = "report"

    async def do(self, gateway: Gateway, task: Task, save: Save) -> None:
        await save(json.dumps(await runner.here(gateway, "report")))

    async def announce(self, gateway: Gateway, task: Task) -> None:
        if task.state is State.DONE:
            message = await _report_message(json.loads(task.progress))
        else:
            message = notices.refusal(Refused(task.error))
        await outbox.post(gateway.db, message, gateway.now(), place=task.subject)


REPORT = _WantedReport()


async def _report_message(written: dict[str, str]) -> Message:
    def files() -> tuple[Attachment, ...]:
        text = Path(written["path"])
        paths = [path for path in (text.with_suffix(".png"), text) if path.exists()]
        return tuple(Attachment(p.name, p.read_bytes(), picture=p != text) for p in paths)

    lines = messages.load_lines(written["summary"])
    return Message(lines, attachments=await asyncio.to_thread(files), silent=True)


async def stale_section(gateway: Gateway, edition: Edition) -> Message | None:
    stale = [
        each
        for each in await curation.listed(gateway, Health.STALE)
        if not await last_times.get(gateway.db, Occasion.LEFT_ALONE, each["id"])
    ]
    return views.stale(stale) if stale else None


async def prevented_section(gateway: Gateway, edition: Edition) -> Message | None:
    week = await prevention.since(gateway, gateway.now() - 7 * DAY)
    return say(f"{week} ", Link("report")) if week.total else None


async def news_section(gateway: Gateway, edition: Edition) -> Message | None:
    db = gateway.db
    resolutions = (await patterns.resolutions(db)).values()
    outcomes = Counter(each.outcome for each in resolutions if each.at > edition.since)
    async with db.transaction():
        asking = await curation.questions(gateway)
        for pattern in asking if edition.sending else ():
            await patterns.mark_asked(db, pattern.id, gateway.now())
            latest = await events.evidence(gateway.db, pattern.id, pattern.first_seen - DAY, 10)
            await gateway.post(views.question(pattern, latest))
    if not (outcomes or asking):
        return None
    on_reply = f"teach {','.join(pattern.id for pattern in asking)}" if asking else ""
    return replace(views.news(outcomes, asking), on_reply=on_reply)


async def send_weekly_report(gateway: Gateway, edition: Edition) -> None:
    """It comes at the digest's hour, as a message of its own."""
    written = await home.weekly_report(gateway.db)
    if edition.sending and written and written.at > edition.since:
        message = await _report_message({"path": written.path, "summary": written.summary})
        await gateway.post(message, f"weekly report:{written.at}")
