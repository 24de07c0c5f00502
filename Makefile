PYTHON ?= python3
BIN := .venv/bin
CORE := patience/core
C_FILES := $(wildcard $(CORE)/src/*.[ch] $(CORE)/src/*/*.[ch] tests/*/*.c)
WARNINGS := -Wvla -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
SANITIZERS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

# The tests start Python hundreds of times, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test browser core lint lint-page sanitize sweep fuzz bench docs bundle

# With no C compiler the game still plays. `make play DEAL=` deals at random.
DEAL ?= --winnable
play: .venv/.play
	@$(MAKE) --silent core || true
	@$(BIN)/patience play triangle $(DEAL)

test: .venv/.dev
	@$(MAKE) --no-print-directory -j2 lint core
	$(BIN)/pytest -n auto --dist worksteal -m 'not sweep and not browser'

# The page, in Chromium.
browser: .venv/.dev core
	$(BIN)/pytest -n auto --dist worksteal -m 'browser and not sweep'

core: $(CORE)/libcore.so

$(CORE)/libcore.so: $(C_FILES) $(CORE)/build.py | $(BIN)/python
	$(BIN)/python $(CORE)/build.py

lint: .venv/.dev lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(CC) -std=c11 -fsyntax-only -DRULES_VERSION=0 $(WARNINGS) -x c $(C_FILES)
	$(CC) -std=c11 -fsyntax-only $(WARNINGS) -Wpadded $(CORE)/src/rules/rules.h
	$(BIN)/clang-format --dry-run --Werror $(C_FILES)

# Like the browser tests, this is skipped where its program is missing, except in CI.
ifneq ($(CI)$(shell command -v npm),)
lint-page: .venv/.dev frontend/node_modules
	frontend/node_modules/.bin/biome check --error-on-warnings
	frontend/node_modules/.bin/tsc -p frontend
	frontend/node_modules/.bin/tsc -p frontend/tsconfig.bench.json
	$(BIN)/python frontend/build.py --check
else
lint-page:
	@echo "The page's JavaScript is not linted: that needs npm."
endif

# The core's tests under AddressSanitizer and UBSan. Python's own allocator would hide the ends of the tables.
sanitize: .venv/.dev .venv/sanitized.so
	LD_PRELOAD=$$($(CC) -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0 PYTHONMALLOC=malloc \
		$(BIN)/pytest -n auto --capture=sys --core .venv/sanitized.so \
		tests/core/test_lockstep.py tests/core/test_bad_input.py tests/solver/test_agreement.py tests/solver/test_core_limits.py

.venv/sanitized.so: $(C_FILES) $(CORE)/build.py | $(BIN)/python
	$(BIN)/python $(CORE)/build.py $@ $(SANITIZERS)

# The long runs that `make test` only samples.
sweep: .venv/.dev core
	$(BIN)/python -m pip install --quiet --disable-pip-version-check ziglang
	$(BIN)/pytest -n auto --dist worksteal -m sweep

# Each reader under atheris or libFuzzer, which keep a find as .venv/crash-*; then the HTTP API under schemathesis.
FUZZ_SECONDS ?= 600
fuzz: .venv/.dev core
	$(BIN)/python -m pip install --quiet --disable-pip-version-check atheris schemathesis
	for reader in cards moves sets variants save_files; do \
		$(BIN)/python -m tests.fuzz.readers $$reader -max_total_time=$(FUZZ_SECONDS) -timeout=30 -artifact_prefix=.venv/ || exit; \
	done
	$(BIN)/python -m tests.fuzz.compiled_rules -max_total_time=$(FUZZ_SECONDS) -timeout=30 -artifact_prefix=.venv/
	$(BIN)/python -m tests.fuzz.http_api --max-time $(FUZZ_SECONDS) --request-timeout 60

bench: .venv/.dev core
	$(BIN)/python benchmarks/engine.py
	$(BIN)/python benchmarks/growth.py
	$(BIN)/python benchmarks/solver.py
	$(BIN)/python benchmarks/levels.py
	$(BIN)/python benchmarks/workbench.py
	$(BIN)/python benchmarks/gym_steps.py
	$(BIN)/python benchmarks/runtime.py

# Rewrites the generated pages.
docs: .venv/.dev
	$(BIN)/python docs/generate.py

# Rewrites the built runtime and the page's libraries. After a change to the C, it needs clang, lld and binaryen.
bundle: .venv/.dev frontend/node_modules
	$(BIN)/python frontend/build.py --libraries

frontend/node_modules: frontend/package.json
	cd frontend && npm install --silent --ignore-scripts --no-audit --no-fund
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".[dev]"
	@touch $@ .venv/.play
