"""The commands in docs/start.md work on the real Claude Code, and print what the page shows."""

import os
import re
import shlex
import subprocess
from subprocess import PIPE, STDOUT

import pytest

from tests.support.hosts import BIN
from tests.support.model import calls
from tests.support.process import CHECKOUT, Product
from tests.support.services import StandIn

pytestmark = [pytest.mark.hosts, pytest.mark.timeout(600)]
PAGE = (CHECKOUT / "docs/start.md").read_text()
ITS_ID = "j2nyn9m"


def typed(start):
    """The arguments of the page's command that starts so."""
    [line] = re.findall(rf"^{start}.*", PAGE, re.MULTILINE)
    return shlex.split(line)[1:]


def only_claude_code(folder):
    """A PATH with no other host, and no real service manager."""
    StandIn(folder)
    StandIn(folder, "launchctl")
    (folder / "claude").write_text(f'#!/bin/sh\nexec "{BIN}/claude" "$@"\n')
    (folder / "claude").chmod(0o755)
    return f"{folder}{os.pathsep}{os.defpath}"


def repeat_a_mistake(host):
    host.folder = host.home / "shop"
    host.env["SHELL"] = "/bin/bash"  # Claude Code would pick zsh if it is installed.
    subprocess.run(["git", "init", "-q", host.folder], env=host.env, check=True)
    (host.folder / "report.py").write_text("print('Done')\n")
    for report in ("sales", "stock", "tax"):
        tries = (calls("Bash", command=f"{it} report.py {report}") for it in ("python", "python3"))
        host.model.queue(*tries, "It has run.")
        host.turn(f"Run the {report} report.")


def set_up(product, api, with_a_phone):
    if not with_a_phone:
        return product.run(*typed("approval-bot setup"), typed="\ny\n", timeout=200).stdout
    setup = product.spawn(*typed("approval-bot setup"), stdin=PIPE, stdout=PIPE, stderr=STDOUT)
    print(api.token, "", "y", "y", sep="\n", file=setup.stdin, flush=True)
    said = ""
    while not (link := re.search(r"\?start=(\S+)", said)):
        said += next(setup.stdout)
    api.phone.start(link[1])
    api.phone.tap(api.phone.wait_for(button="Approve"), "Approve")
    said += setup.stdout.read()
    assert setup.wait() == 0, said
    product.start()
    return said


def approve(product, phone, proposal):
    """Gives the card, as it was shown before the decision."""
    if phone is None:
        return product.run("approve", proposal, typed="y\n").stderr
    card = phone.card(proposal, timeout=60)
    shown = card.text
    phone.tap(card, "Approve")
    phone.wait_for_edit(card, "Loaded by Claude Code.", timeout=120)
    return shown


@pytest.mark.parametrize("with_a_phone", [False, True])
def test_a_newcomer_gets_to_a_stopped_mistake(with_a_phone, claude_code, api, tmp_path):
    host, phone = claude_code, api.phone if with_a_phone else None
    if any(os.path.exists(f"{folder}/python") for folder in os.defpath.split(os.pathsep)):
        pytest.skip("The page's mistake needs a machine with no `python`.")
    repeat_a_mistake(host)
    own = {"PATH": only_claude_code(tmp_path / "bin"), "APPROVAL_BOT_TELEGRAM_API_URL": api.url}
    with Product(tmp_path, host.env | own) as product:
        seen = [set_up(product, api, with_a_phone)]
        [rule] = [each["id"] for each in product.json(*typed("approval-bot pending"))]
        seen += [approve(product, phone, rule), product.run(*typed("approval-bot verify")).stdout]

        guard = product.run(*typed("approval-bot propose guard")).stdout.split()[0]
        seen.append(approve(product, phone, guard))
        host.model.queue(calls("Bash", command="git add -A"), "It was stopped.")
        host.run(*typed("claude"))
        seen += [r for r in host.model.requests if r.tool_results][-1].tool_results
        seen.append(product.run("show", guard).stdout)

    assert not (host.folder / ".git/index").exists()
    # A script is asked [y/N], and a person [Y/n].
    printed = "\n".join(seen).replace(str(host.home), "~").replace("[y/N]", "[Y/n]")
    shown = "".join(re.findall(r"```text\n(.*?)```", PAGE.replace(ITS_ID, rule), re.DOTALL))
    assert [line for line in shown.splitlines() if line not in f"{printed}[…]"] == []
