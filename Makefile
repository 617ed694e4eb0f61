# Short cuts for Debian and Ubuntu. The build itself is CMake's: see docs/building.md.

export CMAKE_GENERATOR ?= Ninja
export THRONG_SHADER_CACHE ?= $(CURDIR)/build-shaders/cache
JOBS ?= $(shell nproc)
CTEST = ctest --output-on-failure --no-tests=error --timeout 600 -j $(JOBS)

.PHONY: all demo test lint test-sanitize test-release test-packages d3d11-shaders format clean
.NOTPARALLEL:

all:
	scripts/install-packages build
	cmake -B build -DCMAKE_BUILD_TYPE=Release
	cmake --build build -j $(JOBS) --target programs

demo: all
	cd build && ./throng demo

test: lint test-sanitize test-release

test-packages:
	scripts/install-packages test

# clang-tidy runs beside the compiler, so it sees only the files that changed since the last run.
lint: test-packages
	scripts/style
	cmake -B build-sanitize -C cmake/checked.cmake
	cmake --build build-sanitize -j $(JOBS)

test-sanitize: lint
	$(CTEST) --test-dir build-sanitize -LE release

test-release: test-packages
	cmake -B build -DCMAKE_BUILD_TYPE=Release -DTHRONG_TESTS=ON
	cmake --build build -j $(JOBS) --target programs release-tests
	$(CTEST) --test-dir build -L release

# Needs an HLSL compiler: see generated/README.md.
d3d11-shaders:
	cmake -B build-shaders -DTHRONG_TESTS=ON
	cmake --build build-shaders --target d3d11-shaders

format:
	scripts/style --fix

clean:
	rm -rf build-shaders build build-sanitize
