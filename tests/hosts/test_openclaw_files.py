from approval_bot.hosts.openclaw.driver import DRIVER
from tests.support.process import write_skill
from tests.support.queues import workshop_stages


def discover(home, settings="{}", **env):
    (home / ".openclaw").mkdir(exist_ok=True)
    (home / ".openclaw" / "openclaw.json").write_text(settings)
    return DRIVER.discover({"HOME": str(home), "PATH": str(home), **env})


def test_a_draft_loses_the_fields_that_only_the_workshop_needs(tmp_path):
    [site] = discover(tmp_path)
    workshop_stages(site.state, "a", goal="Stop the failures.")
    [waiting] = DRIVER.waiting(site)
    expected = '---\nname: "a"\ndescription: "For a"\n---\n\nUse python3.\n'
    assert (waiting.bundle.get("SKILL.md").text, waiting.reason) == (expected, "Stop the failures.")


def test_a_draft_that_differs_from_its_record_is_not_imported(tmp_path):
    [site] = discover(tmp_path)
    workshop_stages(site.state, "a").write_text("Something else.")
    assert "no longer matches" in DRIVER.waiting(site)[0].problem


def test_an_update_to_a_skill_that_has_changed_since_is_not_imported(tmp_path):
    [site] = discover(tmp_path)
    folder = write_skill(site.own_skills[0], "a")
    target = {"skillKey": "a", "skillDir": str(folder), "currentContentHash": "0" * 64}
    workshop_stages(site.state, "a", kind="update", target=target)
    assert "changed after" in DRIVER.waiting(site)[0].problem


def test_without_the_program_the_agents_come_from_json5_and_its_includes(tmp_path):
    (tmp_path / "agents.json5").write_text("{entries: {ops: {}, main: {default: true}}} // Two")
    sites = discover(tmp_path, "{agents: {$include: '../agents.json5'}}")
    found = [(site.agent, site.boot_file.parent.name) for site in sites]
    assert found == [("main", "workspace"), ("ops", "workspace-ops")]


def test_learning_that_is_switched_off_stays_off(tmp_path):
    [site] = discover(tmp_path, "{skills: {workshop: {autonomous: {mode: 'off'}}}}")
    assert [setting.keys[-1] for setting in DRIVER.proposing(site)] == ["approvalPolicy"]


def test_a_host_sees_none_of_our_settings(tmp_path):
    [site] = discover(tmp_path, APPROVAL_BOT_TELEGRAM_TOKEN="x", LLM_API_KEY="y", OTHER="z")
    assert set(site.env) == {"HOME", "PATH"}
