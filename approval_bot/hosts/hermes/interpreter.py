"""Asking Hermes' own code, in the Python that it is installed in."""

import json
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.target import Site
from approval_bot.hosts import process


def ask(site: Site, question: str, **given: object) -> Any:
    line = [_python(site), "-I", str(Path(__file__).with_name("inside.py"))]
    output = process.run_line(line, site.env, given=json.dumps({"ask": question, **given}))
    if "ImportError" in output.err or "AttributeError" in output.err:
        raise Refused(
            "This version of Hermes differs inside from the one that approval-bot knows.",
            "See docs/hosts.md for the known versions.",
        )
    return output.json("Hermes' Python")["answer"]


def _python(site: Site) -> str:
    launcher = Path(process.program_of(site)).resolve()
    with launcher.open("rb") as file:
        shebang = Path(file.readline(500).decode(errors="replace").removeprefix("#!").strip())
    # Its own installer puts a shell wrapper on the PATH, and the environment in its home.
    installed = Path(site.env["HOME"], ".hermes", "hermes-agent", "venv", "bin", "python")
    for python in (shebang, installed, launcher.with_name("python")):
        if python.name.startswith("python") and python.is_file():
            return str(python)
    raise Refused(f"The Python behind {launcher} was not found.", "Put its venv's bin on the PATH.")
