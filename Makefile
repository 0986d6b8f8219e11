PYTHON ?= python3
NPM ?= $(shell command -v npm)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install -qq --disable-pip-version-check -c constraints.txt
# asyncssh merely names DSA on import, and cryptography warns of it.
QUIETLY := PYTHONWARNINGS=ignore:DSA $(BIN)/python

TOO_OLD := Tavolata needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12
NO_VENV := This Python cannot make a virtual environment. On Debian or Ubuntu: sudo apt install python3-venv
NOT_INSTALLED := Could not install what Tavolata needs. To see why: $(BIN)/pip install -c constraints.txt -e .

.PHONY: serve play test quick lint bench picture

serve: .venv/.runs  ## Start the server. Flags go in ARGS, as in: make serve ARGS="--port 2200"
	@exec $(BIN)/tavolata serve $(ARGS)

play: .venv/.runs  ## Play at this keyboard, with no server.
	@exec $(BIN)/tavolata play $(ARGS)

test: lint  ## Lint, types, layers and tests.
	$(BIN)/pytest -n auto -rfEs $(ARGS)

quick: .venv/.develops  ## The tests that need no browser or server.
	$(BIN)/pytest -n auto -rfEs --dist worksteal tests/engine tests/tui tests/test_layout.py $(ARGS)

lint: .venv/.develops $(if $(NPM),node_modules/.package-lock.json)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
ifneq ($(NPM),)
	$(NPM) run --silent lint
else
	@echo "Skipped Biome and tsc on web/: npm is not installed."; test -z "$(REQUIRE_TOOLS)"
endif

bench: .venv/.develops  ## Measure the server under load, on loopback.
	$(QUIETLY) -m tests.bench $(ARGS)

picture: .venv/.develops  ## Draw the README's picture again.
	$(QUIETLY) -m scripts.picture docs/table.png

node_modules/.package-lock.json: package-lock.json
	$(NPM) ci --no-audit --no-fund

# pip comes last, so a half-made environment is never taken for a whole one.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "$(TOO_OLD)")'
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { echo "$(NO_VENV)" >&2; exit 1; }
	@$(PYTHON) -m venv .venv

.venv/.runs: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tavolata in .venv ..."
	@$(INSTALL) -e '.[live]' || { echo "$(NOT_INSTALLED)" >&2; exit 1; }
	@touch $@

.venv/.develops: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tavolata and its development tools in .venv ..."
	@$(INSTALL) -e '.[dev]' || { echo "$(NOT_INSTALLED)" >&2; exit 1; }
	@touch $@ .venv/.runs
