#include "assets/tiled/reader.h"

enum {
    NAME_COST = 128 // in the set of those that hide inherited ones
};

// In throng_tiled_type's order.
static const char *const type_names[] = {"string", "int",    "float", "bool", "color",
                                         "file",   "object", "class", "list", NULL};

static throng_tiled_properties read_list(trg_tiled_reader *reader, const trg_json *list, uint32_t depth);

static bool may_descend(trg_tiled_reader *reader, uint32_t depth) {
    if (depth > TRG_TILED_MAX_DEPTH)
        TRG_TILED_FAIL(reader, THRONG_ERROR_LIMIT, "properties are nested past the limit of %d",
                       TRG_TILED_MAX_DEPTH);
    return trg_tiled_ok(reader);
}

// JSON gives a class's members as plain values, without their types.
static throng_tiled_properties read_members(trg_tiled_reader *reader, const trg_json *members,
                                            uint32_t depth) {
    throng_tiled_property *items = trg_tiled_allocate(reader, members->count, sizeof *items);
    if (!items || !may_descend(reader, depth))
        return (throng_tiled_properties){0};
    for (uint32_t i = 0; i < members->count; i++) {
        const trg_json *value = &members->items[i];
        throng_tiled_property *item = &items[i];
        *item = (throng_tiled_property){
            .name = trg_tiled_copy(reader, value->key), .custom_type = "", .text = ""};
        if (trg_json_is(value, TRG_JSON_STRING)) {
            item->text = trg_tiled_copy(reader, trg_json_text(value));
        } else if (trg_json_is(value, TRG_JSON_OBJECT)) {
            item->type = THRONG_TILED_CLASS;
            item->members = read_members(reader, value, depth + 1);
        } else if (trg_json_is(value, TRG_JSON_ARRAY)) {
            item->type = THRONG_TILED_LIST;
            item->members = read_list(reader, value, depth + 1);
        } else {
            item->type = trg_json_is(value, TRG_JSON_BOOLEAN) ? THRONG_TILED_BOOL : THRONG_TILED_FLOAT;
            item->number = trg_json_is_true(value) ? 1 : trg_json_number(value);
        }
    }
    return (throng_tiled_properties){items, members->count};
}

static throng_tiled_properties read_contents(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                                             uint32_t depth) {
    const trg_json *contents = trg_json_get(owner, key);
    return trg_json_is(contents, TRG_JSON_OBJECT)
               ? read_members(reader, contents, depth)
               : read_list(reader, trg_tiled_list(reader, owner, key), depth);
}

static throng_tiled_property read_property(trg_tiled_reader *reader, const trg_json *json, uint32_t depth) {
    throng_tiled_property item = {.name = trg_tiled_string(reader, json, "name", ""), .text = ""};
    item.type = (throng_tiled_type)trg_tiled_choice(reader, json, "type", type_names);
    item.custom_type = trg_tiled_string(reader, json, "propertytype", "");
    switch (item.type) {
    case THRONG_TILED_STRING:
        item.text = trg_tiled_string(reader, json, "value", "");
        break;
    case THRONG_TILED_FILE:
        item.text = trg_tiled_path(reader, json, "value");
        break;
    case THRONG_TILED_BOOL:
        item.number = trg_tiled_flag(reader, json, "value", false);
        break;
    case THRONG_TILED_COLOR:
        item.color = trg_tiled_color(reader, json, "value", item.color);
        break;
    case THRONG_TILED_CLASS:
    case THRONG_TILED_LIST: {
        const trg_json *value = trg_json_get(json, "value");
        item.members = read_contents(
            reader, json, value && !trg_json_is(value, TRG_JSON_STRING) ? "value" : "properties", depth + 1);
        break;
    }
    default:
        item.number = trg_tiled_number(reader, json, "value", 0);
    }
    return item;
}

static throng_tiled_properties read_list(trg_tiled_reader *reader, const trg_json *list, uint32_t depth) {
    const uint32_t count = (uint32_t)trg_json_length(list);
    throng_tiled_property *items = trg_tiled_allocate(reader, count, sizeof *items);
    if (!items || !may_descend(reader, depth))
        return (throng_tiled_properties){0};
    for (uint32_t i = 0; i < count; i++) {
        items[i] = read_property(reader, trg_json_at(list, i), depth);
        if (!trg_tiled_ok(reader)) {
            trg_error_prefix(&reader->error, "property \"%s\"", items[i].name);
            return (throng_tiled_properties){0};
        }
    }
    return (throng_tiled_properties){items, count};
}

throng_tiled_properties trg_tiled_read_properties(trg_tiled_reader *reader, const trg_json *owner,
                                                  throng_tiled_properties inherited) {
    const throng_tiled_properties own = read_contents(reader, owner, "properties", 0);
    if (own.count == 0 || inherited.count == 0)
        return own.count ? own : inherited;
    reader->inherited_count += inherited.count;
    if (reader->inherited_count > TRG_TILED_MAX_INHERITED)
        TRG_TILED_FAIL(reader, THRONG_ERROR_LIMIT,
                       "objects take more properties from templates than the limit of %d",
                       TRG_TILED_MAX_INHERITED);
    trg_tiled_spend(reader, (uint64_t)own.count * NAME_COST);
    throng_tiled_property *items = trg_tiled_allocate(reader, own.count + inherited.count, sizeof *items);
    if (!items)
        return own;
    json_t *names = json_object();
    uint32_t count = 0;
    for (; count < own.count; count++) {
        items[count] = own.items[count];
        trg_tiled_got_memory(reader, json_object_set_new(names, items[count].name, json_null()) == 0);
    }
    for (uint32_t i = 0; i < inherited.count; i++)
        if (!json_object_get(names, inherited.items[i].name))
            items[count++] = inherited.items[i];
    json_decref(names);
    return (throng_tiled_properties){items, count};
}
