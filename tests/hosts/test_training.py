import pytest

from tests.support.hosts import OpenClaw
from tests.support.model import ScriptedModel
from tests.support.process import Product
from tests.support.training import Faculty

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(900)]


def test_a_training_run_passes_through_the_real_openclaw(tmp_path):
    with (
        ScriptedModel(script=Faculty({"1.2": [4, 9]})) as teacher,
        ScriptedModel(script=lambda request: "My best answer.") as pupil,
        OpenClaw(tmp_path, pupil) as host,
    ):
        product = Product(tmp_path, host.env | teacher.env)
        product.run("train", "--check", "agent", timeout=400)  # With no gateway.
        pupil.requests.clear()
        with host.gateway():
            curriculum = product.json("train", "A rigorous programmer")["id"]
            assert not pupil.requests
            product.run("approve", curriculum, "--yes")
            done = product.run("train", "--resume", curriculum, timeout=800)
            assert "3 of 3 stages passed" in done.stdout

            conversation = pupil.requests[-1].text
            assert "Do Exercise 1.2. Test it." in conversation
            assert "Well done on Level 3." in conversation
            assert "test of the connection" not in conversation
            judged = [request for request in teacher.requests if request.schema == "evaluation"]
            assert ["My best answer." in request.user for request in judged] == [True] * 7

            [note] = product.json("pending")
            assert not (host.workspace / "MEMORY.md").exists()
            product.run("approve", note["id"], "--yes")
            assert "Stage 3, Level 3: passed" in (host.workspace / "MEMORY.md").read_text()
