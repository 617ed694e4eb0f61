#include "assets/xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "base/error.h"

enum {
    MARK_COST = 40 // of a tag, an attribute or a reference
};

typedef struct parsing {
    const trg_xml_handlers *handlers;
    throng_error *error;
    xmlParserCtxt *parser;
    trg_bytes *unread;
    trg_budget *budget;
    size_t depth, namespaces, equals_signs; // the last in the tag at hand
} parsing;

static bool is_ok(const parsing *state) {
    return state->error->code == THRONG_OK;
}

// libxml2 gives five pointers for each: name, prefix, namespace, value, and the value's end.
trg_xml_attribute trg_xml_attribute_at(const trg_xml_element *element, size_t index) {
    const xmlChar *const *parts = (const xmlChar *const *)element->attributes + 5 * index;
    return (trg_xml_attribute){(const char *)parts[0], (const char *)parts[3], (size_t)(parts[4] - parts[3])};
}

static void on_open(void *user, const xmlChar *tag, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int count, int defaulted,
                    const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespaces, (void)defaulted;
    parsing *state = user;
    if (state->depth++ == TRG_XML_MAX_DEPTH)
        TRG_FAIL_FIRST(state->error, THRONG_ERROR_LIMIT, "elements are nested past the limit of %d",
                       TRG_XML_MAX_DEPTH);
    state->namespaces += (size_t)namespace_count;
    if ((size_t)count + state->namespaces > TRG_XML_MAX_ATTRIBUTES)
        TRG_FAIL_FIRST(state->error, THRONG_ERROR_LIMIT,
                       "an element has more attributes and namespaces than the limit of %d",
                       TRG_XML_MAX_ATTRIBUTES);
    const trg_xml_element element = {(const char *)tag, attributes, (size_t)count,
                                     xmlSAX2GetLineNumber(state->parser)};
    if (is_ok(state))
        state->handlers->open(state->handlers->user, &element);
    else
        xmlStopParser(state->parser);
}

static void on_text(void *user, const xmlChar *text, int length) {
    parsing *state = user;
    state->equals_signs = 0;
    if (is_ok(state) && state->handlers->text && state->depth > 0)
        state->handlers->text(state->handlers->user, (trg_bytes){text, (size_t)length});
}

static void on_close(void *user, const xmlChar *tag, const xmlChar *prefix, const xmlChar *uri) {
    (void)tag, (void)prefix, (void)uri;
    parsing *state = user;
    state->depth--;
    if (is_ok(state) && state->handlers->close)
        state->handlers->close(state->handlers->user);
}

static void on_entity(void *user, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content) {
    (void)type, (void)public_id, (void)system_id, (void)content;
    parsing *state = user;
    TRG_FAIL_FIRST(state->error, THRONG_ERROR_UNSUPPORTED,
                   "it declares the XML entity %s; entities are not read", (const char *)name);
    xmlStopParser(state->parser);
}

// Each default would be added to every such element.
static void on_declared_attribute(void *user, const xmlChar *tag, const xmlChar *name, int type, int use,
                                  const xmlChar *value, xmlEnumeration *choices) {
    (void)tag, (void)type, (void)use, (void)value;
    parsing *state = user;
    xmlFreeEnumeration(choices);
    TRG_FAIL_FIRST(state->error, THRONG_ERROR_UNSUPPORTED,
                   "it declares the XML attribute %s; a DTD is not read", (const char *)name);
}

static void on_error(void *user, const xmlError *problem) {
    parsing *state = user;
    if (problem->level < XML_ERR_ERROR || problem->domain == XML_FROM_NAMESPACE)
        return;
    if (!problem->message || problem->code == XML_ERR_NO_MEMORY)
        TRG_FAIL_FIRST(state->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to read XML");
    else
        TRG_FAIL_FIRST(state->error, THRONG_ERROR_BAD_FILE, "bad XML at line %d: %.*s", problem->line,
                       (int)strcspn(problem->message, "\n"), problem->message);
}

static size_t count_of(trg_bytes part, int character) {
    size_t count = 0;
    for (const uint8_t *at = part.data;
         (at = memchr(at, character, part.size - (size_t)(at - part.data))) != NULL; at++)
        count++;
    return count;
}

// libxml2 compares all pairs of an element's attributes before it tells of them, and slows down as it meets
// new names. So both are counted ahead of it.
static void look_ahead(parsing *state, trg_bytes part) {
    const size_t tags = count_of(part, '<'), signs = count_of(part, '=');
    if (tags == 0)
        state->equals_signs += signs;
    for (size_t i = 0; tags > 0 && i < part.size && state->equals_signs <= TRG_XML_MAX_EQUALS_SIGNS; i++)
        state->equals_signs = part.data[i] == '<' ? 0 : state->equals_signs + (part.data[i] == '=');
    if (state->equals_signs > TRG_XML_MAX_EQUALS_SIGNS)
        TRG_FAIL_FIRST(state->error, THRONG_ERROR_LIMIT, "a tag has more equals signs than the limit of %d",
                       TRG_XML_MAX_EQUALS_SIGNS);
    if (state->parser && xmlDictSize(state->parser->dict) > TRG_XML_MAX_NAMES)
        TRG_FAIL_FIRST(state->error, THRONG_ERROR_LIMIT,
                       "the XML has more different names than the limit of %d", TRG_XML_MAX_NAMES);
    if (is_ok(state))
        trg_budget_spend(state->budget, (tags + signs + count_of(part, '&')) * MARK_COST, state->error);
}

// libxml2 carries on after an error, so the text then ends.
static int read_more(void *user, char *buffer, int capacity) {
    parsing *state = user;
    const trg_bytes part = {state->unread->data, TRG_MIN(state->unread->size, (size_t)capacity)};
    look_ahead(state, part);
    if (!is_ok(state))
        return 0;
    memcpy(buffer, part.data, part.size);
    *state->unread = (trg_bytes){part.data + part.size, state->unread->size - part.size};
    return (int)part.size;
}

throng_result trg_xml_parse(trg_bytes *unread, const trg_xml_handlers *handlers, trg_budget *budget,
                            throng_error *error) {
    parsing state = {.handlers = handlers, .error = error, .unread = unread, .budget = budget};
    // With no handler for them, neither an external DTD nor an entity is ever loaded.
    xmlSAXHandler events = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_open,
        .endElementNs = on_close,
        .characters = on_text,
        .entityDecl = on_entity,
        .attributeDecl = on_declared_attribute,
        .serror = (xmlStructuredErrorFunc)on_error, // the error is const from libxml2 2.12 on
    };
    xmlInitParser();
    // Encoding errors go to the thread's handler, which by default prints them.
    const xmlStructuredErrorFunc host_handler = xmlStructuredError;
    void *host_user = xmlStructuredErrorContext;
    xmlSetStructuredErrorFunc(&state, events.serror);
    state.parser = xmlCreateIOParserCtxt(&events, &state, read_more, NULL, &state, XML_CHAR_ENCODING_NONE);
    if (state.parser) {
        // Without NOENT, an attribute's &amp; would arrive as &#38;.
        xmlCtxtUseOptions(state.parser, XML_PARSE_NONET | XML_PARSE_NOENT);
        if (xmlParseDocument(state.parser) != 0)
            TRG_FAIL_FIRST(error, THRONG_ERROR_BAD_FILE, "bad XML");
        xmlFreeDoc(state.parser->myDoc);
        xmlFreeParserCtxt(state.parser);
    } else {
        TRG_FAIL_FIRST(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to read XML");
    }
    xmlSetStructuredErrorFunc(host_user, host_handler);
    return error->code;
}
