// Read before each file by scripts/lint-windows. MinGW's headers need GNU C, so they come first. After them,
// the code takes its branches for MSVC, and may not use what MSVC lacks.
#define COBJMACROS
#define ZLIB_CONST
#include <assert.h>
#include <ctype.h>
#include <d3d11_1.h>
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <immintrin.h>
#include <intrin.h>
#include <inttypes.h>
#include <io.h>
#include <limits.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <process.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <windows.h>
#include <zlib.h>

// Their branches for MSVC need its own headers.
#include <cglm/cglm.h>
#include <jansson.h>
#if __has_include(<zstd.h>)
#include <zstd.h>
#include <zstd_errors.h>
#endif

#undef __GNUC__
#undef __MINGW32__
#undef __x86_64__
#define _MSC_VER 1930
#define __INTRIN_H // Clang's own, for which MinGW's has stood in
#define small char
#undef __declspec
#undef __cdecl
#undef __forceinline
#define __forceinline inline

#pragma GCC poison __builtin_popcount __builtin_popcountll __builtin_ctz __builtin_ctzll __builtin_clz
#pragma GCC poison __builtin_clzll __builtin_expect __builtin_prefetch __builtin_unreachable                 \
    __builtin_cpu_supports
#pragma GCC poison __typeof__ __int128 _Atomic max_align_t ssize_t aligned_alloc strcasecmp strncasecmp      \
    strtok_r
#define __attribute__(attributes) MSVC has no attributes
