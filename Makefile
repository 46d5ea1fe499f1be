# Installs what is missing, then drives the CMake presets. docs/install.md describes each target.
PRESET ?= release
JOBS ?= $(shell nproc)
PYTHON := .ci/env .venv/bin/python

.PHONY: run build package wheel test test-build bench docs results lint matrix clean

run: build
	build/bin/tourney run tournaments/cjal-vs-classics.yaml

build:
	@.ci/install build
	.ci/env cmake --preset $(PRESET) -DTOURNEY_TESTS=OFF --log-level=WARNING $(CMAKE_FLAGS)
	.ci/env cmake --build --preset $(PRESET) -j $(JOBS) -- $(NINJA_FLAGS)

package: build
	@.ci/install package
	.ci/env cpack --config build/CPackConfig.cmake -B dist

wheel:
	@.ci/install wheel
	FROM=conda CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) .ci/env .ci/wheel

test-build:
	@.ci/install build package results docs test
	.ci/env cmake --preset $(PRESET) -DTOURNEY_TESTS=ON --log-level=WARNING $(CMAKE_FLAGS)
	.ci/env cmake --build --preset $(PRESET) -j $(JOBS) -- $(NINJA_FLAGS)

test: test-build
	.ci/env ctest --preset $(PRESET) -j $(JOBS)

bench: test-build
	@.ci/install bench
	$(PYTHON) tests/bench/bench.py $(ONLY)

docs:
	@.ci/install docs
	$(PYTHON) -m mkdocs build --quiet
	@echo "Open build-docs/index.html"

results: build
	@.ci/install results
	$(PYTHON) results/regenerate.py $(ONLY)

lint: test-build
	@.ci/install lint
	.ci/lint

matrix:
	JOBS=$(JOBS) .ci/matrix $(ONLY)

clean:
	rm -rf build build-docs build-sanitize build-wheel
