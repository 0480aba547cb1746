PYTHON ?= python3
BIN := .venv/bin

.PHONY: run watch site test test-site quick examples lint lint-page

run: .venv/run.stamp
	$(BIN)/python -m tools.bundle
	$(BIN)/outflank

watch: .venv/run.stamp
	$(BIN)/python -m tools.bundle --watch

site: .venv/site.stamp
	@if command -v npm >/dev/null; then $(MAKE) --silent node_modules/dev.stamp; fi
	$(BIN)/python -m tools.site site

test: .venv/dev.stamp
	$(BIN)/pytest -n 2 --dist loadfile

test-site: .venv/dev.stamp site
	$(BIN)/pytest -n 2 --dist loadfile --host site --site=site tests/hosts/browser tests/page

quick: .venv/dev.stamp
	$(BIN)/pytest -n 2 --dist loadfile -m "not slow"

examples: .venv/run.stamp
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[examples]'
	PATH="$(CURDIR)/$(BIN):$$PATH" examples/check

lint: .venv/dev.stamp lint-page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-page: .venv/dev.stamp node_modules/dev.stamp
	npx --no-install biome ci .
	$(BIN)/python -m tools.page_types
	npx --no-install tsc
	$(BIN)/python -m tools.bundle
	npx --no-install eslint src/outflank/hosts/server/static

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt package-lock.json | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	touch $@

.venv/site.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[site]'
	touch $@ .venv/run.stamp

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@ .venv/run.stamp .venv/site.stamp

node_modules/dev.stamp: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
