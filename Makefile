PYTHON ?= python3
BIN := .venv/bin
NOTEBOOKS ?= $(wildcard lessons/*.ipynb solutions/*/*.ipynb)
SELECT = -m "not sweep"
FEWER_REPEATS = 1
# The library's own tests, with no notebook or browser.
QUICK_TESTS := tests/test_public_names.py \
	$(addprefix tests/,convex analysis shapes holds cubesat hands simulation planning friction plots)
WINDOWS_PYTHON := build/windows/python/python.exe

# Tests start hundreds of Pythons, which must not each compile the library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab teach test pytest test-all test-hub test-lowest test-windows quick lint outputs benchmark site slides

lab teach:
	@$(PYTHON) start.py $@ $(ARGS)

# Tests often wait for a browser or a process, so it takes three workers to fill two cores.
# Idle maths threads would only get in their way.
test: export OPENBLAS_NUM_THREADS = 1
# On Linux, large pages mean fewer page faults.
test: export GLIBC_TUNABLES = glibc.malloc.hugetlb=1
test: export GRASP_EDU_FEWER_REPEATS = $(FEWER_REPEATS)
test: .venv/.tests
	$(MAKE) --no-print-directory --jobs 2 lint pytest SELECT='$(SELECT)'

pytest: .venv/.tests
	$(BIN)/grasp-edu release --check
	@$(BIN)/pytest --numprocesses 3 --dist loadgroup --nbval --nbval-current-env $(SELECT) $(NOTEBOOKS) tests

# Also the repeats: the whole built site, every lesson, every assignment and every random case.
test-all: SELECT =
test-all: FEWER_REPEATS =
test-all: test

quick: export OPENBLAS_NUM_THREADS = 1
quick: .venv/.tests
	$(BIN)/pytest --quiet --numprocesses 2 --dist loadfile $(QUICK_TESTS)

# The quick tests, and a class's marks, with the oldest version of each dependency that pyproject.toml allows.
# Those call their own dependencies in ways that have since been deprecated, which is not ours to fix.
test-lowest: export OPENBLAS_NUM_THREADS = 1
test-lowest: export GRASP_EDU_FEWER_REPEATS = 1
test-lowest: .venv/.tests
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --quiet --python build/lowest --resolution lowest-direct --editable '.[test]'
	build/lowest/bin/pytest --quiet --numprocesses 2 --dist loadfile -W ignore::DeprecationWarning \
		$(SELECT) $(QUICK_TESTS) tests/course/marks/test_totals.py \
		tests/course/test_self_study.py tests/demos/test_first_demos.py

# A student's and a teacher's commands, and the lessons, with Windows Python under Wine.
test-windows: .venv/.tests $(WINDOWS_PYTHON)
	GRASP_EDU_WINDOWS_PYTHON=$(WINDOWS_PYTHON) $(BIN)/pytest tests/laptops/test_a_student.py tests/laptops/windows/test_*.py

$(WINDOWS_PYTHON):
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(@D)" --platform win-64 --channel conda-forge python=3.11

# Makes real accounts, so it needs root.
test-hub: .venv/.tests
	$(if $(filter 0,$(shell id -u)),,sudo) $(BIN)/python -B -m pytest -p no:cacheprovider tests/hub

lint: .venv/.tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Reruns the notebooks and stores their outputs, with no widget state, then regenerates exercises/.
# A slow machine would show progress bars, which are no part of those outputs.
outputs: .venv/.course
	TQDM_DISABLE=1 $(BIN)/jupyter nbconvert --to notebook --execute --inplace $(NOTEBOOKS) \
		--ExecutePreprocessor.store_widget_state=False --ExecutePreprocessor.record_timing=False
	$(BIN)/jupyter nbconvert --to notebook --coalesce-streams --inplace $(NOTEBOOKS)
	$(BIN)/grasp-edu release

site: .venv/.tests
	$(BIN)/python -m publishing.website

slides: .venv/.tests
	$(BIN)/python -m publishing.decks

benchmark: .venv/.tests
	$(BIN)/python -m benchmarks.redraw
	$(BIN)/python -m benchmarks.batches
	$(BIN)/python -m benchmarks.forces
	$(BIN)/python -m benchmarks.lessons
	$(BIN)/python -m benchmarks.grading
	$(BIN)/python -m benchmarks.copying
	$(BIN)/python -m benchmarks.simulation
	$(BIN)/python -m benchmarks.predictions
	$(BIN)/python -m benchmarks.planning
	$(BIN)/python -m benchmarks.ranking
	$(BIN)/python -m benchmarks.loading
	$(BIN)/python -m benchmarks.drawings
	$(BIN)/python -m benchmarks.friction
	$(BIN)/python -m benchmarks.experiment
	$(BIN)/python -m benchmarks.live_site

$(BIN)/pip:
	$(PYTHON) start.py --version

.venv/.course: pyproject.toml | $(BIN)/pip
	$(PYTHON) start.py --version
	@touch $@

# uv is many times quicker than pip, but only pip reads a mirror or a proxy from pip.conf.
.venv/.tests: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m uv pip install --quiet --compile-bytecode --editable '.[test]' || \
		$(BIN)/python -m pip install --quiet --editable '.[test]'
	@touch .venv/.course $@
