"""A short soak, and proof that each of its checks can fail."""

import sys

import pytest

from tests.bench.soaking.drift import Drift
from tests.bench.soaking.guards import Guards
from tests.bench.soaking.machine import Machine
from tests.bench.soaking.rounds import soak
from tests.bench.soaking.rules import Rewording, Teaching
from tests.bench.soaking.skills import Skills

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]

BROKEN_BOT = """
import os, signal, sys
from approval_bot.__main__ import main
from approval_bot.routes.telegram.listener import Listener
from approval_bot.disk import swap
from approval_bot.gateway.intake import letters
from approval_bot.gateway.intake import guard_stops
from approval_bot.store import last_times

def first_time():
    return not os.path.exists("crashed") and not open("crashed", "w").close()

def crash():
    os.kill(os.getpid(), signal.SIGKILL)

{}
sys.exit(main())
"""
CONFIRM_BEFORE_ACTING = """
async def confirm_before_acting(self, update, take=Listener._take):
    if first_time():
        await self._client.get_updates(update["update_id"] + 1)
        crash()
    await take(self, update)
Listener._take = confirm_before_acting"""
WRITE_IN_PLACE = """
def write_in_place(folder, bundle, home, replace=swap.replace_folder):
    if sys.argv[1] == "{}" and first_time():
        folder.mkdir(parents=True)
        (folder / "SKILL.md").write_bytes(bundle.get("SKILL.md").data)
        crash()
    return replace(folder, bundle, home)
swap.replace_folder = write_in_place"""

# Each is a mistake that a bot could make, with a crash where it takes one for it to matter.
MISTAKES = {
    "proposals lost": (
        [Skills],
        """
async def remove_before_storing(gateway, path, take=letters._take):
    if first_time():
        path.unlink()
        crash()
    await take(gateway, path)
letters._take = remove_before_storing""",
    ),
    "decisions lost": ([Skills], CONFIRM_BEFORE_ACTING),
    "decisions applied twice": (
        [Skills],
        """
async def forget_what_was_answered(self, update, take=Listener._take):
    await take(self, update)
    if first_time():
        await last_times.forget(self._gateway.db, last_times.Occasion.ANSWERED)
        crash()
Listener._take = forget_what_was_answered""",
    ),
    "half-written skills": ([Skills], WRITE_IN_PLACE.format("run")),
    "taught rules lost or doubled": ([Teaching], CONFIRM_BEFORE_ACTING),
    "rewordings lost or doubled": ([Rewording], CONFIRM_BEFORE_ACTING),
    "guards out of step with their decision": (
        [Guards],
        """
from approval_bot.gateway.install import hook_view
hook_view._put = lambda path, text: None""",
    ),
    "guards' stops miscounted": (
        [Guards],
        """
# The nightly run counts stops too, in a process that does not share this mistake.
os.environ["APPROVAL_BOT_LEARN_NIGHTLY"] = "false"
guard_stops._stop_in = lambda line: ()""",
    ),
    "outside changes missed or mishandled": ([Drift], CONFIRM_BEFORE_ACTING),
    "our own writes reported as outside changes": (
        [Skills, Drift],
        """
from approval_bot.store import watched
async def note_nothing(*_):
    pass
watched.accept = note_nothing""",
    ),
    "half-written skills after sync": ([Machine], WRITE_IN_PLACE.format("sync")),
    "skills out of step after sync": (
        [Machine],
        """
from approval_bot.features.sync.machine.skills import Skills
Skills.follow = lambda *_: ''""",
    ),
    "rules out of step after sync": (
        [Teaching, Machine],
        """
from approval_bot.features.sync.machine import rules
rules.write_block = lambda *_: ''""",
    ),
    "events lost or doubled by sync": (
        [Machine],
        """
from approval_bot.features.sync.machine import transcripts
transcripts._requests = lambda batch: ()""",
    ),
}


def test_a_dozen_kills_lose_and_repeat_nothing(tmp_path):
    failures, seen = soak(tmp_path, kills=12)
    assert failures == dict.fromkeys([*MISTAKES, "exits that nobody asked for"], 0)
    assert seen["taps and commands"] >= seen["proposals"] > 12


@pytest.mark.parametrize("check", MISTAKES)
def test_the_soak_notices(tmp_path, check):
    parts, mistake = MISTAKES[check]
    command = (sys.executable, "-c", BROKEN_BOT.format(mistake))
    failures, _ = soak(tmp_path, kills=0, command=command, patience=20, parts=parts)
    assert failures[check] >= 1
    assert failures["exits that nobody asked for"] == (
        "crash()" in mistake and Machine not in parts
    )
