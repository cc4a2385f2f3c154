"""Real things that are slow to make and the same each time, made once for each process."""

import shutil
import ssl
import tempfile
from functools import cache
from pathlib import Path

import certifi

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


def copy_new_database(path):
    """Put there what the migrations make of nothing."""
    shutil.copy(Path(_migrated().name, "new.db"), path)
