// The system's shared libraries, opened at run time.
#ifndef TRG_BASE_LIBRARY_H
#define TRG_BASE_LIBRARY_H

#include <throng/base.h>

typedef void (*trg_function)(void);

// `name` is a file name in ASCII. Windows looks in its system folder alone, so that a file beside a document
// cannot stand in. NULL on failure, with THRONG_ERROR_NO_DRIVER and the system's reason.
void *trg_library_open(const char *name, throng_error *error);

// NULL if the library has no such function. Cast the result to the function's type.
trg_function trg_library_find(void *library, const char *name);

// If that library is loaded, it stays so until the process ends.
void trg_library_keep(const char *name);

// NULL is allowed.
void trg_library_close(void *library);

#endif
