"""Each way in which a real host fails to load something is named."""

import json
from datetime import UTC, datetime

import pytest

from approval_bot import hosts
from approval_bot.core.visit import Wanted
from tests.support.process import write_skill

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(1800)]
RULE = '- 2026-03-02 When <a> & "b" meet: say so.'


def skill(parent, name, fields="", body="Do it."):
    text = f"---\nname: {name}\ndescription: Use for {name}.\n{fields}\n---\n{body}\n"
    folder = write_skill(parent, name, files={"SKILL.md": text})
    return Wanted(name, datetime.now(UTC), name, folder)


def rule(line=RULE):
    return Wanted("gene", datetime.now(UTC), rule=line)


def prober(real):
    host = hosts.named(real.name).driver
    site = host.discover(real.env)[0]

    def probe(*wanted):
        asked = len(real.model.requests)
        proofs = host.probe(site, wanted, real.home)
        assert len(real.model.requests) == asked, "A proof must not reach the user's model."
        return [f"{proof.loaded}: {proof.note}" for proof in proofs]

    return site, probe


def test_openclaw_names_each_cause_and_leaves_the_workspace_as_it_was(openclaw):
    settings = json.loads(openclaw.config.read_text())
    settings["skills"] = {
        "limits": {"maxSkillsInPrompt": 4},
        "entries": {"a-off": {"enabled": False}},
    }
    openclaw.config.write_text(json.dumps(settings))
    site, probe = prober(openclaw)
    filler = "".join(f"- Standing order {number}.\n" for number in range(1000))
    site.boot_file.write_text(f"{RULE}\n{filler}- A rule in the middle.\n{filler}")
    wanted = [
        skill(site.skills_dir, "a-good"),
        skill(site.own_skills[0], "a-good"),
        skill(site.skills_dir, "a-huge", body="x" * 260_000),
        skill(site.skills_dir, "a-off"),
        skill(site.skills_dir, "z-last"),
    ]
    before = sorted(openclaw.workspace.rglob("*"))
    good, twin, huge, off, last, top, middle = probe(
        *wanted, rule(), rule("- A rule in the middle.")
    )
    assert good.startswith("True: a-good")
    assert twin.startswith(f"False: Shadowed by {wanted[0].file}")
    assert huge.startswith("False: OpenClaw drops it") and "256000 bytes" in huge
    assert off == "False: Gated: it is switched off in openclaw.json."
    assert last.startswith("False: Over the prompt's cap (Skills truncated: included 4 of")
    assert top == f"True: {RULE}"
    assert middle.startswith("False: Over the prompt's cap")
    assert sorted(openclaw.workspace.rglob("*")) == before


def test_hermes_names_each_cause(hermes):
    site, probe = prober(hermes)
    (site.state / "config.yaml").write_text(hermes.config.read_text() + "skills: {disabled: [old]}")
    site.boot_file.write_text(f"{RULE}\nA family: 👨\u200d👩\u200d👧\n")
    skill(site.skills_dir / "devops", "twin")
    good, old, tools, twin, gene = probe(
        skill(site.skills_dir, "good"),
        skill(site.skills_dir, "old"),
        skill(site.skills_dir, "tools", "metadata: {hermes: {requires_tools: [absent]}}"),
        skill(site.skills_dir, "twin"),
        rule(),
    )
    assert good == "True: - good: Use for good."
    assert old.startswith("False: Gated: it is in skills.disabled")
    assert tools == "False: Gated: its conditions on tools are not met."
    assert twin.startswith(f"False: Shadowed by {site.skills_dir}/devops/twin")
    assert gene.startswith("False: Hermes drops all of") and "U+200D" in gene


def test_a_hermes_gateway_that_listed_its_skills_before_the_install_needs_a_restart(hermes):
    site, probe = prober(hermes)
    with hermes.gateway():
        hermes.turn("Hello", "--source", "telegram")
        new = skill(site.skills_dir, "new")
        assert probe(new)[0].startswith("False: Restart needed")
    assert probe(new)[0].startswith("True")


def test_codex_names_each_cause(codex):
    site, probe = prober(codex)
    off, manual = skill(site.skills_dir, "off-duty"), skill(site.skills_dir, "manual")
    with codex.config.open("a") as config:
        config.write(f'[[skills.config]]\npath = "{off.file}"\nenabled = false\n')
    (manual.folder / "agents").mkdir()
    (manual.folder / "agents/openai.yaml").write_text("policy:\n  allow_implicit_invocation: false")
    site.boot_file.write_text(RULE)
    assert probe(rule()) == [f"True: {RULE}"]
    (site.state / "AGENTS.override.md").write_text("Other rules.")
    causes = probe(off, manual, rule())
    assert causes[0] == "False: Gated: it is switched off in Codex's config.toml."
    assert causes[1] == "False: Gated: agents/openai.yaml lets only a person call it."
    assert causes[2].startswith("False: Shadowed by")
