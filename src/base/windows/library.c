#include "base/library.h"

#include "base/error.h"
#include "base/windows/reason.h"

void *trg_library_open(const char *name, throng_error *error) {
    HMODULE library = LoadLibraryExA(name, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (!library) {
        const trg_reason reason = trg_windows_reason(GetLastError());
        trg_error_set(error, THRONG_ERROR_NO_DRIVER, "%s could not be opened: %s", name, reason.text);
    }
    return library;
}

trg_function trg_library_find(void *library, const char *name) {
    return (trg_function)GetProcAddress(library, name);
}

void trg_library_keep(const char *name) {
    HMODULE library;
    GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN, name, &library);
}

void trg_library_close(void *library) {
    if (library)
        FreeLibrary(library);
}
