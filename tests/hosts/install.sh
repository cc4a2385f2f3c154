#!/usr/bin/env bash
# Install the real OpenClaw, Hermes, Codex and Claude Code for `make test-hosts`, at pinned versions.
# Safe to run again: a finished part is skipped, and an unfinished one starts over.
# Launchers end up in $APPROVAL_BOT_TEST_HOSTS/bin. Needs python3, and one of: Node 24,
# micromamba, mamba, conda, or any npm.
set -euo pipefail

NODE=24.16.0
OPENCLAW=${APPROVAL_BOT_TEST_OPENCLAW:-2026.9.6}
HERMES=0.19.0
CODEX=0.177.3
CLAUDE=2.1.358

root=${APPROVAL_BOT_TEST_HOSTS:-$HOME/.cache/approval-bot-hosts}
mkdir -p "$root/bin"
root=$(cd "$root" && pwd)

# part NAME VERSION: run install_NAME in an empty folder, unless that version is there already.
part() {
    local folder=$root/$1
    if [ "$(cat "$folder/.installed" 2>/dev/null)" != "$2" ]; then
        echo "Installing $1 $2 into $folder"
        rm -rf "$folder"
        "install_$1" "$folder"
        echo "$2" >"$folder/.installed"
    fi
}

install_node() {
    local manager
    for manager in micromamba mamba conda; do
        if command -v "$manager" >/dev/null; then
            "$manager" create --yes --quiet --prefix "$1" --override-channels \
                --channel conda-forge "nodejs=$NODE"
            return
        fi
    done
    mkdir -p "$1/bin"
    if node -e 'const [a, b] = process.versions.node.split("."); process.exit(a == 24 && b >= 16 ? 0 : 1)' 2>/dev/null; then
        ln -s "$(command -v node)" "$1/bin/node"
    elif command -v npm >/dev/null; then
        npm install --prefix "$1" --no-audit --no-fund "node@$NODE"
        ln -s "$1/node_modules/node/bin/node" "$1/bin/node"
    else
        echo "OpenClaw needs Node $NODE. Install it, micromamba or npm, and run this again." >&2
        exit 1
    fi
}

npm_install() {
    mkdir -p "$1"
    npm install --prefix "$1" --ignore-scripts --no-audit --no-fund --loglevel error "$2"
}

install_openclaw() {
    npm_install "$1" "openclaw@$OPENCLAW"
    # Its own set-up step, with a throwaway home so that a real ~/.openclaw stays as it is.
    mkdir "$1/home"
    (cd "$1/node_modules/openclaw" &&
        env -i PATH="$PATH" HOME="$1/home" node scripts/postinstall-bundled-plugins.mjs)
    rm -rf "$1/home"
}

install_codex() {
    npm_install "$1" "@openai/codex@$CODEX"
}

install_claude() {
    npm_install "$1" "@anthropic-ai/claude-code@$CLAUDE"
    # The program is in a package for this platform, and runs as it is.
    local programs=("$1"/node_modules/@anthropic-ai/claude-code-*/claude)
    test -x "${programs[0]}"
    ln -s "${programs[0]}" "$1/claude"
}

install_hermes() {
    "${PYTHON:-python3}" -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check "hermes-agent==$HERMES"
}

part hermes "$HERMES" &
hermes=$!
part node "$NODE"
export PATH=$root/node/bin:$PATH
part openclaw "$OPENCLAW"
part codex "$CODEX"
part claude "$CLAUDE"
wait "$hermes"

ln -sf "$root/node/bin/node" "$root/bin/node"
ln -sf "$root/openclaw/node_modules/.bin/openclaw" "$root/bin/openclaw"
ln -sf "$root/codex/node_modules/.bin/codex" "$root/bin/codex"
ln -sf "$root/claude/claude" "$root/bin/claude"
ln -sf "$root/hermes/bin/hermes" "$root/bin/hermes"
echo "The hosts are in $root/bin"
