// BMFont's text form: lines of a tag and key=value fields.
#include "assets/fonts/bmfont.h"

static const char blanks[] = " \t";

// Nothing is escaped, and some generators write letter=""", so a closing quote is one that ends a word.
static char *closing_quote(char *value) {
    char *quote = strchr(value, '"');
    while (quote && quote[1] && !strchr(blanks, quote[1]))
        quote = strchr(quote + 1, '"');
    return quote;
}

// Ends the word at `end`, and returns the start of the next.
static char *cut(char *end) {
    if (*end)
        *end++ = '\0';
    return end + strspn(end, blanks);
}

static throng_result read_line(trg_bmfont *font, char *line) {
    for (size_t length = strlen(line); length > 0 && strchr(blanks, line[length - 1]);)
        line[--length] = '\0';
    line += strspn(line, blanks);
    trg_bmfont_record record = {.tag = line};
    char *at = cut(line + strcspn(line, blanks));
    while (*at && record.field_count < TRG_BMFONT_MAX_FIELDS) {
        char *key = at, *value = at + strcspn(at, "= \t");
        if (*value != '=') {
            at = cut(value);
            continue;
        }
        *value++ = '\0';
        char *end = value + strcspn(value, blanks);
        if (*value == '"') {
            char *quote = closing_quote(++value);
            end = quote ? quote : value + strlen(value);
        } else if (strcmp(key, "file") == 0 && !strchr(value, '=')) {
            end = value + strlen(value); // a bare name may hold spaces
        }
        record.fields[record.field_count++] = (trg_bmfont_field){key, value};
        at = cut(end);
    }
    return trg_bmfont_add_record(font, &record);
}

throng_result trg_bmfont_read_text(trg_bmfont *font, trg_bytes file) {
    const uint8_t *zero = memchr(file.data, 0, file.size);
    if (zero)
        return TRG_FAIL(font->error, THRONG_ERROR_BAD_FILE,
                        "byte %zu is zero: it is damaged, or UTF-16 in place of UTF-8",
                        (size_t)(zero - file.data));
    char *text = trg_allocate_zeroed(font->heap, file.size + 1, 1);
    if (!text)
        return TRG_FAIL(font->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to read the font");
    memcpy(text, file.data, file.size);
    throng_result result = THRONG_OK;
    char *line = text + (file.size - trg_after_byte_order_mark(file).size);
    for (uint32_t number = 1; *line && result == THRONG_OK; number++) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        result = read_line(font, line);
        if (result != THRONG_OK)
            trg_error_prefix(font->error, "line %u", number);
        line = next;
    }
    trg_free(font->heap, text);
    return result;
}
