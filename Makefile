PYTHON ?= python3
BIN := .venv/bin
PYTHON_ERROR = ctxbench needs Python 3.15 or newer, and $(PYTHON) is not. Name one with PYTHON=python3.15

.PHONY: demo test lint bench screenshots conformance

demo: .venv/.installed
	$(BIN)/ctxbench demo

test: lint
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev
	$(BIN)/python -m tools.benchmarks $(ARGS)

screenshots: .venv/.installed-dev
	$(BIN)/python -m tools.screenshots

conformance: .venv/.installed-dev
	$(BIN)/python -m tools.conformance recheck $(if $(VERSION),--version $(VERSION))

# An environment that an older Python created is replaced.
.venv/.python-3.15:
	$(if $(shell $(PYTHON) -c 'import sys; print("yes" * (sys.version_info >= (3, 15)))' 2>/dev/null),,$(error $(PYTHON_ERROR)))
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/.installed: pyproject.toml .venv/.python-3.15
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml .venv/.python-3.15
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.installed
