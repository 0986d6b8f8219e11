PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: serve play test lint bench

serve: .venv/.runs  ## Start the server. Flags go in ARGS, as in: make serve ARGS="--port 2200"
	@exec $(BIN)/tavolata serve $(ARGS)

play: .venv/.runs  ## Play at this keyboard, with no server.
	@exec $(BIN)/tavolata play $(ARGS)

test: lint  ## Lint, types, layers and tests.
	$(BIN)/pytest -n auto $(ARGS)

lint: .venv/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.develops  ## Measure the server under load, on loopback.
	$(BIN)/python -m tests.bench $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tavolata needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.runs: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Tavolata in .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/.develops: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Tavolata and its development tools in .venv ..."
	@$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.runs
