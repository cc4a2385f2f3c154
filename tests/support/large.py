"""Seeing when a large file is read or packed."""

import sqlite3
from contextlib import closing

from approval_bot.core import bundle
from approval_bot.store import bundles


def watch_large_work(desk, patches):
    """Gives a list that gains, each time, whether the database was then locked."""
    was_locked = []

    def watch(owner, name):
        real = getattr(owner, name)

        def watching(*arguments, **more):
            if any(isinstance(each, bytes) and len(each) > bundle.LARGE for each in arguments):
                was_locked.append(_is_locked(desk))
            return real(*arguments, **more)

        patches.setattr(owner, name, watching)

    watch(bundle.File, "__init__")
    watch(bundles.zlib, "compress")
    return was_locked


def _is_locked(desk):
    with closing(sqlite3.connect(desk.gateway.settings.database, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
        return False
