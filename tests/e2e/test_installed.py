"""Installed as a user would, away from the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support.process import CHECKOUT, Product

pytestmark = [pytest.mark.system, pytest.mark.timeout(900)]


def run(*line, cwd=None):
    return subprocess.run(line, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files that a commit of the work tree would hold."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT
    )
    for name in listed.split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run(*git, *command, cwd=folder)
    return folder


def wheel(repository, scratch):
    run(sys.executable, "-m", "build", "--outdir", scratch / "dist", repository)
    return next(scratch.glob("dist/*.whl"))


def git_url(repository, scratch):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_skill_goes_from_propose_through_a_tap_to_the_directory(
    api, repository, tmp_path, source
):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "--quiet", source(repository, tmp_path))
    with Product(tmp_path, api.env, [tmp_path / "venv/bin/approval-bot"]) as product:
        product.run("doctor")
        script = "#!/bin/sh\necho tidy\n"
        product.start().propose_skill("tidy-logs", files={"tidy.sh": script})
        review = api.phone.wait_for_file()
        assert b"<style" in review.document.data
        api.phone.tap(review.reply_to, "Approve")
        api.phone.wait_for_edit(review.reply_to, "Installed")
        assert run(product.skills / "tidy-logs/tidy.sh") == "tidy\n"
        assert product.stop() == 0
