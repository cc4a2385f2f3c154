import os
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.process import Product
from tests.support.sink import Sink


@pytest.fixture
def sink():
    with Sink() as sink:
        yield sink


@pytest.fixture
def mount():
    """Mounts a small tmpfs on a new folder."""

    def make(folder, size="4m"):
        folder.mkdir(parents=True)
        command = ["mount", "-t", "tmpfs", "-o", f"size={size},mode=700", "tmpfs", folder]
        if os.geteuid() or subprocess.run(command).returncode:
            pytest.skip("This account may not mount a tmpfs.")
        mounted.callback(subprocess.run, ["umount", folder], check=True)
        return folder

    with ExitStack() as mounted:
        yield make


@pytest.fixture
def product(api, tmp_path, mount):
    """It asks for `mount` so that the bot has stopped before anything is unmounted."""
    with Product(tmp_path, api.env | {"APPROVAL_BOT_MESSAGES_PER_MINUTE": "6000"}) as product:
        yield product


@pytest.fixture
def elsewhere(tmp_path):
    """A folder on another file system than `tmp_path`."""
    places = filter(os.path.isdir, ("/dev/shm", "/tmp"))
    others = [place for place in places if os.stat(place).st_dev != tmp_path.stat().st_dev]
    if not others:
        pytest.skip("No second file system is at hand.")
    with tempfile.TemporaryDirectory(dir=others[0]) as folder:
        yield Path(folder)
