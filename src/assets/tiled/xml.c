// Turns Tiled's XML into the shape of its JSON. Attributes stay strings.
#include "assets/xml.h"
#include "assets/tiled/reader.h"

typedef enum rule_action {
    APPEND, // a new object, at the end of the parent's array `key`
    MEMBER, // a new object, as the parent's `key`
    MERGE,  // its attributes go to the parent
    IMAGE,  // the same, under other names
    CELL,   // its gid goes at the end of the parent's text, as in CSV
} rule_action;

typedef struct element_rule {
    const char *element, *parent; // any parent for NULL
    rule_action action;
    const char *key;
    const char *type, *text_key; // optional: its "type", and where its text goes
} element_rule;

// The first that fits applies. Other elements are passed over, with all they hold.
static const element_rule rules[] = {
    {"tile", "tileset", APPEND, "tiles"},
    {"tile", "data", CELL},
    {"tile", "chunk", CELL},
    {"object", "template", MEMBER, "object"},
    {"object", NULL, APPEND, "objects"},
    {"properties", NULL, MERGE},
    {"property", NULL, APPEND, "properties", NULL, "value"},
    {"item", NULL, APPEND, "properties", NULL, "value"},
    {"tileset", "template", MEMBER, "tileset"},
    {"tileset", NULL, APPEND, "tilesets"},
    {"layer", NULL, APPEND, "layers", "tilelayer"},
    {"objectgroup", "tile", MEMBER, "objectgroup"},
    {"objectgroup", NULL, APPEND, "layers", "objectgroup"},
    {"imagelayer", NULL, APPEND, "layers", "imagelayer"},
    {"group", NULL, APPEND, "layers", "group"},
    {"image", NULL, IMAGE},
    {"data", "image", MEMBER, "imagedata"},
    {"data", NULL, MERGE, NULL, NULL, "data"},
    {"chunk", NULL, APPEND, "chunks", NULL, "data"},
    {"tileoffset", NULL, MEMBER, "tileoffset"},
    {"animation", NULL, MERGE},
    {"frame", NULL, APPEND, "animation"},
    {"ellipse", NULL, MEMBER, "ellipse"},
    {"capsule", NULL, MEMBER, "capsule"},
    {"point", NULL, MEMBER, "point"},
    {"polygon", NULL, MEMBER, "polygon"},
    {"polyline", NULL, MEMBER, "polyline"},
    {"text", NULL, MEMBER, "text", NULL, "text"},
};

static const char *const image_keys[][2] = {
    {"source", "image"}, {"width", "imagewidth"}, {"height", "imageheight"}, {"trans", "transparentcolor"}};

typedef struct element {
    const element_rule *rule; // NULL when it is passed over
    const char *name;
    const char *text_key;  // cleared by a child
    struct element *owner; // itself, or the one that it merges into
    size_t first;          // of an owner's waiting members
    uint32_t lists;        // a bit for each rule that has appended to an owner
    bool has_cells;
} element;

typedef struct converter {
    trg_tiled_reader *reader;
    trg_json_builder builder;
    element open[TRG_XML_MAX_DEPTH];
    size_t depth;
    trg_bytes unread;
    uint8_t *text; // of the element at hand, in the part of the file that has been read
    size_t text_size;
} converter;

static void push_text(converter *state, const char *key, const char *text, size_t size) {
    trg_json_push(&state->builder,
                  (trg_json){key, .text = text, .count = (uint32_t)size, .type = TRG_JSON_STRING});
}

static void push_attribute(converter *state, const char *key, trg_xml_attribute attribute) {
    const size_t key_size = strlen(key) + 1;
    char *copy = trg_json_allocate(&state->builder, trg_round_up(key_size + attribute.length + 1, 8), 1);
    if (!copy)
        return;
    memcpy(copy, key, key_size);
    memcpy(copy + key_size, attribute.value, attribute.length);
    copy[key_size + attribute.length] = '\0';
    push_text(state, copy, copy + key_size, attribute.length);
}

static void push_attributes(converter *state, element *opened, const trg_xml_element *from) {
    const bool image = opened->rule->action == IMAGE;
    for (size_t index = 0; index < from->attribute_count; index++) {
        const trg_xml_attribute attribute = trg_xml_attribute_at(from, index);
        const char *key = image ? NULL : attribute.name;
        for (size_t i = 0; image && i < TRG_COUNT(image_keys); i++)
            if (strcmp(attribute.name, image_keys[i][0]) == 0)
                key = image_keys[i][1];
        if (key)
            push_attribute(state, key, attribute);
        if (key && opened->text_key && strcmp(key, opened->text_key) == 0)
            opened->text_key = NULL;
    }
}

static void add_text(converter *state, const void *part, size_t size) {
    if (size >= (size_t)(state->unread.data - state->text) - state->text_size) {
        TRG_TILED_FAIL(state->reader, THRONG_ERROR_UNSUPPORTED,
                       "its text grows as it is decoded; save it as UTF-8");
        return;
    }
    memcpy(state->text + state->text_size, part, size);
    state->text_size += size;
}

static void add_cell(converter *state, element *parent, const trg_xml_element *from) {
    trg_xml_attribute gid = {.value = "0", .length = 1};
    for (size_t i = 0; i < from->attribute_count; i++)
        if (strcmp(trg_xml_attribute_at(from, i).name, "gid") == 0)
            gid = trg_xml_attribute_at(from, i);
    parent->has_cells = true;
    add_text(state, gid.value, gid.length);
    add_text(state, ",", 1);
}

static const element_rule *find_rule(const char *name, const element *parent) {
    for (const element_rule *rule = rules; parent->rule && rule < rules + TRG_COUNT(rules); rule++)
        if (*name == *rule->element && strcmp(name, rule->element) == 0 &&
            (!rule->parent || strcmp(parent->name, rule->parent) == 0))
            return rule;
    return NULL;
}

static void on_open(void *user, const trg_xml_element *from) {
    static const element_rule root = {.action = MEMBER};
    converter *state = user;
    element *opened = &state->open[state->depth], *parent = state->depth++ > 0 ? opened - 1 : NULL;
    const element_rule *rule = parent ? find_rule(from->name, parent) : &root;
    *opened = (element){0};
    if (parent && rule && rule->action == CELL) {
        add_cell(state, parent, from);
        return;
    }
    if (parent && !(parent->has_cells && !rule)) {
        parent->text_key = NULL;
        state->text_size = 0;
    }
    if (!rule)
        return;
    const bool merges = parent && (rule->action == MERGE || rule->action == IMAGE);
    *opened =
        (element){rule, from->name, rule->text_key, merges ? parent->owner : opened, state->builder.count};
    if (parent && rule->action == APPEND)
        parent->owner->lists |= 1U << (rule - rules);
    push_attributes(state, opened, from);
    if (rule->type)
        push_text(state, "type", rule->type, strlen(rule->type));
    if (!parent)
        push_attribute(state, "type", (trg_xml_attribute){.value = from->name, .length = strlen(from->name)});
}

static void on_text(void *user, trg_bytes part) {
    converter *state = user;
    const element *open = &state->open[state->depth - 1];
    if (open->text_key && !open->has_cells)
        add_text(state, part.data, part.size);
}

static bool is_item(const trg_json *member, const char *key) {
    return member->type == TRG_JSON_OBJECT && (member->key == key || strcmp(member->key, key) == 0);
}

// The objects named `key` become one array of that name.
static void gather_list(trg_json_builder *builder, size_t first, const char *key) {
    uint32_t count = 0;
    for (size_t i = first; i < builder->count; i++)
        count += is_item(&builder->waiting[i], key);
    trg_json *items = count > 0 ? trg_json_allocate(builder, count, sizeof *items) : NULL;
    if (!items)
        return;
    size_t kept = first;
    for (size_t i = first, taken = 0; i < builder->count; i++)
        *(is_item(&builder->waiting[i], key) ? &items[taken++] : &builder->waiting[kept++]) =
            builder->waiting[i];
    builder->count = kept;
    trg_json_push(builder, (trg_json){key, .items = items, .count = count, .type = TRG_JSON_ARRAY});
}

static void on_close(void *user) {
    converter *state = user;
    const element *closed = &state->open[--state->depth];
    if (closed->text_key && state->text_size > 0) {
        state->text[state->text_size] = '\0';
        push_text(state, closed->text_key, (const char *)state->text, state->text_size);
        state->text += state->text_size + 1;
        state->text_size = 0;
    }
    if (closed->owner != closed)
        return;
    for (size_t i = 0; closed->lists >> i; i++)
        if (closed->lists >> i & 1)
            gather_list(&state->builder, closed->first, rules[i].key);
    trg_json object = trg_json_collect(&state->builder, closed->first, TRG_JSON_OBJECT);
    object.key = closed->rule->key;
    trg_json_push(&state->builder, object);
}

const trg_json *trg_tiled_parse_xml(trg_tiled_reader *reader, uint8_t *text, size_t size) {
    _Static_assert(TRG_COUNT(rules) < 32, "each rule has a bit");
    converter state = {
        reader, {&reader->scratch, &reader->budget, &reader->error}, .unread = {text, size}, .text = text};
    trg_xml_parse(&state.unread, &(trg_xml_handlers){on_open, on_text, on_close, &state}, &reader->budget,
                  &reader->error);
    return trg_json_finish(&state.builder);
}
