// RFC 8259, strictly. Strings are unescaped where they stand; numbers are checked, and converted on use.
#include <string.h>

#include "assets/json.h"

enum {
    CHARACTER_COST = 4 // of an escape, or of one outside ASCII
};

typedef struct parser {
    trg_json_builder *builder;
    char *at;
    const char *end, *line_start;
    size_t line;
} parser;

static bool is_ok(const parser *state) {
    return state->builder->error->code == THRONG_OK;
}

static void fail(parser *state, throng_result code, const char *kind, const char *cause) {
    if (is_ok(state))
        trg_error_set(state->builder->error, code, "%s at line %zu, column %zu: %s", kind, state->line,
                      (size_t)(state->at - state->line_start) + 1, cause);
}

static void malformed(parser *state, const char *cause) {
    fail(state, THRONG_ERROR_BAD_FILE, "bad JSON", state->at >= state->end ? "it ends early" : cause);
}

static inline char *after_space(parser *state, char *at) {
    for (; *at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'; at++)
        if (*at == '\n') {
            state->line++;
            state->line_start = at + 1;
        }
    return at;
}

static bool take(parser *state, char wanted) {
    state->at = after_space(state, state->at);
    const bool found = *state->at == wanted;
    state->at += found;
    return found;
}

// These two give NULL when there is none.
static inline char *after_digits(char *at) {
    if (*at < '0' || *at > '9')
        return NULL;
    while (*at >= '0' && *at <= '9')
        at++;
    return at;
}

static inline char *after_number(char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : after_digits(at);
    if (at && *at == '.')
        at = after_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = after_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

// The bytes of a character outside ASCII. 0 when they are not UTF-8.
static size_t measure_character(const uint8_t *at) {
    const size_t size = at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : 4;
    uint32_t code = at[0] & 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    const uint32_t least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
    return at[0] >= 0xC0 && at[0] < 0xF8 && code >= least && code <= 0x10FFFF && code >> 11 != 0x1B ? size
                                                                                                    : 0;
}

// Of \uXXXX. UINT32_MAX when it is not that.
static uint32_t read_unit(const char *at) {
    uint32_t unit = at[0] == '\\' && at[1] == 'u' ? 0 : UINT32_MAX;
    for (int i = 2; i < 6 && unit != UINT32_MAX; i++) {
        const uint32_t digit = (uint32_t)at[i] - '0', letter = ((uint32_t)at[i] | 0x20) - 'a';
        unit = digit < 10 ? unit * 16 + digit : letter < 6 ? unit * 16 + letter + 10 : UINT32_MAX;
    }
    return unit;
}

static char *put_character(char *out, uint32_t code) {
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(more ? 0xFF80U >> more | code >> 6 * more : code);
    for (int i = more - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (code >> 6 * i & 0x3F));
    return out;
}

// Writes no more than it reads.
static char *unescape(parser *state, char *out) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(letters, state->at[1], sizeof letters - 1);
    uint32_t code = letter ? (uint32_t)meanings[letter - letters] : read_unit(state->at);
    size_t size = letter ? 2 : 6;
    if (code >> 10 == 0x36 && read_unit(state->at + 6) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (read_unit(state->at + 6) & 0x3FF));
        size = 12;
    }
    if (code == UINT32_MAX || code >> 11 == 0x1B) {
        malformed(state, "this is no escape; a backslash is written \\\\");
        return out;
    }
    state->at += size;
    return put_character(out, code);
}

// After its opening quote.
static trg_json parse_string(parser *state) {
    char *start = state->at, *out = start;
    while (is_ok(state)) {
        char *at = state->at;
        while ((uint8_t)(*at - ' ') < 0x60 && *at != '"' && *at != '\\')
            at++;
        const size_t wide = (uint8_t)*at >= 0x80 ? measure_character((const uint8_t *)at) : 0;
        const size_t size = (size_t)(at - state->at) + wide;
        if (out != state->at)
            memmove(out, state->at, size);
        out += size;
        state->at += size;
        if (*at == '"') {
            state->at++;
            *out = '\0';
            break;
        }
        if (trg_budget_spend(state->builder->budget, CHARACTER_COST, state->builder->error) != THRONG_OK ||
            wide)
            continue;
        if (*at == '\\')
            out = unescape(state, out);
        else if ((uint8_t)*at < ' ')
            malformed(state, "a string holds a line break or another control character");
        else
            fail(state, THRONG_ERROR_BAD_FILE, "the text is not UTF-8", "save it as that");
    }
    return (trg_json){.text = start, .count = (uint32_t)(out - start), .type = TRG_JSON_STRING};
}

// After the opening bracket. Takes nothing if the array holds anything but numbers. A fault is named here,
// since parsing a long array again as values could pass the limit first.
static bool take_numbers(parser *state, trg_json *array) {
    parser ahead = *state;
    uint32_t count = 0;
    char *at = state->at;
    for (char *end; (end = after_number(at = after_space(&ahead, at))) != NULL; at++) {
        count++;
        at = *end == ',' ? end : after_space(&ahead, end);
        if (*at == ',')
            continue;
        *array = (trg_json){.text = state->at, .count = count, .type = TRG_JSON_ARRAY, .all_numbers = true};
        *state = ahead;
        state->at = at;
        if (!take(state, ']'))
            malformed(state, "a comma or ] belongs here");
        return true;
    }
    ahead.at = at;
    if (!*at || !strchr("\"[{tfn", *at))
        malformed(&ahead, "a value belongs here");
    return !is_ok(state);
}

static const char *parse_key(parser *state) {
    if (!take(state, '"'))
        malformed(state, "a name in double quotes belongs here");
    const trg_json key = parse_string(state);
    if (is_ok(state) && strlen(key.text) != key.count)
        malformed(state, "a name holds a null character");
    if (!take(state, ':'))
        malformed(state, "a colon belongs here");
    return key.text;
}

static trg_json parse_value(parser *state, int depth);

// After the opening bracket.
static trg_json parse_items(parser *state, trg_json_type type, int depth) {
    const bool object = type == TRG_JSON_OBJECT;
    trg_json value = {.type = (uint8_t)type};
    if (depth == TRG_JSON_MAX_DEPTH)
        fail(state, THRONG_ERROR_LIMIT, "the JSON", "it is nested past the limit of 2048");
    if (!is_ok(state) || take(state, object ? '}' : ']') || (!object && take_numbers(state, &value)))
        return value;
    const size_t first = state->builder->count;
    do {
        const char *key = object ? parse_key(state) : NULL;
        value = parse_value(state, depth + 1);
        value.key = key;
        trg_json_push(state->builder, value);
    } while (is_ok(state) && take(state, ','));
    if (!take(state, object ? '}' : ']'))
        malformed(state, object ? "a comma or } belongs here" : "a comma or ] belongs here");
    return trg_json_collect(state->builder, first, type);
}

static trg_json parse_value(parser *state, int depth) {
    if (take(state, '"'))
        return parse_string(state);
    char *start = state->at;
    if (*start == '{' || *start == '[')
        return parse_items(state, *state->at++ == '{' ? TRG_JSON_OBJECT : TRG_JSON_ARRAY, depth);
    const char *word = *start == 't' ? "true" : *start == 'f' ? "false" : *start == 'n' ? "null" : NULL;
    char *end = !word                                     ? after_number(start)
                : strncmp(start, word, strlen(word)) == 0 ? start + strlen(word)
                                                          : NULL;
    if (end)
        state->at = end;
    else
        malformed(state, "a value belongs here");
    const trg_json_type type = !word ? TRG_JSON_NUMBER : *start == 'n' ? TRG_JSON_NULL : TRG_JSON_BOOLEAN;
    return (trg_json){.text = start, .type = (uint8_t)type};
}

const trg_json *trg_json_parse(trg_json_builder *builder, char *text, size_t size) {
    parser state = {builder, text, text + size, text, 1};
    trg_json_push(builder, parse_value(&state, 0));
    state.at = after_space(&state, state.at);
    if (state.at != state.end)
        malformed(&state, "more follows its end");
    return trg_json_finish(builder);
}
