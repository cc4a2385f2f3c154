"""What someone who tries it out in a terminal, with no phone, reads there."""

import re

import pytest

from tests.support.process import Product

CHAT_COMMAND = re.compile(r"(?<!\S)/[a-z]+(?:_\w+)?(?![\w/-])")


@pytest.fixture
def user(tmp_path):
    return Product(tmp_path, {"TMPDIR": str(tmp_path)})


def connect(user):
    (user.folder / "user/.claude").mkdir(exist_ok=True)
    user.run("connect", "claude-code", "--yes")


def propose_guard(user):
    return user.json("propose", "guard", "--command", "npm install *", "--say", "Use pnpm.")["id"]


def test_what_only_a_disconnected_host_had_is_not_called_live(user):
    connect(user)
    made = user.propose_gene("installing", "use pnpm"), propose_guard(user)
    for proposal in made:
        user.run("approve", proposal, "--yes")
    user.run("disconnect", "claude-code")
    assert user.run("installed").stdout.count("not in use") == 2
    assert [item["targets"] for item in user.json("installed")] == [[], []]
    assert user.json("status")["installed"] == 0
    for proposal in made:
        shown = user.run("show", proposal).stdout
        assert "Disconnected" in shown and "Installed." not in shown
    connect(user)
    assert "not in use" not in user.run("installed").stdout
    assert user.json("status")["installed"] >= 2
    assert "Disconnected" not in user.run("show", made[0]).stdout
