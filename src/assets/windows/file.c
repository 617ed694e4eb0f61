// Through the wide calls, so that paths are UTF-8 whatever the program's code page.
#include "assets/file.h"

#include <stdio.h>
#include <wchar.h>

#include "base/error.h"
#include "base/windows/reason.h"

enum {
    MAX_PATH_UNITS = 4096,
    NAME_UNITS = 40,        // for a temporary file's name
    SHORT_PATH_UNITS = 200, // leaves room for that within MAX_PATH
    MAX_WRITE_BYTES = 16 << 20,
    ANY_SHARING = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

typedef struct wide_path {
    wchar_t text[MAX_PATH_UNITS + NAME_UNITS];
} wide_path;

static throng_result failure(DWORD code, throng_error *error, const char *action) {
    const trg_reason reason = trg_windows_reason(code);
    return TRG_FAIL(error, THRONG_ERROR_IO, "cannot %s the file: %s", action, reason.text);
}

static throng_result not_a_file(throng_error *error, const char *kind) {
    return TRG_FAIL(error, THRONG_ERROR_IO, "it is %s, not a file", kind);
}

// A path from the root. A long one gets the prefix that lifts the limit of MAX_PATH.
static throng_result widen(const char *path, wide_path *wide, throng_error *error) {
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, MAX_PATH_UNITS)) {
        if (GetLastError() == ERROR_NO_UNICODE_TRANSLATION)
            return TRG_FAIL(error, THRONG_ERROR_IO, "cannot open the file: its path is not UTF-8");
        return failure(ERROR_FILENAME_EXCED_RANGE, error, "open");
    }
    wchar_t full[MAX_PATH_UNITS - sizeof "\\\\?\\UNC"];
    const DWORD length = GetFullPathNameW(wide->text, (DWORD)TRG_COUNT(full), full, NULL);
    if (length == 0 || length >= TRG_COUNT(full))
        return failure(length ? ERROR_FILENAME_EXCED_RANGE : ERROR_INVALID_NAME, error, "open");
    const bool is_drive = full[0] != L'\\';
    const bool is_share = !is_drive && wcsncmp(full, L"\\\\?\\", 4) != 0 && wcsncmp(full, L"\\\\.\\", 4) != 0;
    const bool is_long = length > SHORT_PATH_UNITS;
    const wchar_t *prefix = is_long && is_drive ? L"\\\\?\\" : is_long && is_share ? L"\\\\?\\UNC" : L"";
    swprintf(wide->text, MAX_PATH_UNITS, L"%ls%ls", prefix, full + (is_long && is_share));
    return THRONG_OK;
}

static HANDLE open_existing(const wide_path *path, DWORD access) {
    return CreateFileW(path->text, access, ANY_SHARING, NULL, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
}

// Windows gives a folder as a plain refusal.
static throng_result open_failure(DWORD code, const wide_path *path, const char *action,
                                  throng_error *error) {
    const DWORD attributes = GetFileAttributesW(path->text);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY)
        return not_a_file(error, "a folder");
    return failure(code, error, action);
}

static throng_result read_all(HANDLE file, size_t offset, uint8_t *data, size_t size, throng_error *error) {
    if (!SetFilePointerEx(file, (LARGE_INTEGER){.QuadPart = (LONGLONG)offset}, NULL, FILE_BEGIN))
        return failure(GetLastError(), error, "read");
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count) {
        if (!ReadFile(file, data + done, (DWORD)(size - done), &count, NULL))
            return failure(GetLastError(), error, "read");
        if (count == 0)
            return TRG_FAIL(error, THRONG_ERROR_IO, "the file ended at byte %zu of %zu", done, size);
    }
    return THRONG_OK;
}

static throng_result open_to_read(const char *path, HANDLE *file, throng_error *error) {
    wide_path wide;
    TRG_TRY(widen(path, &wide, error));
    *file = open_existing(&wide, GENERIC_READ);
    if (*file == INVALID_HANDLE_VALUE)
        return open_failure(GetLastError(), &wide, "open", error);
    if (GetFileType(*file) == FILE_TYPE_DISK)
        return THRONG_OK;
    CloseHandle(*file);
    return not_a_file(error, "a device or a pipe");
}

throng_result trg_file_measure(const char *path, uint64_t *length, throng_error *error) {
    HANDLE file = NULL;
    TRG_TRY(open_to_read(path, &file, error));
    LARGE_INTEGER whole = {0};
    const throng_result result =
        GetFileSizeEx(file, &whole) ? THRONG_OK : failure(GetLastError(), error, "read");
    CloseHandle(file);
    *length = (uint64_t)whole.QuadPart;
    return result;
}

throng_result trg_file_read(const char *path, size_t offset, uint8_t *data, size_t size,
                            throng_error *error) {
    HANDLE file = NULL;
    TRG_TRY(open_to_read(path, &file, error));
    const throng_result result = read_all(file, offset, data, size, error);
    CloseHandle(file);
    return result;
}

static throng_result write_and_close(HANDLE file, trg_bytes bytes, throng_error *error) {
    throng_result result = THRONG_OK;
    DWORD count = 0;
    for (size_t done = 0; done < bytes.size && result == THRONG_OK; done += count)
        if (!WriteFile(file, bytes.data + done, (DWORD)TRG_MIN(bytes.size - done, MAX_WRITE_BYTES), &count,
                       NULL))
            result = failure(GetLastError(), error, "write");
    if (!CloseHandle(file) && result == THRONG_OK)
        result = failure(GetLastError(), error, "write");
    return result;
}

// In the same folder, since only a move within a volume is done in one step. It gets the permissions of the
// file that it will replace.
static HANDLE create_beside(const wide_path *path, wide_path *temporary) {
    DWORD descriptor[1024], needed = 0;
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    if (GetFileSecurityW(path->text, DACL_SECURITY_INFORMATION, descriptor, sizeof descriptor, &needed))
        security.lpSecurityDescriptor = descriptor;
    *temporary = *path;
    wchar_t *name = wcsrchr(temporary->text, L'\\') + 1;
    for (unsigned attempt = 0;; attempt++) {
        swprintf(name, NAME_UNITS, L".throng-%lu-%u", GetCurrentProcessId(), attempt);
        HANDLE file = CreateFileW(temporary->text, GENERIC_WRITE, 0, &security, CREATE_NEW,
                                  FILE_ATTRIBUTE_NORMAL, NULL);
        if (file != INVALID_HANDLE_VALUE || GetLastError() != ERROR_FILE_EXISTS)
            return file;
    }
}

static throng_result replace(const wide_path *path, trg_bytes bytes, throng_error *error) {
    wide_path temporary;
    HANDLE file = create_beside(path, &temporary);
    if (file == INVALID_HANDLE_VALUE)
        return failure(GetLastError(), error, "create");
    throng_result result = write_and_close(file, bytes, error);
    if (result == THRONG_OK && !MoveFileExW(temporary.text, path->text, MOVEFILE_REPLACE_EXISTING))
        result = failure(GetLastError(), error, "create");
    if (result != THRONG_OK)
        DeleteFileW(temporary.text);
    return result;
}

throng_result trg_file_write(const char *path, trg_bytes bytes, throng_error *error) {
    wide_path wide;
    TRG_TRY(widen(path, &wide, error));
    // Opened for writing, so that a read-only file stays as it is.
    HANDLE old = open_existing(&wide, GENERIC_WRITE);
    if (old == INVALID_HANDLE_VALUE) {
        const DWORD code = GetLastError();
        return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND
                   ? replace(&wide, bytes, error)
                   : open_failure(code, &wide, "write", error);
    }
    if (GetFileType(old) != FILE_TYPE_DISK)
        return write_and_close(old, bytes, error);
    // A link stays a link. Some volumes cannot give a final path, and they have no links.
    wide_path target;
    const DWORD length = GetFinalPathNameByHandleW(old, target.text, MAX_PATH_UNITS, FILE_NAME_NORMALIZED);
    CloseHandle(old);
    return replace(length > 0 && length < MAX_PATH_UNITS ? &target : &wide, bytes, error);
}
