// In place of the XML readers, in a build without libxml2.
#include "assets/fonts/bmfont.h"
#include "assets/tiled/reader.h"

#define REFUSAL "it is XML, and Throng was built with THRONG_WITH_XML off"

const trg_json *trg_tiled_parse_xml(trg_tiled_reader *reader, uint8_t *text, size_t size) {
    (void)text;
    (void)size;
    TRG_TILED_FAIL(reader, THRONG_ERROR_UNSUPPORTED, REFUSAL);
    return NULL;
}

throng_result trg_bmfont_read_xml(trg_bmfont *font, trg_bytes file) {
    (void)file;
    return TRG_FAIL(font->error, THRONG_ERROR_UNSUPPORTED, REFUSAL);
}
