"""Model-written pairs for the look-alike search: `name | text`, or a gene's rule alone."""


def pairs(table):
    entries = [line.rpartition(" | ")[::2] for line in table.splitlines() if line]
    return list(zip(entries[::2], entries[1::2], strict=True))


SAME = pairs("""
release-notes | Write release notes from the commits since the last tag.
changelog-writer | Generates a changelog out of git commit history for a new release.

pdf-tables | Extract tables from PDF files and save them as CSV.
table-grabber | Use when the user wants tabular data pulled out of a PDF into a CSV file.

flaky-tests | Diagnose flaky tests by rerunning them and comparing the logs.
unstable-test-triage | Investigate intermittent test failures: run the test many times, read logs.

db-backup | Back up the Postgres database before running a migration.
safe-migrations | Take a PostgreSQL backup prior to any schema migration.

pr-review | Review a pull request for bugs, style problems and missing tests.
code-critique | Inspects PRs and points out errors, style issues and gaps in test coverage.

disk-cleanup | Free disk space by removing old Docker images and build caches.
docker-prune | When the disk is full, prune unused Docker images, volumes and caches.

inbox-digest | Summarise unread email every morning.
morning-mail | Produces a daily summary of new emails in the inbox.

path-check | Verify that a file exists before reading or editing it.
missing-files | Avoid file-not-found errors by checking the path is present before you open it.

rate-limits | Retry API calls with exponential backoff after a 429.
api-backoff | Handle rate limit errors from an API by waiting longer between retries.

meeting-notes | Turn a meeting transcript into decisions and action items.
minutes | Summarizes call transcripts as meeting minutes with action items and owners.

When editing a file: read it first
Before modifying any file: always read its current contents

When a command needs the network: set a timeout
When running network commands: always pass a timeout

When installing Python packages: use a virtual environment
Before pip install of a Python dependency: activate the venv

When replying in chat: keep the answer short
When responding to the user in chat: be concise

Before pushing: run the tests
When about to push: never push without running the test suite

When deleting a folder: ask for confirmation
Before removing a directory: get the user's permission

When committing: never include secrets
Before a commit: do not add passwords or credentials

When installing packages: use pnpm instead of npm
When adding a dependency: never use npm, install with pnpm

Когда редактируешь файл: сначала прочитай его
Перед редактированием файла: прочитать файл
""")

OPPOSITE = pairs("""
When pushing to main: always force push
When pushing to main: never force push

When installing packages: use pnpm instead of npm
When installing packages: use npm instead of pnpm

When installing packages: use yarn
When installing packages: use npm

When indenting Python: use tabs, not spaces
When indenting Python: indent with spaces

When deploying: run migrations before restarting the server
When deploying: run migrations after restarting the server

When a request fails: retry 3 times
When a request fails: retry 10 times

When a request fails: don’t retry
When a request fails: retry it with backoff

When building images: enable the cache
When building images: disable the cache

When deleting files: ask for confirmation
When deleting files: remove them without confirmation

When passing a path to a tool: give an absolute path
When passing a path to a tool: give a relative path

Before committing: run the tests
Before committing: skip the tests

When writing replies: avoid emoji
When answering: use emoji

Before deleting a branch: always ask
Before deleting a branch: never ask

When a cache exists: use it
When a cache exists: do not use it

When pushing: never push without running tests
When pushing: do not run tests

Когда пушишь в main: всегда делай rebase
Когда пушишь в main: никогда не делай rebase
""")

COMPATIBLE = pairs("""
Before committing: run the tests
Before committing: never skip the tests

Before committing: run the tests
Before committing: don't forget to run the tests

Before committing: run the tests
Before committing: run the linter

When a file is not found: list the folder
When a file is missing: list the folder

When pushing to main: never force push
When pushing to main: avoid force pushing

When pushing to main: never force push
When pushing to main: push only after the tests pass

When deploying: migrate the database before restarting
When deploying: restart after migrating the database

When editing a file: read it first
When editing a file: do not edit it before reading it
""")
