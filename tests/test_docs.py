"""The references say all that the code offers and nothing more, and every link leads somewhere."""

import argparse
import re
from importlib import import_module
from pathlib import Path

import pytest

from approval_bot.capture import commands as in_turn
from approval_bot.cli.main import IN_TURN, build_parser
from approval_bot.config import PREFIX, Group

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAG = r"--[a-z][a-z-]*"
EVERYWHERE = {"--help", "--env-file"}


def rows(page):
    """The cells of each table row that starts with code."""
    lines = (ROOT / "docs" / page).read_text().splitlines()
    return [line[2:-2].split(" | ") for line in lines if line.startswith("| `")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / path if path else page
        assert linked.exists(), path
        assert not anchor or anchor in anchors(linked), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\(docs/([\w.]+)", PAGES[0].read_text())
    assert {page.name for page in PAGES[1:]} - set(linked) == set()


def parsers(parent, prefix=""):
    """Each command that can be run, by its words, as in `targets add`."""
    for action in parent._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, parser in action.choices.items():
                groups = [a for a in parser._actions if isinstance(a, argparse._SubParsersAction)]
                if not any(group.required for group in groups):
                    yield prefix + name, parser
                yield from parsers(parser, f"{prefix}{name} ")


def terminal_rows():
    found = [row for row in rows("commands.md") if not row[0].startswith("`/")]
    named = {re.match(r"`([a-z]+(?: [a-z]+)?)", row[0])[1]: row for row in found}
    assert len(named) == len(found), "A command has two rows."
    return named


def test_the_reference_has_exactly_the_terminals_commands_and_their_flags():
    offered = {name: {*in_turn._VALUED[name], *in_turn._SWITCHES[name]} for name in IN_TURN} | {
        name: {flag for a in parser._actions for flag in a.option_strings if flag[:2] == "--"}
        for name, parser in parsers(build_parser())
    }
    listed = {name: set(re.findall(FLAG, usage)) for name, (usage, _) in terminal_rows().items()}
    assert listed == {name: flags - EVERYWHERE for name, flags in offered.items()}


def test_the_reference_says_which_flags_are_needed_and_gives_their_defaults():
    listed = terminal_rows()
    for name, parser in parsers(build_parser()):
        usage, meaning = listed[name]
        flags = {a.option_strings[0]: a for a in parser._actions if a.option_strings}
        needed = {flag for flag, action in flags.items() if action.required}
        defaults = {flag: str(a.default) for flag, a in flags.items() if a.default}
        assert set(re.findall(rf" ({FLAG})", usage)) == needed, name
        said = dict(re.findall(rf"`({FLAG})` defaults to (\w+)", meaning))
        assert said == {flag: v for flag, v in defaults.items() if v != argparse.SUPPRESS}, name


async def test_the_reference_has_exactly_the_chats_commands(desk):
    listed = [name for usage, _ in rows("commands.md") for name in re.findall(r"`/(\w+)", usage)]
    offered = [
        name for name, each in desk.gateway.features.commands.items() if not each.is_internal
    ]
    assert sorted(listed) == sorted(offered)


def settings():
    """The group and the field of each setting, by the name that users write."""
    for source in ROOT.glob("approval_bot/**/settings.py"):
        import_module(".".join(source.relative_to(ROOT).with_suffix("").parts))
    return {
        str(field.validation_alias or PREFIX + name).upper(): (group, name)
        for group in Group.__subclasses__()
        if group.__module__.startswith("approval_bot.")
        for name, field in group.model_fields.items()
    }


def names_of_settings():
    # `boot` reads its one setting without the settings library.
    return sorted({*settings(), "APPROVAL_BOT_BOOT_ERRORS"})


def test_the_reference_and_the_template_have_exactly_the_settings():
    template = re.findall(r"^#(\w+)=", (ROOT / ".env.example").read_text(), re.MULTILINE)
    assert sorted(row[0].strip("`") for row in rows("settings.md")) == names_of_settings()
    assert sorted(template) == names_of_settings()


def test_writing_a_default_from_the_reference_changes_nothing():
    """A default in code style is a value. One in words stands for a setting that is not set."""
    folders = dict.fromkeys((f"{PREFIX}HOME", f"{PREFIX}INBOX", "FEEDBACK_LEARNING_DIR"), "/srv")
    said = {name.strip("`"): default for name, default, _ in rows("settings.md")}
    for name, (group, field) in settings().items():
        usual = getattr(group.read(folders), field)
        if said[name].startswith("`"):
            assert getattr(group.read(folders | {name: said[name].strip("`")}), field) == usual, (
                name
            )
        else:
            assert name in folders or usual is None or len(usual) == 0, name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_page_names_a_setting_that_does_not_exist(page):
    named = set(re.findall(rf"\b{PREFIX}(?!TEST_)\w+", page.read_text()))
    assert named - set(names_of_settings()) == set()
