"""Imported as the interpreter that install.sh makes starts, before anything can load SQLite."""

import ctypes
import os
import sys

ctypes.CDLL(f"{sys.prefix}/sqlite/lib/libsqlite3.so.0")

# Python was built against a newer SQLite, and names functions that this one lacks. We call none.
flags = sys.getdlopenflags()
sys.setdlopenflags(os.RTLD_LAZY)
__import__("_sqlite3")
sys.setdlopenflags(flags)
