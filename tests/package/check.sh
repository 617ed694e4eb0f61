#!/bin/sh
# Builds and runs C and C++ programs against Throng, as its users would.
#   check.sh installed BUILD   packs that build and unpacks it; then find_package and pkg-config
#   check.sh fetched           FetchContent from a git URL, static and shared; then the shared one installed
set -eu
source=$(cd "$(dirname "$0")/../.." && pwd)
consumer=$source/tests/package/consumer
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() {
    expected=$1
    shift
    actual=$("$@")
    [ "$actual" = "$expected" ] || { echo "$* printed '$actual', not '$expected'" >&2 && exit 1; }
}

run_programs() {
    expect THRONG_ERROR_STALE_HANDLE "$1/core"
    expect THRONG_ERROR_IO "$1/everything"
    expect "24 pyramids drawn" "$1/headless" "$1/ring.png"
    test -s "$1/ring.png"
}

run_shader() {
    expect "3000 seeds drawn" "$1/batch" "$1/seeds.png"
}

# A C++ project with spaces in every path: an edited include is noticed, and a mistake is shown at its line.
check_shader_builds() {
    cp -R "$1" "my throng"
    cp -R "$source/tests/package/shaders" "my game"
    for generator in Ninja "Unix Makefiles"; do
        echo 'const float level = 1.0;' >"my game/my level.glsl"
        cmake -S "my game" -B "my $generator" -G "$generator" -DCMAKE_PREFIX_PATH="$work/my throng"
        cmake --build "my $generator"
        expect plain "my $generator/game"
        printf '\nconst float level = absent;\n' >"my game/my level.glsl"
        if cmake --build "my $generator" >refusal 2>&1; then exit 1; fi
        grep "my game/my level.glsl:2: error: 'absent'" refusal
        echo 'const float level = 1.0;' >"my game/my level.glsl"
        echo 'float mistake = missing;' >>"my game/surface.glsl"
        if cmake --build "my $generator" >refusal 2>&1; then exit 1; fi
        grep "my game/surface.glsl:6: error: 'missing'" refusal
        cp "$source/tests/package/shaders/surface.glsl" "my game"
    done
}

build() {
    folder=$1
    shift
    cmake -S "$consumer" -B "$folder" "$@"
    cmake --build "$folder" -j "$(nproc)"
}

# Leaves the Debian package's files in `moved`. dpkg-shlibdeps is left out, as it takes most of cpack's time.
check_packages() {
    cpack --config "$1/CPackConfig.cmake" -D CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF -B "$work/packed"
    dpkg -x packed/throng_*.deb deb
    mv deb/usr moved
    rmdir deb
    mkdir tarball
    tar -xf packed/throng-*.tar.gz -C tarball --strip-components=1
    diff -r moved tarball
    diff -r "$source/include" moved/include
    diff -r "$source/docs" moved/share/doc/throng/docs
    test -s moved/share/doc/throng/LICENSE
}

# The Debian package depends on the owner of each file that its users need.
check_dependencies() {
    dpkg -f packed/throng_*.deb Depends | tr -s ', ' '\n' >depends
    {
        for module in $(pkg-config --print-requires throng-assets throng-window | grep -v '^throng'); do
            pkg-config --path "$module"
        done
        cc -print-file-name=libmeshoptimizer.so | xargs realpath -s
        command -v glslangValidator
        command -v spirv-cross
    } >needed
    xargs dpkg -S <needed >owners
    test "$(wc -l <owners)" -ge 6
    if ldd moved/bin/throng | grep libSDL; then exit 1; fi
    expect "" sh -c 'cut -d: -f1 owners | grep -vxFf depends || true'
}

# Uses the installation in `moved`.
check_installed() {
    build found -DCMAKE_PREFIX_PATH="$work/moved" "-DCOMPONENTS=assets;window"
    run_programs found
    run_shader found
    build core-alone -DCMAKE_PREFIX_PATH="$work/moved" \
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON
    expect THRONG_ERROR_STALE_HANDLE core-alone/core
    if cmake -S "$consumer" -B found -DCOMPONENTS=sound >refusal 2>&1; then exit 1; fi
    grep "no component 'sound'" refusal

    PKG_CONFIG_PATH=$(dirname "$(find "$work/moved" -name throng.pc)")
    export PKG_CONFIG_PATH
    libdir=$(pkg-config --variable=libdir throng)
    mkdir by-hand
    # shellcheck disable=SC2046 # pkg-config prints several words
    {
        cc "$consumer/core.c" -o by-hand/core $(pkg-config --cflags --libs throng) -Wl,-rpath,"$libdir"
        cc "$source/examples/headless.c" -o by-hand/headless \
            $(pkg-config --cflags --libs throng-assets) -lm -Wl,-rpath,"$libdir"
        c++ "$consumer/cpp/everything.cpp" -o by-hand/everything \
            $(pkg-config --cflags --libs throng-assets throng-window) -Wl,-rpath,"$libdir"
    }
    run_programs by-hand
}

if [ "$1" = installed ]; then
    check_packages "$2"
    check_installed
    check_dependencies
    expect "throng $(pkg-config --modversion throng)" moved/bin/throng --version
    check_shader_builds moved
else
    # A repository of the working tree, so that uncommitted changes are tested too.
    mkdir repository
    (cd "$source" && cp -R CMakeLists.txt LICENSE cmake include src "$work/repository")
    export GIT_CONFIG_GLOBAL=/dev/null
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@localhost commit -qm Snapshot

    build fetched -DGIT_URL="file://$work/repository"
    run_programs fetched
    run_shader fetched
    build fetched -DBUILD_SHARED_LIBS=ON -DTHRONG_INSTALL=ON
    run_programs fetched
    cmake --install fetched --prefix "$work/staged"
    mv staged moved
    check_installed
    test -e "$libdir/libthrong.so"
fi
