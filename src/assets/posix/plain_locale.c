#include "assets/plain_locale.h"

bool trg_plain_locale_begin(trg_plain_locale *locale) {
    locale->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!locale->plain)
        return false;
    locale->previous = uselocale(locale->plain);
    return true;
}

void trg_plain_locale_end(const trg_plain_locale *locale) {
    uselocale(locale->previous);
    freelocale(locale->plain);
}
