#include "assets/plain_locale.h"

#include <stdio.h>
#include <string.h>

bool trg_plain_locale_begin(trg_plain_locale *locale) {
    locale->previous[0] = '\0';
    if (strcmp(localeconv()->decimal_point, ".") == 0)
        return true;
    locale->previous_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    snprintf(locale->previous, sizeof locale->previous, "%s", setlocale(LC_NUMERIC, NULL));
    if (setlocale(LC_NUMERIC, "C"))
        return true;
    trg_plain_locale_end(locale);
    return false;
}

void trg_plain_locale_end(const trg_plain_locale *locale) {
    if (!locale->previous[0])
        return;
    setlocale(LC_NUMERIC, locale->previous);
    // The old C library that MinGW may use has no locales for threads, and said so with -1.
    if (locale->previous_mode != -1)
        _configthreadlocale(locale->previous_mode);
}
