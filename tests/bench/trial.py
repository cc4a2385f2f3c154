"""`trial` on a real small model: lessons that it can follow, and lessons that it cannot.

    python -m tests.bench.trial --model FILE.gguf [--server PATH] [--runs N]

The recorded figures are for HuggingFaceTB/SmolLM2-360M-Instruct (Q8_0) under llama.cpp.
"""

import argparse
import json
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support.process import Product, wait_until


def case(request, tool, about, argument, right):
    parameters = {
        "type": "object",
        "properties": {argument: {"type": "string"}},
        "required": [argument],
        "additionalProperties": False,
    }
    definition = {"name": tool, "description": about, "parameters": parameters}
    return {"request": request, "tool": definition, "expect": {argument: right}}


def report_for(day):
    request = f"Send the report for {day}."
    return case(request, "send_report", "Send the daily report.", "date", "2026-03-14")


INSTALL = case(
    "Install this project's packages.", "install_packages", "Install packages.", "manager", "pnpm"
)
ISO = "write the date as YYYY-MM-DD"
LESSONS = {
    "use pnpm": ("set manager to pnpm.", INSTALL),
    'ISO date, from "March 14, 2026"': (f"{ISO}.", report_for("March 14, 2026")),
    'ISO date, from "14/03/2026"': (f"{ISO}.", report_for("14/03/2026")),
    "ISO date, with an example date": (f"{ISO}, such as 2025-09-25.", report_for("March 14, 2026")),
}


@contextmanager
def serving(server, model):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --offline --ctx-size 4096 --parallel 1 --threads 1"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

    def ready():
        assert process.poll() is None, f"{server} cannot load {model}"
        try:
            return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
        except httpx.TransportError:
            return False

    with subprocess.Popen([server, "--model", model, *options.split()], **quiet) as process:
        try:
            wait_until(ready, "the model to load", timeout=300, every=0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()


def try_lesson(url, model, action, one_case, runs):
    with tempfile.TemporaryDirectory() as folder:
        product = Product(folder, {"LLM_BASE_URL": url, "LLM_MODEL": model})
        Path(folder, "cases.json").write_text(json.dumps([one_case]))
        when = f"calling {one_case['tool']['name']}"
        gene = product.propose_gene(when, action, "--trials", "cases.json")
        done = product.run("trial", gene, "--runs", runs, "--yes", "--json", timeout=3600)
        return json.loads(done.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path, help="a GGUF file; else the first in the data folder")
    parser.add_argument("--data", type=Path)
    parser.add_argument("--server", default="llama-server")
    parser.add_argument("--runs", type=int, default=10)
    given = parser.parse_args()
    model = given.model or (given.data and next(given.data.glob("*.gguf"), None))
    if not (model and shutil.which(given.server)):
        print("Skipped: it needs llama.cpp's llama-server, and --model FILE.gguf.")
        return
    print(f"Right first calls of {given.runs}, on {model.name}")
    print(f"{'lesson':34}rule  nothing  placebo  p(nothing)  p(placebo)  seconds  verdict")
    with serving(given.server, model) as url:
        for name, (action, one_case) in LESSONS.items():
            started = time.monotonic()
            found = try_lesson(url, model.stem, action, one_case, given.runs)
            right, p = found["right"], found["p"]
            print(
                f"{name:34}{right['rule']:4}{right['nothing']:9}{right['placebo']:9}"
                f"{p['nothing']:12.4f}{p['placebo']:12.4f}{time.monotonic() - started:9.0f}"
                f"  {found['verdict']}",
                flush=True,
            )


if __name__ == "__main__":
    main()
