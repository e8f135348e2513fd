PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock

.PHONY: run test lint format lock docs

# make run CONFIG=my.yaml runs your own project.
run: .venv/installed
	$(BIN)/hexapla run $(CONFIG)

test: lint
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile rules

docs: .venv/installed
	$(BIN)/python -m hexapla.config.reference docs
	$(BIN)/python -m hexapla.cli.reference docs

# Pins what is installed now. Without its "+cpu", the pin on torch fits every build.
lock: .venv/installed-dev
	$(BIN)/python -m pip list --format=freeze --exclude-editable | sed 's/+.*//' > requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Hexapla needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP_INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/python
	$(PIP_INSTALL) --editable '.[dev]'
	touch $@ .venv/installed
