PYTHON ?= python3
BIN := .venv/bin
# Nothing is compiled unasked. Where a wheel is missing, `make run WHEELS=` allows it.
WHEELS ?= --only-binary :all:

# Or each process that a test starts would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run doctor demo test test-slow lint bench load

run: .venv/has-postgres
	$(BIN)/make24-bot

doctor: .venv/has-postgres
	$(BIN)/make24-bot doctor $(FLAGS)

demo: .venv/has-demo
	$(BIN)/make24-bot --demo

# Tests spend part of their time waiting, so two cores have room for more than two at once.
test: .venv/has-dev
	$(BIN)/pytest -n 3 --dist worksteal -m "not slow"

test-slow: .venv/has-dev
	$(BIN)/pytest -n 4 --dist worksteal -m slow

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.speed_text

load: .venv/has-dev
	.ci/with-postgres $(BIN)/python -m benchmarks.load

$(BIN)/pip:
	$(PYTHON) -m venv .venv

# One stamp for each extra, so that a target installs only what it needs.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check $(WHEELS) -c constraints.txt -e ".[$*]"
	touch $@
