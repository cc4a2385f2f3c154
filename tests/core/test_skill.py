import pytest
import yaml

from approval_bot.core import skill
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.naming import plain_name

GOOD = "---\nname: tidy\ndescription: Use when tidying.\n---\nTidy up.\n"


def accept(data, path="SKILL.md", folder="folder", more=()):
    data = data.encode() if isinstance(data, str) else data
    return skill.accept(Bundle.of([File(path, data), *more]), folder)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# Just a heading\n", "line 1: no frontmatter"),
        ("", "line 1: no frontmatter"),
        ("---\nname: a\ndescription: b\n", "line 1: the frontmatter never ends"),
        ("---\nname: a\n---\nBody\n", "no description"),
        ("---\nname: a\ndescription:\n---\nBody\n", "no description"),
        ("---\nname: a\ndescription: null\n---\nBody\n", "no description"),
        ("---\nname: a\ndescription: [b]\n---\nBody\n", "description is not plain text"),
        ("---\nname: a\ndescription: b\n---\n \n\n", "line 4: no body"),
        ("---\nname: a\ndescription: b\nx: [a] [b\n---\nBody\n", "line 4: broken YAML"),
        ('---\nname: a\ndescription: "b: c\n---\nBody\n', "broken YAML"),
        ("---\nname: a\ndescription: 'it's b\n---\nBody\n", "broken YAML"),
        ("---\ndescription: b\n  name: a\n---\nBody\n", "line 3: broken YAML"),
        ("---\nname: a\nname: b\ndescription: c\n---\nBody\n", "line 3: broken YAML: the key"),
        ("---\na: &x [1]\nb: *x\ndescription: c\n---\nBody\n", "line 3: broken YAML: aliases"),
        ("---\n- a\n---\nBody\n", "not a list of fields"),
        (GOOD.replace("tidy\n", "../up\n", 1), "could leave the skills directory"),
        (GOOD.replace("tidy\n", "/etc\n", 1), "could leave the skills directory"),
        (GOOD.replace("tidy\n", "'!!!'\n", 1), "no usable name"),
        (GOOD.replace("tidy\n", "x" * 65 + "\n", 1), "longer than 64"),
        (GOOD.encode() + b"caf\xe9\n", "line 6: not UTF-8"),
    ],
)
def test_what_cannot_load_is_refused_with_the_file_the_cause_and_a_remedy(text, cause):
    with pytest.raises(Refused) as refusal:
        accept(text)
    assert refusal.value.cause.startswith("SKILL.md")
    assert cause in refusal.value.cause
    assert refusal.value.remedy


@pytest.mark.parametrize(
    "text",
    [
        GOOD.replace("\n", "\r\n"),
        GOOD.replace("---\nTidy", "version: 2027-13-45\ntags: [a, b]\n---\nTidy"),
        GOOD.replace("Use when tidying.", ">\n  Use when tidying."),
        GOOD.replace("---\n", "---  \n"),
        GOOD.replace("tidying.", "tidying. # As in #12."),
        GOOD.replace("---\nTidy", "allowed-tools: Read #Bash\nargument-hint: [a]\n---\nTidy"),
        GOOD.replace("---\nTidy", "notes: |\n  description: a: b #c\nx: {a: b}\n---\nTidy"),
    ],
)
def test_cosmetic_faults_are_accepted_byte_for_byte(text):
    name, read, bundle = accept(text)
    assert (name, read.description) == ("tidy", "Use when tidying.")
    assert bundle.get("SKILL.md").data == text.encode()


@pytest.mark.parametrize(
    ("data", "path"),
    [
        (GOOD.encode("utf-8-sig"), "SKILL.md"),
        (GOOD.encode("utf-16"), "SKILL.md"),
        (f"\n\n{GOOD}".encode(), "SKILL.md"),
        (GOOD.replace("\n", "\r").encode(), "SKILL.md"),
        (GOOD.encode(), "skill.md"),
    ],
)
def test_what_some_host_would_drop_is_repaired_before_review(data, path):
    assert accept(data, path)[2] == Bundle.of([File("SKILL.md", GOOD.encode())])


def test_a_skill_with_no_name_takes_its_folders():
    assert accept(GOOD.replace("name: tidy\n", ""), folder="My Skill")[0] == "My Skill"


def test_a_dated_slug_names_the_proposal_and_the_skill_gets_the_plain_name():
    name, read, bundle = accept(GOOD.replace("tidy\n", "tidy-2027-03-01-a1b2c3\n", 1))
    assert (name, read.name) == ("tidy-2027-03-01-a1b2c3", "tidy")
    assert bundle.get("SKILL.md").text == GOOD


@pytest.mark.parametrize(
    ("name", "plain"),
    [
        ("deploy-gate-2027-03-01-a1b2c3d4", "deploy-gate"),
        ("deploy-gate-20270301-123456", "deploy-gate"),
        ("deploy_gate_2027_03_01", "deploy-gate"),
        ("2027-03-01-deploy-gate", "deploy-gate"),
        ("Deploy Gate", "deploy-gate"),
        ("tax-2027", "tax-2027"),
        ("iso-27001", "iso-27001"),
        ("cve-2024-3094", "cve-2024-3094"),
        ("проверка", "проверка"),
        ("ข่าว", "ข่าว"),
        ("น้ำ", "น้ำ"),
        ("हिन्दी समाचार", "हिन्दी-समाचार"),
        ("Cafe\u0301", "caf\u00e9"),
        ("Ｄｅｐｌｏｙ\u3000ｶﾞｲﾄﾞ", "deploy-ガイド"),
        ("İzmir", "izmir"),
        ("❤\ufe0f notes", "notes"),
        ("C++ review", "c-plus-plus-review"),
        ("c#-review", "c-sharp-review"),
        ("fix#12", "fix-12"),
    ],
)
def test_the_plain_name_loses_only_a_date_and_its_hash(name, plain):
    assert plain_name(name) == plain


@pytest.mark.parametrize(
    "path", ["../x", "/x", "a//b", "a\\b", ".git/hooks/x", "a/" * 10 + "x", "a\nb", "skill.md"]
)
def test_a_path_that_escapes_or_collides_is_refused(path):
    with pytest.raises(Refused):
        accept(GOOD, more=[File(path, b"x")])


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("key", "written"),
    [
        ("description", "Post to #releases when a tag is pushed"),
        ("description", "Use the # sign for headings"),
        ("description", 'Use when: the user says "ship" in C:\\work'),
        ("description", "Ships a release.\n  Triggers: ship, tag"),
        ("description", "`ship` tags a release"),
        ("description", "**Always** use this"),
        ("description", '"Ship it" and the like'),
        ("description", "[Beta] Ships a release"),
        ("argument-hint", "[a] [--b]"),
    ],
)
def test_a_value_that_yaml_would_cut_or_refuse_is_quoted_before_review(key, written, newline):
    fields = {"name": "tidy", "description": "Tidies.", key: written}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items())
    bundle = accept(f"---\n{head}---\nNote: see #1.\n".replace("\n", newline))[2]
    _, front, body = bundle.get("SKILL.md").text.split(f"---{newline}")
    assert yaml.safe_load(front) == fields | {key: " ".join(written.split())}
    assert body == f"Note: see #1.{newline}"
    assert accept(bundle.get("SKILL.md").data)[2] == bundle


def test_a_name_may_hold_the_joiners_that_its_script_needs():
    name = "نامه\u200cها"
    assert accept(GOOD.replace("tidy\n", f"{name}\n", 1))[0] == name
