PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# The tests start the command hundreds of times, and each start would compile it anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-long lint benchmark

run: .venv/has-run
	$(BIN)/aoe3 simulate --games 200

test: .venv/has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not long"

test-long: .venv/has-test
	$(BIN)/python -m pytest -n auto --dist worksteal -m long

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/has-benchmark
	$(BIN)/python -m pytest tests/benchmarks -s

EXTRAS_test := [test]
EXTRAS_lint := [test,lint]
EXTRAS_benchmark := [test,benchmark]

.venv/has-%: pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".$(EXTRAS_$*)"
	touch $@
