# Every target sets up what it needs. ARGS goes to the command: make test ARGS="tests/engine -x"

PYTHON ?= python3
# Tests spend much of their time waiting on servers, so a few run at once even on two cores.
JOBS ?= 3
BIN := $(CURDIR)/.venv/bin
INSTALL := "$(BIN)/python" -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
NODE_FOLDERS := examples/node tools/description tools/web
NODE_TOOLS := $(if $(shell command -v npm),$(NODE_FOLDERS:%=%/node_modules/.installed))
# Whole runs of the tools, browsers, killed processes, hosting, upgrades and installing the package.
SLOW_TESTS := tests/chaos/test_run.py tests/bench/test_bench.py tests/description/test_schemathesis.py
SLOW_TESTS += tests/web $(wildcard tests/*/test_browser.py) tests/private/test_classroom.py
SLOW_TESTS += tests/faults tests/ops tests/deploy tests/upgrade tests/package
PYTEST := "$(BIN)/python" -m tools.stack run -- python -m pytest
IN_PARALLEL := --numprocesses $(JOBS) --dist loadfile --durations 20
export PATH := $(BIN):$(PATH)
# The tests start hundreds of processes, and each would compile the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run check test test-slow stack lint describe demo bench chaos

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile

run: .venv/.run ## Serve on SQLite, with nothing else to set up
	@"$(BIN)/python" manage.py serve $(ARGS)

check: lint ## Lint, and run the tests that start no process
	@CI= "$(BIN)/python" -m pytest -p tests.quick --quiet $(or $(ARGS),--numprocesses auto --maxprocesses 4 --dist worksteal)

test: .venv/.dev $(NODE_TOOLS) ## Run the tests on a throwaway Postgres and Redis
	@$(PYTEST) $(or $(ARGS),$(IN_PARALLEL) $(SLOW_TESTS:%=--ignore %))

test-slow: .venv/.dev $(NODE_TOOLS) ## Test browsers, killed processes, hosting, upgrades, the tools and the wheel
	@$(PYTEST) $(or $(ARGS),$(IN_PARALLEL) $(SLOW_TESTS))

stack: .venv/.dev ## Serve on a throwaway Postgres and Redis, with a Celery worker
	@"$(BIN)/python" -m tools.stack up $(ARGS)

lint: .venv/.dev $(NODE_TOOLS) ## Check format, style, types and the direction of imports
	"$(BIN)/ruff" format --check
	"$(BIN)/ruff" check
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"
ifdef NODE_TOOLS
	npm run --silent --prefix tools/web check
else
	@echo "!!! SKIPPED: the web client's checks need node and npm on PATH."
endif

describe: .venv/.dev $(filter tools/web/%,$(NODE_TOOLS)) ## Rewrite docs/openapi.json, docs/asyncapi.json and the SDK's types from the code
	@DUEL2048_DATA_DIR=.local/describe DATABASE_URL= REDIS_URL= "$(BIN)/python" manage.py describe docs
	@"$(BIN)/python" -m tools.sdk_types
ifdef NODE_TOOLS
	@npm run --silent --prefix tools/web declare
endif

demo: .venv/.dev ## Watch two bots duel
	@"$(BIN)/python" -m tools.demo $(ARGS)

bench: .venv/.dev ## Measure speed
	@"$(BIN)/python" -m tools.bench $(ARGS)

chaos: .venv/.dev ## Break the stack under load and check that nothing is lost
	@"$(BIN)/python" -m tools.chaos $(ARGS)

.venv/.made:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("duel2048 needs Python 3.11 or later: make PYTHON=python3.11 ...")'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.run: .venv/.made pyproject.toml constraints.txt
	@echo "Installing duel2048 into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/.dev: .venv/.made pyproject.toml constraints.txt
	@echo "Installing duel2048 and its development tools into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.run

%/node_modules/.installed: %/package.json
	npm install --prefix $* --no-audit --no-fund --no-package-lock
	@mkdir -p $(@D) && touch $@
