# Each target makes the virtual environment that it needs. Choose another Python with `make PYTHON=python3.12`.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: audit test lint format dist clean

audit: $(VENV)/installed
	$(BIN)/derivlint audit $(ARGS)

test: $(VENV)/installed-dev
	$(BIN)/pytest $(ARGS)

# mypy names a package after its folder, and the checkout may be called anything.
lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	links=$$(mktemp -d) && trap 'rm -r "$$links"' EXIT && ln -s "$$PWD" "$$links/derivlint" \
		&& MYPYPATH="$$links" $(BIN)/mypy && PYTHONPATH="$$links" $(BIN)/lint-imports --no-cache

format: $(VENV)/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

dist: $(VENV)/installed-dev
	rm -rf dist
	$(BIN)/pyproject-build

clean:
	rm -rf $(VENV) build dist derivlint-report *.egg-info .*_cache .hypothesis

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: set PYTHON=")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/installed
