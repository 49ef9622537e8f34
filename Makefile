PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
# Without bytecode, each process that the tests start would compile its libraries again.
PYTEST := PYTHONDONTWRITEBYTECODE= OMP_NUM_THREADS=1 $(BIN)/pytest \
	--numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
TRAINING := training app/lab app/test_train.py test_every_game.py

.PHONY: serve test quick lint format image platforms browser

serve: .venv/.site
	$(BIN)/qarcade serve

test: .venv/.dev browser
	$(PYTEST)

quick: .venv/.dev
	$(PYTEST) --numprocesses 2 -m 'not server' $(addprefix --ignore tests/,browser $(TRAINING))

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python tools/api_types.py --check
	npx biome ci --error-on-warnings
	npx tsc

format: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIN)/python tools/api_types.py
	npx biome check --write

image:
	PYTHON=$(PYTHON) deploy/image.sh

platforms: .venv/.dev
	xvfb-run --auto-servernum env $(PYTEST) tests/platforms

browser: .venv/.dev
	@tests/browser/install-chromium.sh $(BIN)/playwright

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --no-compile --editable '.[dev]'
	touch $@ .venv/.site

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
