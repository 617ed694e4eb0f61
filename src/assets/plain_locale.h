// strtod and jansson read and write numbers by the thread's locale, and jansson aborts on some decimal
// points.
#ifndef TRG_ASSETS_PLAIN_LOCALE_H
#define TRG_ASSETS_PLAIN_LOCALE_H

#include <locale.h>
#include <stdbool.h>

typedef struct trg_plain_locale {
#ifdef _WIN32
    int previous_mode;
    char previous[256]; // empty when nothing had to change
#else
    locale_t plain, previous;
#endif
} trg_plain_locale;

// Gives this thread the numbers of the "C" locale. False when memory is exhausted; otherwise end it.
bool trg_plain_locale_begin(trg_plain_locale *locale);
void trg_plain_locale_end(const trg_plain_locale *locale);

#endif
