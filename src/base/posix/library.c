#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

#include "base/error.h"

void *trg_library_open(const char *name, throng_error *error) {
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        trg_error_set(error, THRONG_ERROR_NO_DRIVER, "%s could not be opened: %s", name, dlerror());
    return library;
}

trg_function trg_library_find(void *library, const char *name) {
    void *symbol = dlsym(library, name);
    trg_function function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

void trg_library_keep(const char *name) {
    trg_library_close(dlopen(name, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE));
}

void trg_library_close(void *library) {
    if (library)
        dlclose(library);
}
