#ifndef TRG_BASE_WINDOWS_REASON_H
#define TRG_BASE_WINDOWS_REASON_H

#include <windows.h>

typedef struct trg_reason {
    char text[400]; // UTF-8
} trg_reason;

// The system's words for a code from GetLastError, and the code.
trg_reason trg_windows_reason(DWORD code);

#endif
