"""The user's service files, as written for awkward paths. The managers are stand-ins."""

import os
import plistlib
import shutil
import subprocess

import pytest

from approval_bot.core.errors import Refused
from approval_bot.disk.user_service import managers
from tests.support.process import CHECKOUT
from tests.support.services import StandIn

ANALYZE = shutil.which("systemd-analyze")


@pytest.fixture(autouse=True)
def account(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)


@pytest.fixture
def program(tmp_path):
    path = tmp_path / "100% my & own" / "approval-bot"
    path.parent.mkdir()
    path.write_text('#!/bin/sh\necho "$APPROVAL_BOT_HOME" "$@"\n')
    path.chmod(0o755)
    return path


def test_the_files_in_deploy_are_the_ones_that_ship():
    for name in ("systemd-user/approval-bot.service", "launchd/approval-bot.plist"):
        link = CHECKOUT / "deploy" / name
        assert link.samefile(CHECKOUT / "approval_bot/disk/user_service" / link.name)


@pytest.mark.skipif(not ANALYZE, reason="needs systemd")
def test_systemd_accepts_the_unit_and_finds_its_program(tmp_path, program):
    unit = tmp_path / "approval-bot.service"

    def verify():
        done = subprocess.run([ANALYZE, "verify", unit], capture_output=True, text=True)
        return done.returncode, unit.name in done.stderr

    unit.write_bytes(managers.Systemd().text([str(program), "run"], program.parent))
    assert verify() == (0, False)
    program.unlink()
    assert verify() == (1, True)


def test_launchd_is_given_a_job_that_runs_this_program_in_this_home(tmp_path, program):
    launchctl = StandIn(tmp_path / "bin", "launchctl")
    manager = managers.of_this_account()
    manager.install([str(program), "run"], program.parent)
    job = plistlib.loads(manager.file.read_bytes())
    env = {"HOME": str(tmp_path), **job["EnvironmentVariables"]}
    subprocess.run(job["ProgramArguments"], env=env, check=True)
    assert (tmp_path / "Library/Logs/approval-bot.log").read_text() == f"{program.parent} run\n"
    assert launchctl.calls[-1] == f"bootstrap gui/{os.getuid()} {manager.file}"
    manager.remove()
    assert launchctl.calls[-1].startswith("bootout") and not manager.file.exists()


@pytest.mark.parametrize("manager", managers.ALL, ids=lambda manager: manager.title)
def test_a_service_belongs_to_the_home_that_it_names(tmp_path, program, manager):
    StandIn(tmp_path / "bin", manager.program)
    manager.install([str(program), "run"], program.parent)
    assert manager.serves(program.parent) and not manager.serves(tmp_path)


def test_a_manager_that_does_not_answer_is_not_offered(tmp_path):
    assert managers.of_this_account() is None
    StandIn(tmp_path / "bin", failing="--user")
    assert managers.of_this_account() is None


def test_a_service_that_cannot_be_stopped_keeps_its_file(tmp_path, program):
    StandIn(tmp_path / "bin", failing="disable")
    manager = managers.of_this_account()
    manager.install([str(program), "run"], tmp_path)
    with pytest.raises(Refused, match="Job failed"):
        manager.remove()
    assert manager.file.exists()
