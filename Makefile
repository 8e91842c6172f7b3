PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# Real handwriting for `make bench`, which skips scans without it.
export PROBLEMGEN_HANDWRITING_SAMPLES ?= ../shared/handwriting.zip

.PHONY: install demo test test-lowest bench

install: .venv/installed
	@$(BIN)/python scripts/system_packages.py pango

demo: install .venv/installed-scan
	$(BIN)/python -m scripts.demo

test: .venv/installed-test
	@$(BIN)/python scripts/system_packages.py pango test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --dist loadfile

# Every dependency at the lowest version that pyproject.toml allows. TESTS narrows the run.
test-lowest: .venv/installed-lowest
	@$(BIN)/python scripts/system_packages.py pango test
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --quiet --python $(LOWEST) --resolution lowest-direct --editable '.[test]'
	$(LOWEST)/bin/pytest -q $(TESTS)

bench: .venv/installed-bench
	@$(BIN)/python scripts/system_packages.py pango bench
	$(BIN)/python -m compileall -q problemgen
	$(BIN)/python -m benchmarks $(PARTS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[$*]'
	@touch $@
