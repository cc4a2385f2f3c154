#!/usr/bin/env bash
# Make .venv/old-sqlite/bin/python: the project's Python and packages, on the oldest SQLite that we
# support. The library belongs to that interpreter, so children with a clean environment get it too.
# It is conda-forge's build for Linux, fetched by micromamba or else by conda's Python library.
set -euo pipefail
cd "$(dirname "$0")/../.."

SQLITE=3.34.0
RATTLER=0.28.0
folder=$PWD/.venv/old-sqlite
site_packages() { "$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))'; }

rm -rf "$folder"
.venv/bin/python -m venv --without-pip "$folder"
if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --no-deps --prefix "$folder/sqlite" --override-channels \
        --channel conda-forge "sqlite=$SQLITE"
else
    .venv/bin/python -m pip install --quiet --disable-pip-version-check \
        --target "$folder/rattler" "py-rattler==$RATTLER"
    PYTHONPATH=$folder/rattler .venv/bin/python - "sqlite=$SQLITE" "$folder/sqlite" <<'END'
import asyncio, sys, rattler

async def install(spec, prefix):
    here = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [spec], virtual_packages=here)
    await rattler.install(packages, prefix, show_progress=False)

asyncio.run(install(*sys.argv[1:]))
END
fi

packages=$(site_packages "$folder")
cp tests/old_sqlite/use_old_sqlite.py "$packages"
echo "import site, use_old_sqlite; site.addsitedir('$(site_packages .venv)')" >"$packages/old.pth"
# Hosts' hook lines name the command that stands beside the interpreter.
sed "s|$PWD/.venv/bin/python|$folder/bin/python|" .venv/bin/approval-bot >"$folder/bin/approval-bot"
chmod +x "$folder/bin/approval-bot"

found=$(env -i "$folder/bin/python" -I -c 'import sqlite3
print(*sqlite3.connect(":memory:").execute("SELECT sqlite_version()").fetchone())')
[ "$found" = "$SQLITE" ] || {
    echo "This Python keeps to its own SQLite $found. Use one that links it as a library." >&2
    exit 1
}
echo "$folder/bin/python runs on SQLite $found"
