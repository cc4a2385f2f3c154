#!/bin/sh
# Install or upgrade approval-bot under its own account. Run it as root; it starts nothing.
#
#   PYTHON=PATH    the interpreter, which every account must be able to run (/usr/bin/python3)
#   DESTDIR=PATH   lay out accounts, folders and units under PATH, and install no package
set -eu
umask 022
deploy=$(cd "$(dirname "$0")" && pwd)
root=${DESTDIR:-}
python=${PYTHON:-/usr/bin/python3}

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

[ "$(id -u)" = 0 ] || fail "Run it as root."
command -v systemd-sysusers >/dev/null || fail "It needs systemd. See docs/deploy.md for others."

place() { install -D -m "$1" "$deploy/$2" "$root$3"; }
place 644 accounts/sysusers.conf /etc/sysusers.d/approval-bot.conf
place 644 accounts/tmpfiles.conf /etc/tmpfiles.d/approval-bot.conf
systemd-sysusers --root="${root:-/}" approval-bot.conf
systemd-tmpfiles --root="${root:-/}" --create approval-bot.conf

if [ -z "$root" ]; then
    runuser -u approval-bot -- "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        fail "Set PYTHON to a Python 3.11 or later that every account can run."
    "$python" -m venv /opt/approval-bot
    /opt/approval-bot/bin/pip install --quiet -c "$deploy/../constraints.txt" "$deploy/.."
fi

place 755 accounts/approval-bot /usr/local/bin/approval-bot
for unit in approval-bot.service approval-bot-worker@.service; do
    place 644 "systemd/$unit" "/etc/systemd/system/$unit"
done
if [ -z "$root" ] && [ -d /run/systemd/system ]; then
    systemctl daemon-reload
fi
echo "Installed. docs/deploy.md has the next steps, under \"Its own account\"."
