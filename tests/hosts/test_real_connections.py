"""The installed command against each real host: connect, approve, prove, hand back, disconnect."""

import json

import pytest

from tests.hosts.test_real_guards import trust_our_hooks
from tests.support.bundles import skill_text
from tests.support.hosts import CodexInCodeMode
from tests.support.model import ScriptedModel, calls
from tests.support.process import Product, wait_until, write_skill
from tests.support.queues import hermes_stages

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(1800)]
PATIENCE = 300


def approved(product, name, fields="", body="Do it with care."):
    text = f"---\nname: {name}\ndescription: Use when asked to {name}.\n{fields}\n---\n{body}\n"
    proposal = product.propose_skill(name, files={"SKILL.md": text})
    product.run("approve", proposal, "--yes")
    return proposal


def verified(product, *arguments, expect=0):
    return product.run("verify", *arguments, expect=expect, timeout=PATIENCE).stdout


def failing(product):
    checks = json.loads(product.run("doctor", "--json", expect=None, timeout=PATIENCE).stdout)
    return {check["check"]: check["cause"] for check in checks if not check["ok"]}


def events(product):
    return "".join(file.read_text() for file in (product.home / "inbox" / "events").iterdir())


def test_codex(codex, api, tmp_path):
    with Product(tmp_path, codex.env | api.env) as product:
        product.run("connect", "codex", "--yes")
        good, dropped = approved(product, "tidy"), approved(product, "odd", "metadata: 3")
        gene = product.propose_gene("installing packages", "use pnpm")
        product.run("approve", gene, "--yes")
        said = verified(product, expect=1)
        assert "- tidy: (file: r0/tidy/SKILL.md)" in said and "Codex drops it: invalid YAML" in said
        states = [product.json("show", one)["loaded"] for one in (good, dropped, gene)]
        assert states == [True, False, True]
        assert not codex.model.requests
        assert set(failing(product)) == {"codex trust", "codex loading"}

        codex.turn("No, that's wrong. Use yarn here.", "--dangerously-bypass-hook-trust")
        assert "When installing packages: use pnpm" in codex.model.requests[-1].text
        assert "propose-skills-and-rules" in codex.model.requests[-1].text
        assert "Use yarn here" in events(product)

        assert "The agent did not read tidy" in verified(product, good, "--turn", expect=1)
        codex.model.queue(calls("exec_command", cmd=f"cat {codex.skills_dir}/tidy/SKILL.md"))
        assert "The agent read tidy" in verified(product, good, "--turn", "Please tidy.")

        before = codex.config.read_bytes()
        trust_our_hooks(codex)
        assert "codex trust" not in failing(product)
        product.run("disconnect", "codex")
        assert codex.config.read_bytes() == before
        assert not (codex.state / "hooks.json").exists()
        assert sorted(path.name for path in codex.skills_dir.iterdir()) == ["odd", "tidy"]
        codex.turn("Hello")
        assert "use pnpm" not in codex.model.requests[-1].text


def test_codex_in_code_mode_is_seen_to_read_a_skill_and_to_have_its_hooks_off(api, tmp_path):
    with (
        ScriptedModel() as model,
        CodexInCodeMode(tmp_path, model) as codex,
        Product(tmp_path, codex.env | api.env) as product,
    ):
        product.run("connect", "codex", "--yes")
        skill = approved(product, "tidy")
        read = json.dumps({"cmd": f"cat {codex.skills_dir}/tidy/SKILL.md"})
        model.queue(calls("exec", f"text(await tools.exec_command({read}))"))
        assert "The agent read tidy" in verified(product, skill, "--turn")
        switched = codex.config.read_text().replace("[features]\n", "[features]\nhooks = false\n")
        codex.config.write_text(switched)
        assert "All hooks are off" in failing(product)["codex hooks"]


def test_hermes(hermes, api, tmp_path):
    before = hermes.config.read_bytes()
    old = write_skill(hermes.skills_dir / "devops", "deploy", "Deploy on Fridays.")
    with Product(tmp_path, hermes.env | api.env) as product:
        product.run("connect", "hermes", "--yes", timeout=PATIENCE)
        soul = (hermes.state / "SOUL.md").read_text()
        assert "Hermes" in soul
        good, gated = approved(product, "tidy"), approved(product, "odd", "platforms: [windows]")
        product.run("approve", product.propose_gene("installing packages", "use pnpm"), "--yes")
        said = verified(product, expect=1)
        assert "- tidy: Use when asked to tidy." in said and "Gated: its `platforms`" in said
        assert [product.json("show", one)["loaded"] for one in (good, gated)] == [True, False]
        assert set(failing(product)) == {"hermes loading"}

        product.start()
        patch = {"old_string": "Fridays", "new_string": "Mondays"}
        hermes.model.queue(
            calls("terminal", command="ls /no/such/folder"),
            calls("skill_manage", action="create", name="use-pnpm", content=skill_text("use-pnpm")),
            calls("skill_manage", action="patch", name="deploy", **patch),
        )
        hermes.turn("Hello")
        # In a terminal Hermes asks about its memory on the spot. Its gateway stages it like this.
        hermes_stages(hermes.state, "memory", action="add", target="user", content="Prefers tea.")
        assert "When installing packages: use pnpm" in hermes.model.requests[0].system
        assert "/no/such/folder" in events(product)
        api.phone.tap(api.phone.wait_for("New skill", ": use-pnpm", timeout=PATIENCE), "Reject")
        api.phone.tap(api.phone.wait_for("Skill update", ": deploy", timeout=PATIENCE), "Approve")
        api.phone.tap(api.phone.wait_for("Prefers tea.", timeout=PATIENCE), "Approve")
        wait_until(lambda: not any(hermes.state.glob("pending/*/*")), "an empty queue", PATIENCE)
        assert "Deploy on Mondays." in (old / "SKILL.md").read_text()
        assert not (hermes.skills_dir / "use-pnpm").exists()
        assert (hermes.state / "memories" / "USER.md").read_text() == "Prefers tea."
        api.phone.wait_for("Proof: - deploy:", timeout=PATIENCE)
        assert product.json("drift") == []
        product.stop()

        hermes.model.queue(calls("skill_view", name="tidy"))
        assert "The agent read tidy" in verified(product, good, "--turn")
        product.run("disconnect", "hermes")
        assert hermes.config.read_bytes() == before
        assert (hermes.state / "SOUL.md").read_text() == soul


def test_openclaw(openclaw, api, tmp_path):
    def workshop(*arguments):
        return json.loads(openclaw.run("skills", "workshop", *arguments, "--agent=main", "--json"))

    def proposed(name):
        made = ("--name", name, "--description", f"Use for {name}", "--proposal-dir", draft)
        return workshop("propose-create", *made)["record"]["id"]

    draft = tmp_path / "draft"
    (draft / "references").mkdir(parents=True)
    (draft / "PROPOSAL.md").write_text("# Python\n\nUse python3.\n")
    (draft / "references" / "why.md").write_text("There is no python.\n")
    before = openclaw.config.read_bytes()
    with Product(tmp_path, openclaw.env | api.env) as product:
        product.run("connect", "openclaw", "--yes", timeout=PATIENCE)
        chosen = json.loads(openclaw.run("config", "get", "skills.workshop", "--json"))
        assert (chosen["approvalPolicy"], chosen["autonomous"]["mode"]) == ("pending", "propose")
        good, dropped = approved(product, "tidy"), approved(product, "huge", body="Go.\n" * 70_000)
        product.start()
        api.phone.wait_for("Approved in the terminal", "tidy")
        wait_until(lambda: product.json("show", good)["loaded"], "a proof", PATIENCE, every=2)
        assert product.json("show", dropped)["loaded"] is False
        assert "Installed, not loaded: huge" in product.run("digest").stdout
        assert not openclaw.model.requests

        ours, theirs = proposed("py-three"), proposed("py-four")
        api.phone.wait_for("New skill", ": py-four", timeout=PATIENCE)
        workshop("apply", theirs)
        api.phone.tap(api.phone.wait_for("New skill", ": py-three"), "Approve")
        api.phone.wait_for("Proof: py-three: Use for py-three", timeout=PATIENCE)
        api.phone.wait_for("Withdrawn", "py-four", timeout=PATIENCE)
        api.phone.wait_for("without your approval", "py-four was added", timeout=PATIENCE)
        product.stop()
        statuses = {one["id"]: one["status"] for one in workshop("list")["proposals"]}
        assert statuses == {ours: "rejected", theirs: "applied"}
        by_openclaw = openclaw.state / "agents/main/agent/workshop-skills/py-four"
        for file in ("SKILL.md", "references/why.md"):
            expected = (by_openclaw / file).read_text().replace("py-four", "py-three")
            assert (openclaw.skills_dir / "py-three" / file).read_text() == expected

        openclaw.model.queue(calls("read", path=f"{openclaw.skills_dir}/tidy/SKILL.md"))
        assert "The agent read tidy" in verified(product, good, "--turn")
        product.run("disconnect", "openclaw")
        assert openclaw.config.read_bytes() == before
