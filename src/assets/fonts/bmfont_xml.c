// BMFont's XML form: the text form's records as elements.
#include "assets/fonts/bmfont.h"
#include "assets/xml.h"

typedef struct reading {
    trg_bmfont *font;
    char *values; // of the element at hand, each with a null character
} reading;

static void on_open(void *user, const trg_xml_element *element) {
    reading *state = user;
    trg_bmfont *font = state->font;
    trg_bmfont_record record = {.tag = element->name,
                                .field_count =
                                    (uint32_t)TRG_MIN(element->attribute_count, TRG_BMFONT_MAX_FIELDS)};
    size_t size = 0;
    for (size_t i = 0; i < record.field_count; i++)
        size += trg_xml_attribute_at(element, i).length + 1;
    if (!TRG_RESERVE(font->heap, state->values, size)) {
        trg_error_set(font->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to read the font");
        return;
    }
    char *next = state->values;
    for (size_t i = 0; i < record.field_count; i++) {
        const trg_xml_attribute field = trg_xml_attribute_at(element, i);
        record.fields[i] = (trg_bmfont_field){field.name, memcpy(next, field.value, field.length)};
        next += field.length;
        *next++ = '\0';
    }
    if (trg_bmfont_add_record(font, &record) != THRONG_OK)
        trg_error_prefix(font->error, "line %d", element->line);
}

throng_result trg_bmfont_read_xml(trg_bmfont *font, trg_bytes file) {
    reading state = {font};
    trg_budget budget = trg_budget_of(NULL);
    const throng_result result =
        trg_xml_parse(&file, &(trg_xml_handlers){.open = on_open, .user = &state}, &budget, font->error);
    trg_free(font->heap, state.values);
    return result;
}
