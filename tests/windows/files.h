// Files made and examined through Windows' own wide calls, in the working folder.
#ifndef TESTS_WINDOWS_FILES_H
#define TESTS_WINDOWS_FILES_H

#include <windows.h>

#include "assets/scratch.h"

// A cmocka group fixture. The folder 模型 gets मॉडल.gltf, a triangle 3 wide, whose buffer is ..\данные\😀.bin.
int enter_folder(void **state);

void put_file(const wchar_t *path, const void *data, size_t size);
void put_text(const wchar_t *path, const char *text);

// The first 4 KB, with a null character after them. Valid until the next call.
const char *file_start(const wchar_t *path, DWORD *size);

uint32_t count_files(const wchar_t *pattern);

#endif
