"""The learning loop's commands."""

import json
import sys
from pathlib import Path

from approval_bot.cli.command import Arguments, Commands, emit, opened, tell
from approval_bot.cli.proposing import client_for
from approval_bot.config import Settings
from approval_bot.core.evidence.pattern import HABIT, QUIET, TOO_FEW
from approval_bot.core.evidence.preference import VERDICT
from approval_bot.core.gene import Health
from approval_bot.core.review.visible import visible
from approval_bot.core.trouble import Area
from approval_bot.disk.files import expanded
from approval_bot.disk.locks import runs_in
from approval_bot.features.learning import curation, files, listings, runner, views
from approval_bot.features.learning.names import READING
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.gateway.runtime import jobs
from approval_bot.gateway.views.text import plain
from approval_bot.store import events, patterns, preferences, proposals

LATEST_EVENTS = 50


def declare(commands: Commands) -> None:
    about = "read transcripts, Feedback Learning folders and .learnings files"
    parser = commands.add("ingest", ingest, about, reports=True)
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a file or a folder")
    parser.add_argument("--agent", default="", help="whose they are, if the files do not say")

    commands.add("learn", learn, "find patterns and propose their lessons now", reports=True)

    parser = commands.add("events", show_events, "list failures and feedback", reports=True)
    parser.add_argument("--pattern", metavar="ID", default="", help="only this pattern's")

    parser = commands.add(
        "patterns", show_patterns, "list patterns and their verdicts", reports=True
    )
    answers = parser.add_mutually_exclusive_group()
    answers.add_argument("--teach", nargs=2, metavar=("ID", "LESSON"), help="propose its lesson")
    answers.add_argument("--dismiss", metavar="ID", help="never raise it again")

    parser = commands.add("genes", show_genes, "list rules, or take one out", reports=True)
    parser.add_argument(
        "--filter", metavar="X", default="", help="a status, a type, a source, an agent or words"
    )
    actions = parser.add_mutually_exclusive_group()
    for action, status in curation.ACTIONS.items():
        does = "give it back to" if status is Health.ACTIVE else "take it from"
        about = f"{does} the agents, and mark it {status}"
        actions.add_argument(f"--{action}", dest=action, metavar="ID", help=about)

    parser = commands.add("capsules", show_capsules, "look up paths that worked", reports=True)
    parser.add_argument("query", metavar="QUERY", nargs="*", help="words of the problem")

    commands.add("report", report, "write and print the last week's report", reports=True)


async def ingest(arguments: Arguments, settings: Settings) -> int:
    paths = [str(expanded(path).absolute()) for path in arguments.paths]
    async with opened(settings) as gateway:
        found = await runner.here(gateway, "ingest", paths, arguments.agent)
    emit(arguments, found, listings.ingested(found))
    for line in found["bad_places"]:
        print(visible(f"Skipped {line['place']}: {line['cause']}"), file=sys.stderr)
    for problem in found["problems"]:
        print(f"approval-bot: {visible(problem)}", file=sys.stderr)
    return int(bool(found["problems"]))


async def learn(arguments: Arguments, settings: Settings) -> int:
    async with opened(settings) as gateway, gateway.lock("jobs"):
        lines = {job.name: await jobs.run(gateway, job) for job in runner.nightly(runner.here)}
        unread = await gateway.troubles.of(Area.OTHER, READING)
        only_history = await patterns.verdicts(gateway.db) & {QUIET, HABIT, TOO_FEW} == {QUIET}
    said = (visible(f"{job} · {views.plainly(line)}") for job, line in lines.items())
    emit(arguments, lines, "\n".join(said))
    for notice in filter(None, (str(unread or ""), views.ALL_QUIET if only_history else "")):
        print(visible(notice), file=sys.stderr)
    return int(any(line.startswith("failed") for line in lines.values()))


async def show_events(arguments: Arguments, settings: Settings) -> None:
    """Printed as they are read, since there may be very many."""
    from approval_bot.features.learning.steps import take_captured

    async with opened(settings) as gateway:
        await take_captured(gateway)
        pattern = arguments.pattern and (await curation.find_pattern(gateway, arguments.pattern)).id
        number, now = 0, gateway.now()
        async for row in events.listed(gateway.db, pattern, 0 if arguments.json else LATEST_EVENTS):
            if arguments.json:
                print(",\n" if number else "[\n", json.dumps(listings.event_json(*row)), end="")
            else:
                print(plain(listings.event_line(*row, now)))
            number += 1
    if arguments.json:
        print("\n]" if number else "[]")
    elif number in (0, LATEST_EVENTS):
        print(f"These are the latest {number}; --json gives all." if number else listings.NO_EVENTS)


async def show_patterns(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        if arguments.teach:
            pattern_id, lesson = arguments.teach
            proposal = await curation.teach(gateway, pattern_id, lesson, operator())
            emit(
                arguments, {"id": proposal.id, "status": proposal.status}, listings.taught(proposal)
            )
            return
        wished = []
        if arguments.dismiss:
            found = [await curation.dismiss(gateway, arguments.dismiss, operator())]
        else:
            found = [pattern for pattern in await patterns.every(gateway.db) if pattern.total.count]
            wished = [each.as_pattern() for each in await preferences.every(gateway.db)]
        resolutions = await patterns.resolutions(gateway.db)
        made = await proposals.several(gateway.db, [*map(listings.last_word, resolutions.values())])
    found.sort(key=lambda p: (p.verdict == HABIT, not p.noise, p.rank, p.total.count), reverse=True)
    found = sorted([*found, *wished], key=lambda p: p.verdict not in (HABIT, VERDICT))
    data = [files.pattern_json(pattern, resolutions.get(pattern.id)) for pattern in found]
    emit(arguments, data, listings.patterns(found, resolutions, made))
    if found:
        _tell_if_not_kept_current(arguments, settings)


def _tell_if_not_kept_current(arguments: Arguments, settings: Settings) -> None:
    if not (arguments.json or runs_in(settings.home)):
        tell(listings.AS_OF_LEARN)


async def show_genes(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        for action, status in curation.ACTIONS.items():
            if (gene_id := getattr(arguments, action)) is not None:
                gene = await curation.set_status(gateway, gene_id, status, operator())
                listed = [g for g in await curation.listed(gateway, status) if g["id"] == gene.id]
                break
        else:
            listed = await curation.listed(gateway, arguments.filter)
    emit(arguments, listed, listings.genes(listed))
    if any(gene["effect"] and views.is_in_use(gene) for gene in listed):
        _tell_if_not_kept_current(arguments, settings)


def show_capsules(arguments: Arguments) -> None:
    found = client_for(arguments).capsules(" ".join(arguments.query))
    emit(arguments, found, listings.capsules(found))


async def report(arguments: Arguments, settings: Settings) -> None:
    async with opened(settings) as gateway:
        written = await runner.here(gateway, "report")
    text = Path(written["path"]).read_text("utf-8")
    data = written["figures"] | {"path": written["path"]}
    emit(arguments, data, f"{text}\nSaved as {written['path']}")
    _tell_if_not_kept_current(arguments, settings)
