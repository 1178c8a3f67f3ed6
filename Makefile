# Short commands over CMake. `make help` lists them.

JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
CMAKE_FLAGS ?=
CTEST_FLAGS ?=
MAKEFLAGS += --no-print-directory

# A folder keeps the generator that it was first configured with.
generator = $(if $(wildcard $(1)/CMakeCache.txt),,$$(command -v ninja >/dev/null && echo -G Ninja))
configure = cmake -S . -B $(1) $(call generator,$(1)) --log-level=NOTICE $(2) $(CMAKE_FLAGS)
compile = cmake --build $(1) --parallel $(JOBS)
run_tests = ctest --test-dir $(1) --parallel $(JOBS) --output-on-failure --no-tests=error $(CTEST_FLAGS)

.PHONY: ports bindings pin packages test-packages amalgamation
.PHONY: fuzz coverage
.PHONY: all play run test sanitize lint format clean help
.PHONY: sanitize-threads bench bench-guard

all: ## Build the library and build/bosskit
	@scripts/need.sh build
	@$(call configure,build,-DBOSSKIT_TESTS=OFF)
	@$(call compile,build)

play: ## Install SDL2 if need be, and open the menu of fights
	@scripts/need.sh build play
	@$(MAKE) all
	@build/bosskit play

run: all ## Fight the three standard enemies against the average bot
	@for enemy in retro duelist melee; do \
	  echo; build/bosskit sim std/$$enemy.boss --bot average --fights 1000 --seed 1 || exit 1; \
	done

test: ## Build and run the tests
	@scripts/need.sh build test play screen physics studio
	@$(call configure,build,-DBOSSKIT_TESTS=ON)
	@$(call compile,build)
	@$(call run_tests,build)

sanitize: ## Run the tests under AddressSanitizer and UBSan, in build-san/
	@scripts/need.sh build test play screen physics studio
	@$(call configure,build-san,-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 '-DBOSSKIT_SANITIZE=$(SANITIZERS)')
	@$(call compile,build-san)
	@$(call run_tests,build-san)
SANITIZERS = address,undefined,float-cast-overflow

sanitize-threads: ## Run the test of threads under ThreadSanitizer, in build-tsan/
	@scripts/need.sh build test play screen physics studio
	@$(call configure,build-tsan,-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 -DBOSSKIT_SANITIZE=thread)
	@$(call compile,build-tsan) --target test_ticking_threads
	@$(call run_tests,build-tsan) --tests-regex ticking_threads

fuzz: ## Run a short seeded pass of each fuzzer; FOR=600 runs each for that many seconds
	@JOBS=$(JOBS) scripts/fuzz.sh $(FOR)

coverage: ## Measure the branch coverage of the library, and fail under 93%
	@JOBS=$(JOBS) scripts/coverage.sh

bench: ## Measure speed and memory; PART=times or PART=counts takes only those
	@scripts/need.sh build bench node
	@$(call configure,build)
	@$(call compile,build) --target bosskit_bench
	@bench/run.sh $(PART)
PART = all

bench-guard: ## Check instruction counts against bench/limits.txt, and lint the benchmark's JavaScript
	@$(MAKE) bench PART=guard
	@npm --prefix bench/mistreevous ci --loglevel=error
	@npm --prefix bench/mistreevous run --silent lint

ports: ## Check equal bits on every platform, and the bindings; TARGETS="gcc wasm" picks some
	@JOBS=$(JOBS) tests/ports/run.sh $(TARGETS)

bindings: ## Write the bindings' raw declarations from include/bosskit/; CHECK=1 fails if they are out of date
	@scripts/need.sh build wasm node
	@node bindings/js/generator/main.js $(if $(CHECK),--check)

pin: ## Accept a change in behaviour: rewrite the hash and the scenario that `make ports` expects
	@JOBS=$(JOBS) tests/ports/run.sh --pin

packages: ## Package the tool, with its window and studio, and the libraries, in build/packages/
	@scripts/need.sh build play packages
	@$(MAKE) studio-build
	@$(call compile,build)
	@cpack --config build/CPackConfig.cmake

amalgamation: ## Write the library as two files, in build/amalgamation/
	@scripts/need.sh build
	@cmake -DOUT=build/amalgamation -P cmake/amalgamate.cmake
	@ls build/amalgamation/*

test-packages: ## Run a boss outside the checkout, through each way of taking the library
	@JOBS=$(JOBS) tests/packages/run.sh

.PHONY: studio studio-build studio-test playground

# The build speaks on stderr, so that the studio's address is the first line of stdout.
studio: ## Build the studio and open FILE in it; STUDIO_FLAGS=--no-open leaves the browser closed
	@$(MAKE) studio-build >&2
	@build/bosskit studio "$(FILE)" $(STUDIO_FLAGS)
FILE = bosses/bellkeeper.boss

studio-build: ## Build build/bosskit with the studio in it
	@scripts/need.sh build studio wasm node
	@$(call configure,build,-DBOSSKIT_STUDIO=ON)
	@$(call compile,build) --target bosskit_cli

studio-test: ## Lint the studio's page, and test it in Chromium, and its main paths in Firefox
	@scripts/need.sh test headless firefox
	@$(MAKE) studio-build CMAKE_FLAGS="-DBOSSKIT_TESTS=ON $(CMAKE_FLAGS)"
	@$(call compile,build) --target studio_game_recorder
	@npm --prefix tools/studio run --silent lint
	@node --test --test-concurrency=$(JOBS) tests/studio/*.test.mjs
	@STUDIO_BROWSER=firefox node --test --test-concurrency=$(JOBS) $(MAIN_PATHS:%=tests/studio/%.test.mjs)
MAIN_PATHS = editing playing saving sliders

playground: ## Build the studio as static files, in build/playground/
	@scripts/build-studio.sh build/playground

.PHONY: vscode editor-test

vscode: ## Build build/bosskit, and pack the VS Code extension as build/bosskit.vsix
	@scripts/need.sh build
	@$(call configure,build)
	@$(call compile,build) --target bosskit_cli
	@scripts/pack-vscode.sh

editor-test: vscode ## Lint the extension, and test the language server in Neovim and code-server
	@tests/editor/run.sh

lint: ## Check the format, and run clang-tidy and shellcheck
	@scripts/need.sh build test play physics studio lint
	@$(call configure,build,-DBOSSKIT_TESTS=ON)
	@scripts/lint.sh

format: ## Rewrite the C sources in the project's format
	@scripts/need.sh lint
	@scripts/lint.sh --format

clean: ## Remove the build folders
	rm -rf build build-fuzz build-coverage build-san build-tsan build-ports build-wasm

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-17s %s\n", $$1, $$2 }' Makefile
