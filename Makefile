PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# A compiled kernel hides its source, so an edited one is built again.
BUILT_FROM := pyproject.toml setup.py $(wildcard compdist/*/*_kernel.p* compdist/*/*/*_kernel.p*)

NODE_TOOLS := typescript@7.1.2 @biomejs/biome@2.6.12
NODE_BIN := $(VENV)/node/node_modules/.bin

.PHONY: demo test test-firefox test-model lint bench setup

demo: $(VENV)/installed
	$(BIN)/compdist scan examples/class --base examples/starter --top 4
	$(BIN)/compdist check examples/suspect.txt --against examples/essays --top 3

test: setup
	$(BIN)/python -m pytest -q --numprocesses auto

test-firefox: setup
	COMPDIST_TEST_BROWSER=firefox $(BIN)/python -m pytest -q --numprocesses auto -m browser

# These download the default model of --meaning on first use.
test-model: setup
	COMPDIST_TEST_MODEL=1 $(BIN)/python -m pytest -q tests/test_meaning_model.py

lint: setup $(VENV)/node/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_BIN)/tsc
	$(NODE_BIN)/biome ci --error-on-warnings

bench: setup
	$(BIN)/python benchmarks/speed.py $(FOLDER)
	$(BIN)/python benchmarks/scale.py --only waits --only growth $(INPUTS)

setup: $(VENV)/tools-installed

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: $(BUILT_FROM) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/tools-installed: $(BUILT_FROM) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[test,lint]"
	touch $@ $(VENV)/installed

$(VENV)/node/installed: Makefile | $(BIN)/python
	npm install --prefix $(VENV)/node --no-package-lock --no-audit --no-fund --loglevel=error $(NODE_TOOLS)
	touch $@
