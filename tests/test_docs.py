import re
from pathlib import Path

import pytest

from approval_bot.cli.main import build_parser
from approval_bot.config import PREFIX, Group

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_command_is_in_the_manual():
    commands = re.findall(r"^  (\w+) ", build_parser().description, re.MULTILINE)
    assert len(commands) > 20
    assert [name for name in commands if not re.search(rf"(`|approval-bot ){name}\b", MANUAL)] == []


def test_every_setting_is_in_the_example_file():
    for source in ROOT.glob("approval_bot/**/*.py"):
        if "(Group)" in source.read_text():
            __import__(".".join(source.relative_to(ROOT).with_suffix("").parts))
    names = {
        str(field.validation_alias or PREFIX + name).upper()
        for group in Group.__subclasses__()
        if group.__module__.startswith("approval_bot.")
        for name, field in group.model_fields.items()
    }
    example = set(re.findall(r"^#?(\w+)=", (ROOT / ".env.example").read_text(), re.MULTILINE))
    assert len(names) > 20
    assert names - example == set()
