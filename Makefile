PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test core lint sweep bench docs

play: .venv/.play
	@$(BIN)/patience play triangle

test: .venv/.dev
	@$(MAKE) --no-print-directory -j2 lint core
	$(BIN)/pytest -n auto --dist worksteal

core: patience/solver/core/libcore.so

patience/solver/core/libcore.so: $(wildcard patience/solver/core/src/*.[ch]) | $(BIN)/python
	$(BIN)/python patience/solver/core/src/build.py

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# The long runs that `make test` only samples.
sweep: .venv/.dev
	$(BIN)/pytest -m sweep

bench: .venv/.dev
	$(BIN)/python benchmarks/engine.py
	$(BIN)/python benchmarks/solver.py
	$(BIN)/python benchmarks/workbench.py

# Rewrites the generated pages.
docs: .venv/.dev
	$(BIN)/python docs/generate.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	@touch $@ .venv/.play
