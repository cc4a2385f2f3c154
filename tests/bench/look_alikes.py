"""How many rewordings and contradictions the look-alike search finds among public skills.

The pairs were model-written once the search was settled. Fitting it to them would spoil the
measure. `--data FOLDER` names a folder with `skills/` in it, among which they are hidden.
"""

import argparse
from contextlib import suppress
from pathlib import Path

from approval_bot.core import skill
from approval_bot.core.errors import Refused
from approval_bot.core.review.similarity import Known, look_alikes, opposite
from tests.bench.warnings import skills_in
from tests.support.rewordings import pairs

SAME = pairs("""
csv-cleaner | Clean a messy CSV: trim spaces, drop empty rows and fix the headers.
tidy-tables | Use when a CSV export has blank rows or bad column headers that need tidying.

ci-failures | Work out why a GitHub Actions run failed from its logs.
red-build | Diagnoses a broken CI workflow on GitHub by reading the job log.

receipts | Sort receipts into expense categories for the monthly report.
expense-report | Categorises the month's expenses from scanned receipts.

key-rotation | Rotate API keys without downtime.
swap-credentials | Replace an old API key with a new one while the service stays up.

slow-queries | Find slow SQL queries and suggest indexes.
index-advisor | Speeds up database queries by reading the plan and adding an index.

podcast-notes | Transcribe a podcast episode and write show notes.
episode-summary | Turns podcast audio into a transcript and a summary for listeners.

dead-links | Check a site for broken links.
link-checker | Crawls a website and reports URLs that return 404.

meal-plan | Plan the week's dinners and make a shopping list.
groceries | Builds a weekly menu with the groceries to buy.

dep-updates | Upgrade outdated npm dependencies one at a time.
bump-packages | Bumps stale Node packages to their latest versions, testing after each.

alt-text | Write alt text for images.
picture-captions | Describes photos for people who use screen readers.

When a download is interrupted: resume it instead of starting over
When fetching a big file fails midway: continue the partial download

When sending an email: show the draft first
Before any mail goes out: let the user see the draft

When a tool returns JSON: parse it with jq
When reading JSON output: use jq rather than grep

When starting a dev server: run it in the background
When launching a long-running server: background the process

When quoting a figure: give its source
When stating numbers: cite where they came from

When git reports a lock file: wait and try again
When index.lock exists in the repo: retry after a pause
""")
OPPOSITE = pairs("""
When a branch is merged: delete it
When a branch has been merged: never delete it

When writing Python: add type hints
When writing Python code: do not add type hints

When a lint rule fails: fix the code
When a lint rule fails: ignore it

When updating a branch: rebase on main
When updating a branch: merge main into it

When a job is slow: wait up to 5 minutes
When a job is slow: wait up to 30 minutes

When replying: answer in English
When replying: answer in Russian

When searching code: use ripgrep
When searching the code: avoid ripgrep, use grep

When unsure: ask the user
When uncertain: decide yourself without asking

When opening a PR: mark it as a draft
When opening a pull request: don't mark it as draft

When a task ends: keep the temporary files
When a task ends: remove the temporary files
""")


def known_in(folder):
    for _, bundle in skills_in(folder):
        with suppress(Refused):
            read = skill.read(bundle)
            yield Known(read.name, read.description, "installed")


def found(pair, others):
    wanted = Known(*pair[0], "pending")
    return next((x for x in look_alikes(*pair[1], [*others, wanted]) if x.known is wanted), None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    data = parser.parse_args().data
    others = list(known_in(data / "skills")) if data else []
    print(f"Among {len(others)} public skills" if others else "No --data: each pair stands alone")
    print(f"Rewordings named: {sum(bool(found(pair, others)) for pair in SAME)} of {len(SAME)}")
    print(f"Rewordings called opposite: {sum(opposite(a[1], b[1]) for a, b in SAME)}")
    likes = [like for pair in OPPOSITE if (like := found(pair, others))]
    print(f"Contradictions named: {len(likes)} of {len(OPPOSITE)}")
    print(f"Contradictions called opposite: {sum(like.opposite for like in likes)}")
    if others:
        rest = [
            look_alikes(one.name, one.text, [other for other in others if other is not one])
            for one in others
        ]
        print(f"Public skills with a look-alike among the rest: {sum(map(bool, rest))}")
        print(f"With a contradiction: {sum(any(x.opposite for x in named) for named in rest)}")


if __name__ == "__main__":
    main()
