#include "assets/json.h"

#include "assets/plain_locale.h"
#include "base/error.h"

json_t *trg_json_parse(trg_bytes text, size_t flags, throng_error *error) {
    json_t *root = NULL;
    trg_plain_locale locale;
    json_error_t problem = {0};
    if (trg_plain_locale_begin(&locale)) {
        root = json_loadb((const char *)text.data, text.size, flags, &problem);
        trg_plain_locale_end(&locale);
    }
    if (root)
        return root;
    const enum json_error_code code = json_error_code(&problem);
    if (!problem.text[0] || code == json_error_out_of_memory)
        trg_error_set(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %zu bytes of JSON", text.size);
    else if (code == json_error_stack_overflow)
        trg_error_set(error, THRONG_ERROR_LIMIT,
                      "at line %d, column %d, the JSON is nested past the limit of %d", problem.line,
                      problem.column, JSON_PARSER_MAX_DEPTH);
    else
        trg_error_set(error, THRONG_ERROR_BAD_FILE, "%s at line %d, column %d: %s",
                      code == json_error_invalid_utf8 ? "the text is not UTF-8" : "bad JSON", problem.line,
                      problem.column, problem.text);
    return NULL;
}
