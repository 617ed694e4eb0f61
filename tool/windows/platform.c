// The program's manifest makes the command line and the narrow calls UTF-8.
#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum {
    PATH_UNITS = PLATFORM_PATH_BYTES / 3
};

static UINT found_code_page;

// The console outlives the program.
static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(found_code_page);
}

void platform_start(void) {
    found_code_page = GetConsoleOutputCP();
    if (found_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    // Unbuffered, a character's bytes would reach the console one at a time.
    setvbuf(stdout, NULL, _IOFBF, 16384);
    setvbuf(stderr, NULL, _IOFBF, 16384);
}

// Services and remote shells have no monitor.
bool platform_has_display(void) {
    USEROBJECTFLAGS station = {0};
    return GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station, NULL) &&
           station.dwFlags & WSF_VISIBLE;
}

bool platform_has_terminal(void) {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// Empty for a path that is too long.
static void spell_out_wide(const char *path, wchar_t whole[PATH_UNITS]) {
    wchar_t wide[PATH_UNITS];
    const DWORD length = MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_UNITS)
                             ? GetFullPathNameW(wide, PATH_UNITS, whole, NULL)
                             : 0;
    whole[length < PATH_UNITS ? length : 0] = L'\0';
}

void platform_spell_out(const char *path, char whole[PLATFORM_PATH_BYTES]) {
    wchar_t wide[PATH_UNITS];
    spell_out_wide(path, wide);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, whole, PLATFORM_PATH_BYTES, NULL, NULL);
}

// Permissions are not examined: only the write itself can tell.
int platform_check_output(const char *path) {
    char whole[PLATFORM_PATH_BYTES];
    platform_spell_out(path, whole);
    char *slash = strrchr(whole, '\\');
    if (!slash)
        return ENAMETOOLONG;
    if (strncmp(whole, "\\\\.\\", 4) == 0) // a device or a pipe
        return 0;
    const DWORD old = GetFileAttributesA(whole);
    if (old != INVALID_FILE_ATTRIBUTES)
        return old & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : old & FILE_ATTRIBUTE_READONLY ? EACCES : 0;
    if (slash[1] == '\0')
        return EISDIR;
    slash[1] = '\0';
    // These calls may not reach a long path that the library can.
    return strlen(whole) < MAX_PATH && GetFileAttributesA(whole) == INVALID_FILE_ATTRIBUTES ? ENOENT : 0;
}

static bool identify(HANDLE file, BY_HANDLE_FILE_INFORMATION *identity) {
    return GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, identity);
}

// Opening a pipe would use up its connection.
static HANDLE open_to_identify(const char *path) {
    char whole[PLATFORM_PATH_BYTES];
    platform_spell_out(path, whole);
    if (strncmp(whole, "\\\\.\\", 4) == 0)
        return INVALID_HANDLE_VALUE;
    return CreateFileA(whole, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                       0, NULL);
}

static bool names(const char *path, HANDLE file) {
    HANDLE named = open_to_identify(path);
    if (named == INVALID_HANDLE_VALUE)
        return false;
    BY_HANDLE_FILE_INFORMATION a, b;
    const bool same = identify(named, &a) && identify(file, &b) &&
                      a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
                      a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
    CloseHandle(named);
    return same;
}

static bool spelled_alike(const char *one, const char *other) {
    wchar_t first[PATH_UNITS], second[PATH_UNITS];
    spell_out_wide(one, first);
    spell_out_wide(other, second);
    return CompareStringOrdinal(first, -1, second, -1, TRUE) == CSTR_EQUAL;
}

bool platform_same_file(const char *one, const char *other) {
    HANDLE file = open_to_identify(one);
    if (file == INVALID_HANDLE_VALUE)
        return spelled_alike(one, other);
    const bool same = names(other, file);
    CloseHandle(file);
    return same;
}

bool platform_is_standard_output(const char *path) {
    return names(path, GetStdHandle(STD_OUTPUT_HANDLE));
}

bool platform_outputs_collide(const char *one, const char *other) {
    return platform_same_file(one, other) && !spelled_alike(one, "NUL");
}
