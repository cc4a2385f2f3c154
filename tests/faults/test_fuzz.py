"""Whatever a parser is given, it yields a sound value or a refusal."""

import asyncio
import json
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from approval_bot.config import PREFIX, Settings
from approval_bot.core import boot_block, naming, skill
from approval_bot.core.bundle import Bundle, File
from approval_bot.core.errors import Refused
from approval_bot.core.gene import Rule
from approval_bot.disk import genes_json
from approval_bot.gateway.install import gene_files
from approval_bot.routes.chat.answer import Incoming, answer
from tests.faults import world
from tests.support.bundles import skill_text
from tests.support.desk import APPROVER, open_desk

ODD = ["\0", "\r\n", "\r", "\ufeff", "\u2028", "\x85", "\u202e", "İ", "ß", "😀", "٣", "²", "\t"]
NOT_UTF8 = "\udcff"
fuzz = settings(max_examples=150, suppress_health_check=list(HealthCheck))
parsing = settings(fuzz, suppress_health_check=set(HealthCheck) - {HealthCheck.filter_too_much})


@contextmanager
def unless_refused():
    """A refused example does not count, so a parser that refuses nearly all of them fails."""
    try:
        yield
    except Refused as refusal:
        assert refusal.cause
        reject()


def texts(*pieces, most=12):
    """Mostly the parser's own words, since random characters stop at its first check."""
    piece = st.sampled_from([*pieces, *pieces, *ODD, " ", "\n"]) | st.text(max_size=3)
    return st.lists(piece, max_size=most).map("".join)


def json_values(*words):
    text = texts(*words, NOT_UTF8, most=2)
    return st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | text,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
        max_leaves=6,
    )


@pytest.fixture
def in_a_gateway(tmp_path, caplog):
    """Runs a function on one desk that all examples share. A logged traceback is a failure."""
    with asyncio.Runner() as runner:
        desk = runner.run((opened := open_desk(tmp_path / "home")).__aenter__())

        def run(function):
            caplog.clear()
            result = runner.run(function(desk))
            assert not [record for record in caplog.records if record.exc_info], caplog.text
            return result

        yield run
        runner.run(opened.__aexit__(None, None, None))


YAML = texts(
    *("name: ", "description: ", "tidy", "-2027-03-01", "2027-03-01", "../", "- ", ": ", "? "),
    *("[", "]", "{", "}", "&a ", "*a", "!!python/object ", "!", "|", ">", '"', "'", "#", "<<"),
    *("\\U99999999", "\\ud800", "%YAML 9.9", "%TAG ", "---", "...", "\n  ", "null"),
)


@pytest.mark.parametrize("head", ["name: {}\ndescription: x", "description: {}\n{}"])
@settings(parsing, max_examples=75)
@given(YAML, st.just("") | YAML, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_an_accepted_skill_is_accepted_again_and_names_one_folder(head, value, more, encoding):
    data = f"---\n{head.format(value, more)}\n---\nDo it.\n".encode(encoding)
    with unless_refused():
        shown, read, bundle = skill.accept(Bundle.of([File("SKILL.md", data)]), "fallback")
    assert read.description and skill.accept(bundle, "fallback")[2] == bundle
    folder = naming.plain_name(shown)
    assert Path(folder).parts == (folder,) and not folder.startswith(".")


@parsing
@given(texts("When:", "Do:", "check :", "→", " -> ", "if", "word", ".", "<!--", NOT_UTF8))
def test_a_rewording_reads_back_as_it_was_shown(text):
    with unless_refused():
        rule = Rule.of("it rains", "stay in").reworded(text)
    assert Rule.read(rule.bundle()) == rule
    assert len(rule.text.splitlines()) == 1


BLOCK = f"{boot_block.BEGIN}\n- a rule\n{boot_block.END}\n"


@fuzz
@given(texts(boot_block.BEGIN, boot_block.END, "---\n", "---", "# Notes", "\n", NOT_UTF8))
def test_a_boot_file_keeps_every_byte_that_is_not_ours(tmp_path, text):
    path, data = tmp_path / "AGENTS.md", text.encode(errors="surrogateescape")
    path.write_bytes(data)
    try:
        had_block = boot_block.find(text, "")
        gene_files.put_block(path, BLOCK)
    except Refused:
        assert any(cause in text for cause in (boot_block.BEGIN, boot_block.END, "\0"))
        assert path.read_bytes() == data
        return
    once = path.read_bytes()
    gene_files.put_block(path, BLOCK)
    assert path.read_bytes() == once and once.count(b"- a rule") == 1
    gene_files.put_block(path, "")
    start, end = had_block or (0, 0)
    assert path.read_bytes() == (text[:start] + text[end:]).encode(errors="surrogateescape")


@settings(fuzz, max_examples=80)
@given(json_values("rules", "id", "proposal", "generator"), st.booleans(), st.integers(0, 3))
def test_genes_json_stays_json_and_nothing_foreign_is_lost(tmp_path, value, as_rules, cut):
    path = Path(tempfile.mkdtemp(dir=tmp_path)) / "genes.json"
    data = json.dumps({"rules": [value]} if as_rules else value).encode()
    path.write_bytes(data := data[: -cut or None])
    found = genes_json.read(path)
    genes_json.marks(found)
    genes_json.write(path, found, [], {"k7m2xq9"})
    assert json.dumps(json.loads(path.read_bytes())["rules"]) == json.dumps(found.rules)
    assert not data.strip() or data in [copy.read_bytes() for copy in path.parent.iterdir()]


NAMES = [PREFIX + name.upper() for name in Settings.model_fields if name != "home"]
VALUES = texts(
    *(
        "1",
        "-",
        "9" * 30,
        "nan",
        "inf",
        "25:61",
        "9pm",
        "22:00-08:00",
        "true",
        ",",
        "~",
        "~nobody-",
    ),
    *("Europe", "/Berlin", "../", "http://", '"', "'", " #", "=", "x" * 300),
    most=3,
)


@settings(parsing, max_examples=75)
@given(st.sampled_from(NAMES), VALUES, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_settings_that_load_can_be_used(tmp_path, name, value, encoding):
    file = tmp_path / "settings.env"
    file.write_bytes(f"{name}={value}\n".encode(encoding, "replace"))
    with unless_refused():
        found = Settings.load(str(file))
    assert found.zone and found.patience.days >= 0
    for path in (found.inbox, found.skills_dir, found.boot_file, found.telegram_token_file):
        with suppress(OSError):  # It may be missing, but a NUL in it raises ValueError.
            assert path is None or path.stat()


GOOD = {"skill": ("SKILL.md", skill_text("tidy")), "gene": ("rule.txt", "When: a\nDo: b\n")}
FIELDS = ("kind", "name", "agent", "reason", "project", "targets", "note", "every")
ANYTHING = json_values("skill", "gene", "removal", "checkin", "all", "default", "../", "/", "a")


@settings(fuzz, max_examples=120)
@given(
    st.sampled_from(list(GOOD)),
    st.sampled_from(["proposal", "proposal", "checkin"]),
    st.sampled_from([*FIELDS, "format", "type", "id", "fields", "files", "path", "size"]),
    ANYTHING,
)
def test_a_letter_is_taken_or_set_aside(in_a_gateway, kind, type_, part, value):
    path, content = GOOD[kind]
    file = {"path": path, "size": len(content), part: value}
    fields = {"kind": kind, "name": "tidy", part: value}
    header = {"format": 1, "type": type_, "id": naming.new_id(), "fields": fields}
    header |= {"files": [[file["path"], file["size"], False]], part: value}

    async def take(desk):
        inbox = desk.gateway.inbox
        (inbox.folder / "1.letter").write_bytes(f"{json.dumps(header)}\n{content}".encode())
        await desk.work()
        assert not inbox.waiting() and not world.skills_in(desk.skills)

    in_a_gateway(take)


WORDS = texts(
    "GENE", "SKILL", "tidy", "_", "3", "d", "-1", "9" * 30, "%", "'", "do:", NOT_UTF8, most=4
)


def test_every_chat_command_answers_whatever_follows_it(in_a_gateway):
    async def arrange(desk):
        await desk.approve(await desk.skill("tidy"))
        return sorted(desk.gateway.features.commands)

    @settings(fuzz, max_examples=100)
    @given(st.sampled_from(in_a_gateway(arrange)), st.sampled_from(" _"), WORDS, st.booleans())
    def check(name, gap, words, tapped):
        async def say(desk):
            # An earlier example may have locked it. The reply is a new message to tap on.
            reply = await desk.say("/unlock tidy")
            gene, tidy = await desk.gene("it rains", "stay in"), await desk.skill("tidy")
            text = words.replace("GENE", f"{gene.id} ").replace("SKILL", f"{tidy.id} ")
            await desk.work()
            on = {"address": reply.address, "tapped": True} if tapped else {}
            said = Incoming(naming.new_id(), APPROVER, name + gap + text, **on)
            before, toasts = [shown.message for shown in desk.chat], asyncio.Queue()
            await answer(desk.gateway, said, toasts.put)
            for shown in await desk.work():
                assert shown.text.encode()
            toast = toasts.get_nowait() if tapped else ""
            answered = toast or [shown.message for shown in desk.chat] != before
            assert answered or name == "report"  # A child process draws that one, later.

        in_a_gateway(say)

    check()
