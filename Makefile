# Short cuts for Debian and Ubuntu. The build itself is CMake's: see docs/building.md.

export CMAKE_GENERATOR ?= Ninja
export THRONG_SHADER_CACHE ?= $(CURDIR)/build-shaders/cache
JOBS ?= $(shell nproc)
MINUTES ?= 20
CTEST = ctest --output-on-failure --no-tests=error --timeout 600 -j $(JOBS)
# Mesa would spend most of a small test's time optimising shaders that then draw a few pixels.
QUICK_MESA = GALLIVM_PERF=nopt
# GCC 12's LeakSanitizer can misjudge where Mesa's thread-local storage lies, and then crashes at exit.
ASAN = ASAN_OPTIONS=quarantine_size_mb=32:intercept_tls_get_addr=0

.PHONY: all demo package test lint test-sanitize test-release test-windows test-packages d3d11-shaders fuzz soak format clean

all:
	scripts/install-packages build
	cmake -B build -DCMAKE_BUILD_TYPE=Release
	cmake --build build -j $(JOBS) --target programs

demo: all
	cd build && ./throng demo

package: all
	scripts/install-packages package
	cd build && cpack

# Two at a time, so that one's downloads and single jobs leave no core idle.
test:
	$(MAKE) -j 2 --output-sync=target JOBS=$(JOBS) test-windows test-sanitize test-release

test-packages:
	scripts/install-packages test

# clang-tidy runs beside the compiler, so it sees only the files that changed since the last run.
lint: test-packages
	scripts/style
	cmake -B build-sanitize -C cmake/checked.cmake
	cmake --build build-sanitize -j $(JOBS)

test-sanitize: lint
	$(ASAN) $(QUICK_MESA) $(CTEST) --test-dir build-sanitize -LE release

test-release: test-packages
	cmake -B build -DCMAKE_BUILD_TYPE=Release -DTHRONG_TESTS=ON
	cmake --build build -j $(JOBS) --target programs release-tests
	$(CTEST) --test-dir build -L release

test-windows: test-packages
	scripts/install-packages windows
	scripts/mingw-dependencies
	cmake -B build-windows --toolchain cmake/mingw-w64.cmake -DTHRONG_TESTS=ON -DTHRONG_STRICT=ON \
		-DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-O1 -DTHRONG_HLSL_COMPILER=
	cmake --build build-windows -j $(JOBS) --target programs windows-tests
	scripts/lint-windows tidy
	scripts/lint-windows msvc
	$(QUICK_MESA) scripts/with-wine build-windows/wine $(CTEST) --test-dir build-windows -L windows

soak: test-packages
	cmake -B build -DCMAKE_BUILD_TYPE=Release -DTHRONG_TESTS=ON
	cmake --build build -j $(JOBS) --target strength_soak
	THRONG_TEST_FRAMES=100000 THRONG_TEST_VALIDATE=0 build/tests/bin/strength_soak

# Needs an HLSL compiler: see generated/README.md.
d3d11-shaders:
	cmake -B build-shaders -DTHRONG_TESTS=ON
	cmake --build build-shaders --target d3d11-shaders

# Each reader for MINUTES. See docs/files.md.
fuzz:
	scripts/install-packages fuzz
	CC=clang CXX=clang++ cmake -B build-fuzz -DTHRONG_FUZZ=ON -DTHRONG_SANITIZE=ON -DTHRONG_WINDOW=OFF \
		-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1'
	cmake --build build-fuzz -j $(JOBS) --target fuzzers
	printf '%s\n' gltf tiled bmfont | xargs -P $(JOBS) -I READER scripts/fuzz READER $$((60 * $(MINUTES)))

format:
	scripts/style --fix

clean:
	rm -rf build-shaders build build-fuzz build-sanitize build-windows build-mingw-dependencies
