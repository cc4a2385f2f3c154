"""A short soak, and proof that each of its checks can fail."""

import sys

import pytest

from tests.bench.soak import soak

pytestmark = [pytest.mark.system, pytest.mark.timeout(600)]

BROKEN_BOT = """
import os, signal, sys
from approval_bot.__main__ import main
from approval_bot.routes.telegram.listener import Listener
from approval_bot.disk import swap
from approval_bot.gateway.intake import letters
from approval_bot.store import last_times

def first_time():
    return not os.path.exists("crashed") and not open("crashed", "w").close()

def crash():
    os.kill(os.getpid(), signal.SIGKILL)

{}
sys.exit(main())
"""
# Each is a mistake that a bot could make, with a crash at the moment when it matters.
MISTAKES = {
    "proposals lost": """
async def remove_before_storing(gateway, path, take=letters._take):
    if first_time():
        path.unlink()
        crash()
    await take(gateway, path)
letters._take = remove_before_storing""",
    "decisions lost": """
async def confirm_before_deciding(self, update, take=Listener._take):
    if first_time():
        await self._client.get_updates(update["update_id"] + 1)
        crash()
    await take(self, update)
Listener._take = confirm_before_deciding""",
    "decisions applied twice": """
async def forget_what_was_answered(self, update, take=Listener._take):
    await take(self, update)
    if first_time():
        await last_times.forget(self._gateway.db, last_times.Occasion.ANSWERED)
        crash()
Listener._take = forget_what_was_answered""",
    "half-written skills": """
def write_in_place(folder, bundle, home, replace=swap.replace_folder):
    if first_time():
        folder.mkdir(parents=True)
        (folder / "SKILL.md").write_bytes(bundle.get("SKILL.md").data)
        crash()
    replace(folder, bundle, home)
swap.replace_folder = write_in_place""",
}


def test_a_dozen_kills_lose_and_repeat_nothing(tmp_path):
    failures, seen = soak(tmp_path, kills=12)
    assert not any(failures.values()), failures
    assert seen["taps and commands"] >= seen["proposals"] > 12


@pytest.mark.parametrize("check", MISTAKES)
def test_the_soak_notices(tmp_path, check):
    command = (sys.executable, "-c", BROKEN_BOT.format(MISTAKES[check]))
    failures, _ = soak(tmp_path, kills=0, command=command, patience=20)
    assert failures[check] == failures["exits that nobody asked for"] == 1
