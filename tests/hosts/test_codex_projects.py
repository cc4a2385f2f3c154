import pytest

from approval_bot.core.target import Target
from approval_bot.hosts.codex.surroundings import SURROUNDINGS


@pytest.mark.parametrize(
    ("settings", "projects"),
    [
        ('[projects."/srv/shop"]\ntrust_level = "trusted"\n', ["/srv/shop"]),
        ('[projects]\n"/srv/shop" = { trust_level = "trusted" }\n', ["/srv/shop"]),
        ('projects = { "/srv/caf\\u00e9" = { trust_level = "trusted" } }\n', ["/srv/café"]),
        ("projects = 3\n", []),
        ("[projects\n", []),
    ],
)
def test_codexs_projects_are_found_however_its_settings_spell_them(tmp_path, settings, projects):
    (tmp_path / "config.toml").write_text(settings)
    target = Target("codex", tmp_path / "skills", tmp_path / "AGENTS.md")
    assert SURROUNDINGS.projects(target) == projects
