"""Real things that are slow to make and the same each time, made once for each process."""

import shutil
import ssl
import tempfile
from functools import cache
from pathlib import Path

import certifi

from approval_bot.agent.accounts import make_folders
from approval_bot.store.migrate import migrate


def share_certificates():
    """Each HTTP client reads all the certificates again, though every test's server is plain."""
    ssl.create_default_context = cache(ssl.create_default_context)
    ssl.create_default_context(cafile=certifi.where())


@cache
def _migrated():
    scratch = tempfile.TemporaryDirectory()
    migrate(Path(scratch.name, "new.db"))
    return scratch


def with_database(settings):
    """A home that has none gets what the migrations make of nothing."""
    if not settings.database.exists():
        make_folders(settings)
        shutil.copy(Path(_migrated().name, "new.db"), settings.database)
    return settings
