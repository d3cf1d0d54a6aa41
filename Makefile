PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test lint benchmarks

run: $(VENV)/.app
	$(BIN)/slicewise serve $(ARGS)

# Many tests start a new Python, which must not compile the sources each time where bytecode is not written.
# Browser tests wait a good part of their time, so it takes three workers to fill two cores.
test: $(VENV)/.test
	@$(BIN)/python -m compileall -q visualizer
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(VENV)/.test $(VENV)/.lint node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

benchmarks: $(VENV)/.test
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Slicewise needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.app: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/.test: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[test]'
	@(command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome) >/dev/null \
		|| $(BIN)/playwright install chromium \
		|| echo "No Chromium could be found or fetched, so the browser tests will be skipped."
	@touch $@

$(VENV)/.lint: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[lint]'
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	@command -v npm >/dev/null || { echo "Checking the scripts needs Node 18.18 or later, with npm."; exit 1; }
	npm ci --no-audit --no-fund --ignore-scripts
