"""Patterns by cause, and what becomes of those that were formed before the cause was known."""

import pytest

from approval_bot.core.evidence.pattern import Outcome
from approval_bot.features.learning import calls, curation, steps
from approval_bot.features.learning.catalogue import failure_class
from approval_bot.features.learning.patterns import grouping
from approval_bot.gateway.decisions.terminal_decisions import operator
from approval_bot.store import home, patterns
from tests.support.events import call

MISSED = (
    ("cd web", "bash: cd: web: No such file or directory"),
    ("cd api", "bash: cd: api: No such file or directory"),
)


async def see(loop, command, error, times=2):
    await loop.see(error, times, failed=call("Bash", command=command))


@pytest.fixture
async def old(loop, monkeypatch):
    """The ids of two patterns that a catalogue without their class kept apart."""
    with monkeypatch.context() as patch:
        patch.setattr(grouping, "diagnose", lambda event: None)
        for missed in MISSED:
            await see(loop, *missed)
        await steps.replay(loop.gateway)
    await home.set_catalogue_edition(loop.db, "")
    found = [pattern.id for pattern in await loop.patterns()]
    assert len(found) == 2
    return found


async def test_merged_patterns_keep_an_id_and_every_rules_link(loop, old):
    for number, pattern in enumerate(old):
        await patterns.link(loop.db, f"gene:{number}", pattern)
    await loop.learn()
    (merged,) = [pattern for pattern in await loop.patterns() if pattern.total.count]
    assert merged.id in old and merged.total.count == 4
    links = await patterns.links(loop.db)
    assert merged.id in links["gene:0"] and merged.id in links["gene:1"]


@pytest.mark.parametrize("events_are_kept", [True, False])
@pytest.mark.parametrize("dismissed", [0, 1])
async def test_a_dismissal_survives_regrouping(loop, old, dismissed, events_are_kept):
    await patterns.resolve(loop.db, old[dismissed], Outcome.DISMISSED, "", loop.clock())
    if not events_are_kept:
        await loop.db.run("DELETE FROM events")
    for missed in MISSED:
        await see(loop, *missed)
    await loop.learn()
    assert await loop.pending() == []


@pytest.mark.parametrize(
    ("line", "programs"),
    [
        ("cd web && CI=1 npm run build 2>&1 | tail -5", ["npm run", "tail"]),
        ("env A=b time ./bin/ship sync; echo done", ["ship sync"]),
        ("npx tsc --noEmit", ["npx tsc"]),
        ("rg -n 'left|right' src", ["rg"]),
        ("python - <<EOF\nprint(1)\nEOF", ["python"]),
        ("for f in *; do $EDITOR $f; lint -q $f; done", ["lint"]),
    ],
)
def test_the_programs_by_which_stored_patterns_are_known(line, programs):
    assert calls.programs(line) == programs


@pytest.mark.parametrize("answer", ["dismiss", "reject", "approve"])
async def test_a_decision_holds_for_a_line_that_an_earlier_release_misread(
    loop, monkeypatch, answer
):
    silent = ("ship --note 'left|right'", "Exit code 3, no output")
    with monkeypatch.context() as patch:
        patch.setattr(calls, "programs", lambda command: ["right"])
        await see(loop, *silent)
        await steps.replay(loop.gateway)
    await home.set_catalogue_edition(loop.db, failure_class.edition())
    (old,) = await loop.patterns()
    if answer == "dismiss":
        await curation.dismiss(loop.gateway, old.id, operator())
    else:
        taught = await curation.teach(loop.gateway, old.id, "Log in before shipping", operator())
        await loop.desk.say(f"/{answer} {taught.id}")
        assert await loop.pending() == []
    await see(loop, *silent)
    await loop.learn()
    (heir,) = [pattern for pattern in await loop.patterns() if pattern.total.count]
    assert heir.id != old.id and heir.total.count == 4
    if answer == "dismiss":
        assert (await patterns.resolutions(loop.db))[heir.id].outcome is Outcome.DISMISSED
    else:
        assert heir.id in (await patterns.links(loop.db))[taught.key]
    assert await loop.pending() == []


@pytest.mark.parametrize(
    "noise", ["/home/a/.zshrc:4: command not found: compdef", "keychain: error: agent is gone"]
)
async def test_start_up_noise_does_not_make_one_pattern_of_ten_errors(loop, noise):
    for word in "abacus bell cart drum easel fan gong harp iron jug".split():  # noqa: SIM905
        await see(loop, f"{word} go", f"{noise}\nerror: the {word} is jammed", times=1)
    await loop.learn()
    assert len(await loop.patterns()) == 10
