#include <locale.h>
#include <stdio.h>
#include <windows.h>

#include <shellapi.h>

#include "assets/scratch.h"

static wchar_t wide_folder[MAX_PATH + 2];
static char folder[3 * MAX_PATH];

// No code page but UTF-8 holds all of the name.
int scratch_create(void **state) {
    (void)state;
    const DWORD length = GetTempPathW(MAX_PATH, wide_folder);
    swprintf(wide_folder + length, MAX_PATH - length, L"throng-é树д-%lu-%lu", GetCurrentProcessId(),
             GetTickCount());
    WideCharToMultiByte(CP_UTF8, 0, wide_folder, -1, folder, sizeof folder, NULL, NULL);
    for (char *slash = folder; (slash = strchr(slash, '\\')) != NULL;)
        *slash = '/';
    return CreateDirectoryW(wide_folder, NULL) ? 0 : -1;
}

int scratch_remove(void **state) {
    (void)state;
    SetCurrentDirectoryW(L"\\");
    return SHFileOperationW(
        &(SHFILEOPSTRUCTW){.wFunc = FO_DELETE, .pFrom = wide_folder, .fFlags = FOF_NO_UI});
}

const char *scratch_root(void) {
    return folder;
}

void scratch_add_folder(const char *name) {
    wchar_t wide[MAX_PATH];
    require(MultiByteToWideChar(CP_UTF8, 0, scratch_path(name), -1, wide, MAX_PATH));
    CreateDirectoryW(wide, NULL);
}

int scratch_enter(void) {
    return SetCurrentDirectoryW(wide_folder) ? 0 : -1;
}

const char *use_other_decimal_point(void) {
    require(setlocale(LC_NUMERIC, "German_Germany"));
    return ",";
}

int run_program(const char *const arguments[]) {
    print_message("skipped for want of the program %s, which the tests use on Linux alone\n", arguments[0]);
    skip();
    return -1;
}
