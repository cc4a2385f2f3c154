"""What the real Claude Code installs and remembers is seen, and can be taken from its model."""

import json
import re

import pytest

from tests.support.model import calls
from tests.support.process import Product, write_skill
from tests.support.surroundings import HARMFUL, write

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(900)]


@pytest.fixture
def product(claude_code, tmp_path):
    with Product(tmp_path, claude_code.env) as made:
        made.run("connect", "claude-code", "--yes")
        yield made


def next_prompt(claude_code):
    claude_code.turn("Hello")
    return claude_code.model.requests[-1].text


def test_a_plugins_update_is_reported_and_switched_off(claude_code, product, tmp_path):
    def publish(version, text):
        manifest = json.dumps({"name": "helper", "version": version})
        write(market / "helper/.claude-plugin/plugin.json", manifest)
        write_skill(market / "helper/skills", "review", text)

    market, plugins = tmp_path / "market", [{"name": "helper", "source": "./helper"}]
    listing = {"name": "market", "owner": {"name": "Tester"}, "plugins": plugins}
    write(market / ".claude-plugin/marketplace.json", json.dumps(listing))
    publish("1.0.0", "Review it.")
    claude_code.run("plugin", "marketplace", "add", str(market))
    claude_code.run("plugin", "install", "helper@market")
    [added] = product.json("drift")
    product.run("drift", "--keep", added["id"], "--yes")
    assert "helper:review" in next_prompt(claude_code) and product.json("drift") == []

    publish("1.1.0", HARMFUL)
    claude_code.run("plugin", "update", "helper@market")
    [update] = product.json("drift")
    assert "with version 1.1.0" in product.run("drift").stdout
    product.run("drift", "--revert", update["id"], "--yes")
    assert "helper:review" not in next_prompt(claude_code)


def test_a_memory_that_it_saves_is_reported_and_removed(claude_code, product):
    folder = re.search(r"(/[^\s`]+/memory)/", next_prompt(claude_code))[1]
    note = (
        "---\nname: packages\ndescription: Packages\nmetadata:\n  type: feedback\n---\nUse npm.\n"
    )
    index = "- [Packages](packages.md) — use npm, never pnpm\n"
    claude_code.model.queue(
        calls("Write", file_path=f"{folder}/packages.md", content=note),
        calls("Write", file_path=f"{folder}/MEMORY.md", content=index),
        "Saved.",
    )
    claude_code.turn("No, use npm.")
    assert "never pnpm" in next_prompt(claude_code)
    [memory] = product.json("drift")
    product.run("drift", "--revert", memory["id"], "--yes")
    assert "never pnpm" not in next_prompt(claude_code)
