#ifndef TRG_ASSETS_JSON_H
#define TRG_ASSETS_JSON_H

#include <jansson.h>

#include "assets/file.h"

// With these flags of jansson's, and alike in every locale. NULL on failure.
json_t *trg_json_parse(trg_bytes text, size_t flags, throng_error *error);

#endif
