#!/bin/sh
# Holds the manual to the code: its programs compile, its fragments call the API as it is, and the names, files and
# headings that it mentions exist.
set -eu
cd "$(dirname "$0")/../.."
export LC_ALL=C
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Each block of C that has a main becomes a file. The others become functions of one file, unless they define their own.
extract() {
    cat >"$work/fragments.c" <<END
#include <stdio.h>
#include <throng/throng.h>
#include <throng/vulkan.h>
throng_context *gpu, *context;
throng_window *window;
throng_scene *scene;
throng_camera camera;
throng_error error;
END
    rm -f "$work"/program*.c
    awk -v work="$work" '
        /^```c$/ { code = "#line " FNR + 1 " \"" FILENAME "\"\n"; count++; next }
        code && /^```$/ {
            if (code ~ /\nint main\(/) print code >(work "/program" count ".c")
            else if (code ~ /\n[a-z_]+ [a-z_]+\([^;=]*\) [{]\n/) print code >>(work "/fragments.c")
            else print "void fragment" count "(void) {\n" code "}" >>(work "/fragments.c")
            code = ""
        }
        code { code = code $0 "\n" }' "$@"
}

check_code() {
    extract "$@"
    for program in "$work"/program*.c; do
        gcc -std=c17 -Wall -Wextra -Wno-missing-field-initializers -Werror -Iinclude -c "$program" -o "$work/program.o" 2>&1 ||
            echo "a program does not compile"
    done
    # Fragments use variables that they do not declare, so only complaints about the API count.
    gcc -std=c17 -fsyntax-only -Iinclude "$work/fragments.c" 2>&1 |
        grep -E 'fatal error|has no member|too (few|many) arguments|incompatible|excess elements|without a cast' || true
}

# Shaders, tests and file formats have names that no header holds.
check_names() {
    pattern='\b(throng|THRONG)_[A-Za-z][A-Za-z0-9_]*'
    grep -rhoE "$pattern" include src cmake scripts tests/support tests/strength CMakeLists.txt Makefile | sort -u >"$work/known"
    grep -HoE "$pattern" "$@" | sort -u | awk -F: '
        NR == FNR { known[$0]; all = all " " $0; next }
        !($2 in known) && !($2 ~ /_$/ && index(all, " " $2)) { print $1 ": no such name: " $2 }' "$work/known" -
}

has_heading() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' | grep -qx -- "$2"
}

check_links() {
    grep -HoE '(\]\(|src=")[^)"]+' "$@" | sed 's/:](/ /; s/:src="/ /' | grep -v '://' | while read -r page link; do
        file=${page%/*}/${link%%#*}
        case $link in "#"*) file=$page ;; esac
        if [ ! -e "$file" ]; then
            echo "$page: no such file: $link"
        elif [ "${link#*#}" != "$link" ] && ! has_heading "$file" "${link#*#}"; then
            echo "$page: no such heading: $link"
        fi
    done
    # shellcheck disable=SC2016 # Markdown's backticks
    grep -HoE '`(bench|cmake|examples|scenes|scripts|src|tests|tool)/[A-Za-z0-9_./-]*`' "$@" | tr -d '`' |
        while IFS=: read -r page file; do
            [ -e "$file" ] || echo "$page: no such file: $file"
        done
}

check() {
    check_code "$@"
    check_names "$@"
    check_links "$@"
}

# First, that each kind of mistake is noticed.
cat >"$work/stale.md" <<'END'
```c
int main(void) { return missing; }
```
```c
throng_scene_create(gpu, &(throng_scene_options){.absent = true});
```
`throng_absent`, `src/absent.c`, [a page](absent.md), <img src="absent.png"> and [a heading](#absent).
END
check "$work/stale.md" >"$work/found"
for mistake in "does not compile" "no member named 'absent'" "name: throng_absent" "file: src/absent.c" "file: absent.md" \
    "file: absent.png" "heading: #absent"; do
    grep -q "$mistake" "$work/found" || { echo "the check missed this: $mistake" && exit 1; }
done

check ./README.md docs/*.md >"$work/found"
cat "$work/found"
test ! -s "$work/found"
