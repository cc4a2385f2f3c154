PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Without bytecode, each of the tests' processes compiles the whole program again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo setup test test-system test-hosts test-old-sqlite lint bench pictures snapshots pin

run: .venv/product
	$(BIN)/approval-bot $(if $(wildcard .env),--env-file .env) run

demo setup: .venv/product
	$(BIN)/approval-bot $(if $(wildcard .env),--env-file .env) $@

# Many tests wait for a process or a timer, so four workers help even on two cores.
test: .venv/tools
	TMPDIR="$$($(BIN)/python -m tests.support.scratch)" $(BIN)/pytest -q -n 4 --dist worksteal

test-system: .venv/tools
	$(BIN)/pytest -q -m "system or browser"

test-hosts: .venv/tools
	bash tests/hosts/install.sh
	$(BIN)/pytest -q -m hosts

test-old-sqlite: .venv/old-sqlite/ready
	.venv/old-sqlite/bin/python -m pytest -q -n 4 $(ONLY)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/tools
	$(BIN)/python -m tests.bench $(if $(DATA),--data "$(DATA)") $(ONLY)

pictures: .venv/tools
	$(BIN)/python -m tests.phone $(ONLY)

snapshots: .venv/tools
	REFRESH_SNAPSHOTS=1 $(BIN)/pytest -q tests/phone -k snapshot

pin: .venv/tools
	$(PIP) uv
	$(BIN)/uv pip compile --quiet --no-header --no-annotate --universal --python-version 3.11 \
		--extra dev pyproject.toml -o constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or later is needed. Try: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/product: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) -e .
	@touch $@

.venv/tools: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) -e '.[dev]'
	@touch $@ .venv/product

.venv/old-sqlite/ready: tests/old_sqlite/install.sh tests/old_sqlite/use_old_sqlite.py | .venv/tools
	bash tests/old_sqlite/install.sh
	@touch $@
