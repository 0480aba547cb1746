PYTHON ?= python3
BIN := .venv/bin

.PHONY: run site test test-site quick examples lint

run: .venv/run.stamp
	$(BIN)/outflank

site: .venv/site.stamp
	@if command -v npm >/dev/null; then $(MAKE) --silent node_modules/.package-lock.json; fi
	$(BIN)/python -m outflank.lab.site site

test: .venv/dev.stamp
	$(BIN)/pytest -n 2 --dist loadfile

test-site: .venv/dev.stamp site
	$(BIN)/pytest -n 2 --dist loadfile --host site --site=site tests/hosts/browser tests/page

quick: .venv/dev.stamp
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

examples: .venv/run.stamp
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[train]'
	PATH="$(CURDIR)/$(BIN):$$PATH" examples/check

lint: .venv/dev.stamp node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install biome ci .
	$(BIN)/python -m outflank.lab.page_types
	npx --no-install tsc
	$(BIN)/python -m outflank.lab.page_support node_modules/@mdn/browser-compat-data/data.json

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	touch $@

.venv/site.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[site]'
	touch $@ .venv/run.stamp

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@ .venv/run.stamp .venv/site.stamp

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
