PYTHON ?= python3
BIN := .venv/bin

SIDE_BY_SIDE = $(MAKE) --no-print-directory -j2

# The tests start hundreds of Python processes, and each would compile the relay afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint lint-python lint-js test-python test-js setup programs bench soak frameworks browsers screenshots

# Starts the relay. Flags go in ARGS, as in: make run ARGS="--redis redis://localhost"
run: .venv/relay
	@$(BIN)/tenka serve $(ARGS)

# The browser's tests have a process of their own, since Playwright and pytest-asyncio each want the event loop.
# The others spend much of their time waiting for servers, so they have more workers than CI has cores,
# and the linters run beside them.
test: setup
	@$(SIDE_BY_SIDE) test-python lint-python test-js
	$(BIN)/pytest -q -n 2 --dist worksteal tests/browser

test-python:
	$(BIN)/pytest -q -n 4 --dist worksteal --ignore tests/browser --ignore tests/frameworks --ignore tests/other_browsers

test-js: lint-js
	node --test --test-reporter=spec $$(find tests/client -name '*.test.js')

lint: setup
	@$(SIDE_BY_SIDE) lint-python lint-js

lint-python:
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

lint-js:
	npx biome check --error-on-warnings
	npx tsc -p .

setup: | $(BIN)/pip
	@$(SIDE_BY_SIDE) .venv/tools programs

programs:
	@sh scripts/install_programs.sh node npm redis-server chromium curl caddy nginx docker-compose systemd-analyze
	@$(MAKE) --no-print-directory node_modules/.package-lock.json

bench: setup
	$(BIN)/python -m benchmarks.relay $(ARGS)

soak: setup
	$(BIN)/python -m tests.faults.soak --faults 1000

frameworks: setup
	$(BIN)/pytest -q tests/frameworks

browsers: setup
	@sh scripts/install_programs.sh WebKitWebDriver firefox-esr Xvfb
	$(BIN)/pytest -q tests/other_browsers

screenshots: setup
	$(BIN)/python -m scripts.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tenka Relay needs Python 3.11 or later: set PYTHON to one.")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh scripts/install_programs.sh python3-venv
	$(PYTHON) -m venv .venv

.venv/relay: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/tools: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/relay

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
