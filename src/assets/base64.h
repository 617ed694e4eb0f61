#ifndef TRG_ASSETS_BASE64_H
#define TRG_ASSETS_BASE64_H

#include "assets/file.h"

// Takes the URL-safe alphabet too, and passes over white space and padding. `out` needs as many bytes as the
// text has, and may be the text itself. On failure, `*size` is the position of the character at fault.
bool trg_base64_decode(trg_bytes text, uint8_t *out, size_t *size);

#endif
