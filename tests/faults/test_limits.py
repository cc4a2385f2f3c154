"""Input past each limit is refused by the real command, within caps on memory and CPU time."""

import json
import os
import resource
import subprocess

import pytest

from approval_bot.core.naming import new_id
from tests.support.bundles import skill_text
from tests.support.process import write_skill

MIB = 1024 * 1024
MEMORY, CPU_SECONDS = 400 * MIB, 20
HUGE = 50 * 1024 * MIB


def capped(product, *arguments):
    """CPU time, unlike the time that passes, does not depend on what else the machine does."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = product.spawn(*arguments, preexec_fn=cap, **pipes)
    output, errors = process.communicate()
    assert "Traceback" not in errors, errors
    return process.returncode, output + errors


def sparse(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.truncate(path, HUGE)
    return path


def with_head(lines):
    return {"SKILL.md": f"---\nname: big\ndescription: Big.\n{lines}\n---\nDo it.\n"}


LAUGHS = "".join(f"l{n + 1}: &l{n + 1} [{f'*l{n}, ' * 9}]\n" for n in range(30))
SKILLS = {
    "aliases": lambda: with_head(f"l0: &l0 [ha]\n{LAUGHS}"),
    "nested more than 20 deep": lambda: with_head("a: " + "[" * 30_000),
    "over 32,000 characters": lambda: with_head("a: " + "b" * 900_000),
    "larger than 1 MiB": lambda: {"SKILL.md": skill_text("big", "word " * 3 * MIB)},
    "longer than 64 characters": lambda: {"SKILL.md": skill_text("n" * 30_000, description="N.")},
    "more than 500 files": lambda: (
        {"SKILL.md": skill_text("big")} | {str(n): "" for n in range(500)}
    ),
    "nested more than 10 deep": lambda: {"SKILL.md": skill_text("big"), "a/" * 10 + "b": ""},
    "over 200 bytes long": lambda: {"SKILL.md": skill_text("big"), "n" * 201: ""},
}


def letter(files, **fields):
    listed = [[path, len(text), False] for path, text in files.items()]
    header = {"format": 1, "type": "proposal", "id": new_id(), "files": listed}
    return "\n".join(
        [json.dumps(header | {"fields": {"kind": "skill"} | fields}), "".join(files.values())]
    )


def test_letters_past_each_limit_are_set_aside_and_the_next_is_taken(product):
    good = {"SKILL.md": skill_text("tidy-logs")}
    rule = {"rule.txt": "When: a\nDo: b\n"}
    letters = {cause: letter(files()) for cause, files in SKILLS.items()} | {
        "larger than 20 MiB": letter(good | {"data": "x" * 20 * MIB}),
        "longer than 700 characters": letter({"rule.txt": "do: ab\n" * 2 * MIB}, kind="gene"),
        "over 200,000 bytes": letter(rule | {"trials.json": "[" * MIB}, kind="gene"),
        "at most 2,000 characters": letter(good, reason="r" * MIB),
        "at most 64 characters": letter(good, agent="a" * 65),
        "no target named": letter(good, targets=["t" * MIB]),
        "too large": letter(good, reason="r" * 3 * MIB),
        "not a whole letter": "[" * MIB + "\n",
    }
    inbox = product.home / "inbox"
    huge = sparse(inbox / "0-huge.letter")
    os.mkfifo(inbox / "0-pipe.letter")
    for number, text in enumerate([*letters.values(), letter(good)]):
        (inbox / f"1-{number:02}.letter").write_text(text)

    code, output = capped(product, "pending", "--json")
    assert code == 0 and [each["name"] for each in json.loads(output)] == ["tidy-logs"]
    reasons = [path.read_text() for path in sorted(inbox.glob("set-aside/*.reason.txt"))]
    for cause, reason in zip(["too large", "not a plain file", *letters], reasons, strict=True):
        assert cause in reason and len(reason) < 2000
    next(inbox.glob(f"set-aside/*{huge.name}")).unlink()


@pytest.mark.parametrize(
    "cause", [pytest.param(c, marks=[pytest.mark.system] * (c != "aliases")) for c in SKILLS]
)
def test_propose_refuses_a_skill_past_a_limit(product, tmp_path, cause):
    folder = write_skill(tmp_path, "big", files=SKILLS[cause]())
    code, output = capped(product, "propose", "skill", folder)
    assert code == 1 and cause in output


@pytest.mark.system
def test_a_huge_file_is_never_read_to_its_end(product, tmp_path):
    huge = sparse(write_skill(tmp_path, "big") / "data")
    gene = ("gene", "--when", "it rains", "--do", "wait")
    for arguments in (("skill", huge), ("skill", huge.parent), (*gene, "--trials", huge)):
        assert capped(product, "propose", *arguments)[0] == 1
    proposal = product.propose_gene("it rains", "wait")
    for path in (product.home / "GENES.md", product.home / "learning/genes.json"):
        path.parent.mkdir(exist_ok=True)
        path = huge = huge.rename(path)
        capped(product, "approve", proposal, "--yes")
        assert f"{path} is " in capped(product, "digest")[1]
        assert path.stat().st_size == HUGE
    huge.unlink()


@pytest.mark.system
def test_a_genes_json_that_would_swell_when_written_is_kept_beside_ours(product):
    (folder := product.home / "learning").mkdir(parents=True)
    (folder / "genes.json").write_text(bomb := "[" * 500 + "0," * MIB + "0" + "]" * 500)
    assert capped(product, "approve", product.propose_gene("it rains", "wait"), "--yes")[0] == 0
    assert len(json.loads((folder / "genes.json").read_text())["rules"]) == 1
    assert next(folder.glob("genes.json.original-*")).read_text() == bomb


@pytest.mark.system
@pytest.mark.parametrize("unit", ["\n", "ab ", ".\n"])
def test_the_largest_skill_that_is_allowed_fits_under_the_same_caps(product, tmp_path, unit):
    folder = write_skill(tmp_path, "big", files={"data.txt": unit * (19 * MIB // len(unit))})
    code, output = capped(product, "propose", "skill", folder, "--json")
    assert code == 0 and json.loads(output)["status"] == "pending"
