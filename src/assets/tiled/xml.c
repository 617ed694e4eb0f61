// Turns Tiled's XML into the shape of its JSON. Attributes stay strings.
#include <stdlib.h>

#include "assets/tiled/reader.h"
#include "assets/xml.h"

typedef enum rule_action {
    APPEND, // a new object, at the end of the parent's array `key`
    MEMBER, // a new object, as the parent's `key`
    MERGE,  // its attributes go to the parent
    IMAGE,  // the same, under other names
    CELL,   // its gid goes at the end of the parent's array `key`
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
    {"tile", NULL, CELL, "data"},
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
    const char *name;
    json_t *json;         // NULL when it is passed over
    const char *text_key; // cleared by a child
} element;

typedef struct converter {
    trg_tiled_reader *reader;
    json_t *root;
    element open[TRG_XML_MAX_DEPTH];
    size_t depth, layer_count;
    char *text; // since the last opening tag
    size_t text_size;
} converter;

// Takes over `value`, and returns it; NULL on failure.
static json_t *set(converter *state, json_t *owner, const char *key, json_t *value) {
    return trg_tiled_got_memory(state->reader, json_object_set_new(owner, key, value) == 0) ? value : NULL;
}

static json_t *append(converter *state, json_t *owner, const char *key, json_t *value) {
    json_t *list = json_object_get(owner, key);
    if (!json_is_array(list))
        list = set(state, owner, key, json_array());
    return trg_tiled_got_memory(state->reader, json_array_append_new(list, value) == 0) ? value : NULL;
}

static void set_attributes(converter *state, json_t *json, rule_action action, const trg_xml_element *from) {
    for (size_t index = 0; index < from->attribute_count; index++) {
        const trg_xml_attribute attribute = trg_xml_attribute_at(from, index);
        const char *name = attribute.name, *key = action == IMAGE ? NULL : name;
        for (size_t i = 0; action == IMAGE && i < TRG_COUNT(image_keys); i++)
            if (strcmp(name, image_keys[i][0]) == 0)
                key = image_keys[i][1];
        if (key)
            set(state, json, key, json_stringn_nocheck(attribute.value, attribute.length));
    }
}

static element convert(converter *state, const element_rule *rule, json_t *parent,
                       const trg_xml_element *from) {
    if (rule->type) // so that the rest is not parsed
        trg_tiled_has_room_for_layer(state->reader, state->layer_count++);
    json_t *json = rule->action == APPEND   ? append(state, parent, rule->key, json_object())
                   : rule->action == MEMBER ? set(state, parent, rule->key, json_object())
                   : rule->action == CELL   ? json_object()
                                            : parent;
    set_attributes(state, json, rule->action, from);
    if (rule->type)
        set(state, json, "type", json_string(rule->type));
    if (rule->action != CELL)
        return (element){rule->element, json, rule->text_key};
    append(state, parent, rule->key, json_real(trg_tiled_count(state->reader, json, "gid", UINT32_MAX)));
    json_decref(json);
    return (element){0};
}

static void on_open(void *user, const trg_xml_element *from) {
    converter *state = user;
    const char *name = from->name;
    element *opened = &state->open[state->depth++];
    *opened = (element){0};
    state->text_size = 0;
    if (state->depth == 1) {
        state->root = json_object();
        *opened = (element){name, state->root};
        set_attributes(state, state->root, MEMBER, from);
        set(state, state->root, "type", json_string(name));
        return;
    }
    element *parent = opened - 1;
    parent->text_key = NULL;
    for (const element_rule *rule = rules; parent->json && rule < rules + TRG_COUNT(rules); rule++)
        if (strcmp(name, rule->element) == 0 && (!rule->parent || strcmp(parent->name, rule->parent) == 0)) {
            *opened = convert(state, rule, parent->json, from);
            return;
        }
}

static void on_text(void *user, trg_bytes part) {
    converter *state = user;
    if (!state->open[state->depth - 1].text_key)
        return;
    const size_t size = state->text_size + part.size;
    if (!trg_tiled_got_memory(state->reader, TRG_RESERVE(state->reader->memory->heap, state->text, size + 1)))
        return;
    memcpy(state->text + state->text_size, part.data, part.size);
    state->text_size = size;
}

static void on_close(void *user) {
    converter *state = user;
    const element *closed = &state->open[--state->depth];
    if (closed->text_key && state->text_size > 0 && !json_object_get(closed->json, closed->text_key))
        set(state, closed->json, closed->text_key, json_stringn_nocheck(state->text, state->text_size));
}

json_t *trg_tiled_parse_xml(trg_tiled_reader *reader, trg_bytes text) {
    converter state = {.reader = reader};
    trg_xml_parse(text, &(trg_xml_handlers){on_open, on_text, on_close, &state}, &reader->error);
    trg_free(reader->memory->heap, state.text);
    return state.root;
}
