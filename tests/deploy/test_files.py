"""The files in deploy/, checked with the tools that read them where those can run."""

import json
import os
import plistlib
import re
import shutil
import subprocess

import pytest
import yaml

from approval_bot.api.settings import Listening
from approval_bot.cli.main import build_parser
from approval_bot.config import PREFIX, Settings
from tests.support.accounts import install
from tests.support.process import CHECKOUT

DEPLOY = CHECKOUT / "deploy"
UNITS = sorted(DEPLOY.glob("systemd*/*.service"))
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def test_every_setting_that_they_name_exists():
    known = {
        PREFIX + name.upper() for group in (Settings, Listening) for name in group.model_fields
    }
    texts = " ".join(path.read_text() for path in DEPLOY.rglob("*") if path.is_file())
    assert set(re.findall(rf"{PREFIX}\w+", texts)) <= known


def test_launchd_starts_the_bot_from_a_home_with_a_space_in_it(tmp_path):
    job = plistlib.loads((DEPLOY / "launchd/approval-bot.plist").read_bytes())
    home = tmp_path / "my home"
    for folder in (".local/bin", "Library/Logs"):
        (home / folder).mkdir(parents=True)
    (home / ".local/bin/approval-bot").write_text('#!/bin/sh\necho "$@" >&2\n')
    (home / ".local/bin/approval-bot").chmod(0o755)
    subprocess.run(job["ProgramArguments"], env={"HOME": str(home)}, check=True)
    assert (home / "Library/Logs/approval-bot.log").read_text() == "run\n"
    assert job["KeepAlive"] is True


def test_the_container_copies_real_files_runs_real_commands_and_publishes_on_loopback():
    dockerfile = (DEPLOY / "docker/Dockerfile").read_text()
    sources = [s for line in re.findall(r"^COPY (.*) \S+$", dockerfile, re.M) for s in line.split()]
    allowed = (DEPLOY / "docker/Dockerfile.dockerignore").read_text().split()
    assert sources and all((CHECKOUT / s).exists() and f"!{s}" in allowed for s in sources)
    service = yaml.safe_load((DEPLOY / "docker/compose.yaml").read_text())["services"]["bot"]
    commands = [*map(json.loads, re.findall(r"CMD (\[.*\])", dockerfile))]
    commands.append(service["healthcheck"]["test"])
    parsed = [build_parser().parse_args(words[-1:]).command for words in commands]
    assert parsed == ["health", "run", "health"]
    assert all(port.startswith("127.0.0.1:") for port in service["ports"])


@pytest.mark.system
@needs_systemd
@pytest.mark.parametrize("unit", UNITS, ids=lambda unit: f"{unit.parent.name}/{unit.name}")
def test_systemd_has_no_complaint_about_a_unit(unit, tmp_path):
    # It also checks that the program is installed, which here it is not.
    text = re.sub(r"(?m)^ExecStart=\S+", "ExecStart=/bin/true", unit.read_text())
    copy = tmp_path / unit.name.replace("@", "@agent")
    copy.write_text(text)
    checked = analyze("verify", copy)
    assert checked.returncode == 0 and copy.name not in checked.stderr, checked.stderr


@pytest.mark.system
@needs_systemd
def test_systemd_rates_the_bots_exposure_at_two_in_ten_or_less():
    unit = DEPLOY / "systemd/approval-bot.service"
    rated = analyze("security", "--offline=true", "--threshold=20", unit)
    assert rated.returncode == 0, rated.stdout + rated.stderr


@pytest.mark.system
@needs_systemd
@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_installing_makes_the_accounts_and_installing_again_keeps_the_settings(tmp_path):
    install(tmp_path)
    assert re.search(
        r"(?m)^approval-agents:x:\d+:approval-bot$", (tmp_path / "etc/group").read_text()
    )
    settings = tmp_path / "var/lib/approval-bot/.env"
    assert len(settings.read_text().splitlines()) == 2
    kept = [settings, tmp_path / "etc/approval-bot/telegram-token"]
    for path in kept:
        path.write_text("mine")
    install(tmp_path)
    assert [path.read_text() for path in kept] == ["mine", "mine"]
