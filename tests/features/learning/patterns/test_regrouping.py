"""Patterns by cause, and what becomes of those that were formed before the cause was known."""

import pytest

from approval_bot.core.evidence.pattern import Outcome
from approval_bot.features.learning import steps
from approval_bot.features.learning.patterns import grouping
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
    "noise", ["/home/a/.zshrc:4: command not found: compdef", "keychain: error: agent is gone"]
)
async def test_start_up_noise_does_not_make_one_pattern_of_ten_errors(loop, noise):
    for word in "abacus bell cart drum easel fan gong harp iron jug".split():  # noqa: SIM905
        await see(loop, f"{word} go", f"{noise}\nerror: the {word} is jammed", times=1)
    await loop.learn()
    assert len(await loop.patterns()) == 10
