"""Asking Hermes' own code, in the Python that it is installed in."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.hosts import process

_INSIDE = Path(__file__).with_name("inside.py")
_DIFFERS = re.compile(r"^(Import|ModuleNotFound|Attribute|Type)Error", re.MULTILINE)


def ask(site: Site, question: str, **given: object) -> Any:
    output = process.run_line(_line(site), site.env, given=json.dumps({"ask": question, **given}))
    if output.code and _DIFFERS.search(output.err):
        raise Refused(
            "This version of Hermes differs inside from the one that approval-bot knows.",
            "Upgrade approval-bot, or Hermes if it is older than 0.19.",
        )
    return output.json("Hermes' Python")["answer"]


def run_unseen(site: Site, *arguments: str, env: Mapping[str, str]) -> process.Output:
    """Run `hermes` with arguments that `ps` does not show. 0.19 reads no question from a file."""
    try:
        line = _line(site)
    except (Refused, OSError):  # As behind a wrapper that starts a container.
        return process.run(site, *arguments, env=env)
    return process.run_line(line, env, json.dumps({"ask": "command", "arguments": arguments}))


def _line(site: Site) -> list[str]:
    launcher = Path(process.program_of(site)).resolve()
    with launcher.open("rb") as file:
        shebang = Path(file.readline(500).decode(errors="replace").removeprefix("#!").strip())
    if not _is_python(shebang) and (line := _as_its_wrapper_says(site)):
        return line
    # Its older installer also puts a wrapper on the PATH, with the environment in its home.
    installed = Path(site.env["HOME"], ".hermes", "hermes-agent", "venv", "bin", "python")
    for python in filter(_is_python, (shebang, installed, launcher.with_name("python"))):
        return [str(python), "-I", str(_INSIDE)]
    raise Refused(f"The Python behind {launcher} was not found.", "Put its venv's bin on the PATH.")


def _is_python(program: Path) -> bool:
    return program.name.startswith("python") and program.is_file()


def _as_its_wrapper_says(site: Site) -> list[str]:
    """Current Hermes picks its packages at each start, and prints the line that does so."""
    asked = process.run(site, "--print-runtime-command", "--module", _INSIDE.stem)
    with suppress(Refused):
        match asked.json("hermes --print-runtime-command"):
            case [*python, "-c", str(code)]:
                ours_last = f"import sys; sys.path.append({str(_INSIDE.parent)!r})"
                return [*python, "-c", f"{ours_last}\n{code}"]
    return []
