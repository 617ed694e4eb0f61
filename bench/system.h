// What the benchmarks ask of the operating system.
#ifndef BENCH_SYSTEM_H
#define BENCH_SYSTEM_H

#include <stdbool.h>

bool system_has_path(const char *path);
bool system_has_folder(const char *path);

#endif
