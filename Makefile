PYTHON ?= python3
BIN := .venv/bin
CPP_SOURCES = $(shell git ls-files '*.h' '*.cpp')
# cuda12 or cuda13 if there is an NVIDIA driver, else nothing.
CUDA_EXTRA = $(shell nvidia-smi 2>/dev/null | sed -n 's/.*CUDA Version: \(1[23]\).*/[cuda\1]/p')

.PHONY: demo build test lint format bench accuracy bounds pages docs tables conformance gpu-wheels gpu-check
.PHONY: gpu-counts install-check versions-check arm-check x86-check sanitize-check large-check reference
.PHONY: wheel frameworks-check drop-in-check

# The wheel and `build` compile in one folder, so whichever comes second has nothing left to do.
PIP_BUILD = PATH="$(CURDIR)/$(BIN):$$PATH" pip $(1) -q --no-build-isolation --no-deps -Cbuild-dir=build/dev

# A wheel, installed in an environment of its own.
demo: wheel
	$(PYTHON) -m venv build/demo
	build/demo/bin/pip uninstall -qqy xspecial
	build/demo/bin/pip install -q -r requirements/demo.txt "$$(echo build/wheel/*.whl)$(CUDA_EXTRA)"
	build/demo/bin/python -m examples.fit_distributions

wheel: .venv/build.installed
	rm -rf build/wheel
	$(call PIP_BUILD,wheel) -w build/wheel .

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt requirements/build.txt | $(BIN)/python
	$(BIN)/pip install -q -r $<
	touch $@

# Only one pip at a time may write to the environment.
.venv/docs.installed: | .venv/test.installed

build: .venv/test.installed
	$(call PIP_BUILD,install) -e .

test: build
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/test.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/clang-format --dry-run -Werror $(CPP_SOURCES)

format: .venv/test.installed
	$(BIN)/ruff format
	$(BIN)/clang-format -i $(CPP_SOURCES)

bench: build .venv/bench.installed
	$(BIN)/python -m benchmarks.cpu
	$(BIN)/python -m benchmarks.cpu_avx2
	$(BIN)/python -m benchmarks.cliffs
	$(BIN)/python -m benchmarks.reductions
	$(BIN)/python -m benchmarks.tables speed
	$(BIN)/python -m benchmarks.limits
	$(BIN)/python -m benchmarks.scaling
	$(BIN)/python -m benchmarks.frameworks
	$(BIN)/python -m benchmarks.small_calls
	$(BIN)/python -m benchmarks.scalar_calls
	$(BIN)/python -m benchmarks.linalg
	$(BIN)/python -m benchmarks.sparse
	$(MAKE) pages

gpu-counts: build
	$(BIN)/python -m benchmarks.gpu_counts
	$(MAKE) pages

accuracy: build
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.tables accuracy
	$(BIN)/python -m benchmarks.peer_accuracy
	$(BIN)/python -m benchmarks.operation_accuracy
	$(MAKE) pages

bounds: build
	$(BIN)/python -m tools.bounds.sweep
	$(BIN)/python -m tools.bounds.search
	$(MAKE) pages

# The lists, tables and plots in the Markdown pages.
pages: build .venv/docs.installed
	$(BIN)/python -m docs._manual

docs: build .venv/docs.installed
	$(BIN)/sphinx-build -q -j auto -W --keep-going docs build/docs

conformance: build
	$(BIN)/python array-api-tests-config/run.py numpy

# Checks that are too slow for CI; see docs/development.md.
install-check sanitize-check: %-check: .venv/build.installed
	tools/checks/$*.sh

frameworks-check: wheel
	tools/checks/frameworks.sh

versions-check arm-check x86-check: %-check: reference
	tools/checks/$*.sh

reference: build
	mkdir -p build/checks
	$(BIN)/python -m tools.checks.record build/checks/reference.npz

DROP_IN = $(BIN)/pytest -q -n auto -c /dev/null -p no:cacheprovider -p tools.checks.drop_in --pyargs
drop-in-check: build
	PYTHONPATH=. $(DROP_IN) scipy.special -m "not xslow"
	PYTHONPATH=. $(DROP_IN) scipy.stats -m "not slow and not xslow"

large-check: build
	$(BIN)/python -m tools.checks.large

tables: .venv/test.installed
	$(BIN)/python -m tools.coefficients $(FOLDERS)
	$(BIN)/clang-format -i xspecial/_kernels/*/tables.h

# gpu-check uses $(PYTHON) as it is, and no network. docs/gpu.md lists what that must have.
GPU_PYTHON_VERSION ?= 3.12
gpu-wheels:
	$(PYTHON) -m pip download -q --no-deps --only-binary=:all: --dest wheels \
	  --python-version $(GPU_PYTHON_VERSION) --platform manylinux_2_28_x86_64 \
	  --platform manylinux2014_x86_64 array-api-compat threadpoolctl python-flint ndindex pytest-json-report pytest-metadata

gpu-check:
	PYTHON=$(PYTHON) tools/checks/gpu.sh $(PARTS)
