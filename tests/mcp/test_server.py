"""`mcp` on standard input and output, with the SDK's own client."""

import json
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest

from tests.support.bundles import skill_text
from tests.support.process import COMMAND, Product, write_skill


@pytest.fixture
def product(tmp_path):
    with Product(tmp_path) as made:
        yield made


@asynccontextmanager
async def connected(product):
    from mcp import Client, StdioServerParameters  # Slow, so not for every worker that collects.

    program, *arguments = (*COMMAND, "mcp", "--agent", "scout")
    server = StdioServerParameters(command=program, args=arguments, env=product.env)
    async with Client(server) as client:
        yield client


async def answer(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


async def test_an_agent_proposes_logs_and_reads_outcomes_and_has_no_other_tool(product, tmp_path):
    async with connected(product) as client:
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert names == {"propose_skill", "propose_rule", "get_outcome", "log_feedback"}

        files = {"notes/a.txt": "é\r\n"}
        typed = await answer(client, "propose_skill", content=skill_text("tidy"), files=files)
        folder = await answer(client, "propose_skill", path=str(write_skill(tmp_path, "sweep")))
        rule = await answer(client, "propose_rule", when="installing", do="use pnpm")
        guard = await answer(
            client, "propose_rule", when="installing", do="Use pnpm.", stop_command="npm i *"
        )
        receipts = (typed, folder, rule, guard)
        assert [one["kind"] for one in receipts] == ["skill", "skill", "gene", "guard"]
        assert {(one["status"], one["agent"]) for one in receipts} == {("pending", "scout")}

        product.run("approve", typed["id"], "--yes")
        assert (await answer(client, "get_outcome", id=typed["id"]))["status"] == "installed"
        assert (product.skills / "tidy/notes/a.txt").read_bytes() == "é\r\n".encode()

        await answer(client, "log_feedback", signal="No, use pnpm", hint="Use pnpm.")
        [journal] = product.home.glob("inbox/events/*.jsonl")
        event = json.loads(journal.read_text())
        assert (event["agent"], event["signal"]) == ("scout", "No, use pnpm")


async def test_bad_input_is_answered_with_its_cause_and_proposes_nothing(product, tmp_path):
    outside = {"content": skill_text("tidy"), "files": {"../a": "b"}}
    async with connected(product) as client:
        for tool, arguments, cause in [
            ("propose_skill", {}, "Give just one"),
            ("propose_skill", {"path": str(tmp_path / "missing")}, "missing"),
            ("propose_skill", outside, "leaves the skill's folder"),
            ("get_outcome", {"id": "nothing"}, "No proposal has the id"),
            ("log_feedback", {"signal": " "}, "is empty"),
        ]:
            result = await client.call_tool(tool, arguments)
            assert result.is_error and cause in result.content[0].text
    assert product.json("pending") == []


def test_no_other_command_imports_the_sdk():
    code = "from approval_bot.cli.main import *; build_parser(); print('mcp' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
