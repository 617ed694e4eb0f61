#include "base/windows/reason.h"

#include <stdio.h>

#include "base/compiler.h"

trg_reason trg_windows_reason(DWORD code) {
    const DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    wchar_t words[120];
    DWORD length = FormatMessageW(flags, NULL, code, 0, words, (DWORD)TRG_COUNT(words), NULL);
    while (length > 0 && (words[length - 1] <= L' ' || words[length - 1] == L'.'))
        length--;
    trg_reason reason;
    const int used =
        WideCharToMultiByte(CP_UTF8, 0, words, (int)length, reason.text, (int)sizeof reason.text, NULL, NULL);
    snprintf(reason.text + used, sizeof reason.text - (size_t)used, used ? " (error %lu)" : "error %lu",
             code);
    return reason;
}
