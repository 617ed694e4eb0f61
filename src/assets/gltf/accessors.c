// Accessors of every layout, decoded to packed floats or integers.
#include <math.h>
#include <string.h>

#include "assets/gltf/reader.h"

enum {
    SIGNED_8 = 5120,
    UNSIGNED_8 = 5121,
    SIGNED_16 = 5122,
    UNSIGNED_16 = 5123,
    UNSIGNED_32 = 5125,
    FLOAT_32 = 5126,
};

typedef struct format {
    uint32_t type, components;
    bool normalized;
} format;

// Where elements lie. They need not be aligned.
typedef struct elements {
    const uint8_t *data;
    size_t stride;
} elements;

static void read_accessor(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    static const struct {
        const char *name;
        uint32_t components;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4},
                 {"MAT2", 4},   {"MAT3", 9}, {"MAT4", 16}};
    (void)owner;
    trg_gltf_accessor *accessor = item;
    trg_field_require(reader, json, "count");
    trg_field_require(reader, json, "type");
    accessor->count = trg_field_whole(reader, json, "count", 0);
    const char *type = trg_field_text(reader, json, "type", "");
    for (size_t i = 0; i < TRG_COUNT(types); i++)
        if (strcmp(type, types[i].name) == 0)
            accessor->components = types[i].components;
    if (accessor->components == 0)
        TRG_MALFORMED(reader, "type \"%s\" is unknown", type);
    trg_reader_claim(reader, (uint64_t)accessor->count * accessor->components * sizeof(float));
}

void trg_read_accessors(trg_reader *reader) {
    reader->gltf->accessors = trg_field_list(reader, reader->root, "accessors", sizeof(trg_gltf_accessor),
                                             read_accessor, NULL, &reader->gltf->accessor_count);
}

trg_gltf_accessor *trg_field_accessor(trg_reader *reader, const trg_json *object, const char *key,
                                      uint32_t fewest, uint32_t most) {
    const uint32_t index = trg_field_index(reader, object, key, reader->gltf->accessor_count);
    if (index == TRG_GLTF_NONE)
        return NULL;
    trg_gltf_accessor *accessor = &reader->gltf->accessors[index];
    if (accessor->components < fewest || accessor->components > most)
        TRG_MALFORMED(reader, "%s needs %u components, and accessors[%u] has %u", key, most, index,
                      accessor->components);
    return accessor;
}

static size_t component_bytes(uint32_t type) {
    return type <= UNSIGNED_8 ? 1 : type <= UNSIGNED_16 ? 2 : 4;
}

static uint32_t read_component_type(trg_reader *reader, const trg_json *json, bool for_indices) {
    trg_field_require(reader, json, "componentType");
    const uint32_t type = trg_field_whole(reader, json, "componentType", UNSIGNED_8);
    if (type == UNSIGNED_8 || type == UNSIGNED_16 || type == UNSIGNED_32)
        return type;
    if (for_indices)
        TRG_MALFORMED(reader, "componentType %u is not an unsigned integer, as indices need", type);
    else if (type != SIGNED_8 && type != SIGNED_16 && type != FLOAT_32)
        TRG_MALFORMED(reader, "componentType %u is unknown", type);
    return type;
}

// From the `bufferView` and `byteOffset` of `json`. The data is NULL on failure.
static elements locate(trg_reader *reader, const trg_json *json, format layout, uint32_t count) {
    trg_field_require(reader, json, "bufferView");
    const uint32_t index = trg_field_index(reader, json, "bufferView", reader->view_count);
    const uint32_t offset = trg_field_whole(reader, json, "byteOffset", 0);
    const trg_gltf_view view = trg_load_view(reader, index);
    const size_t size = component_bytes(layout.type) * layout.components;
    const size_t stride = view.stride ? view.stride : size;
    const uint64_t end = offset + (count ? (uint64_t)(count - 1) * stride + size : 0);
    if (stride < size)
        TRG_MALFORMED(reader, "its elements take %zu bytes, but bufferViews[%u] has a stride of %zu", size,
                      index, stride);
    if (end > view.bytes.size)
        TRG_MALFORMED(reader, "its %u elements end at byte %llu, but bufferViews[%u] has %zu", count,
                      (unsigned long long)end, index, view.bytes.size);
    return (elements){view.bytes.data && trg_reader_ok(reader) ? view.bytes.data + offset : NULL, stride};
}

static uint32_t load_unsigned(const uint8_t *at, uint32_t type) {
    const size_t size = component_bytes(type);
    return size == 1 ? at[0] : size == 2 ? at[0] | (uint32_t)at[1] << 8 : trg_little_endian(at);
}

static float load_float(const uint8_t *at, format layout) {
    const uint32_t bits = load_unsigned(at, layout.type);
    float value = 0;
    switch (layout.type) {
    case SIGNED_8:
        value = (float)(int8_t)bits;
        return layout.normalized ? TRG_MAX(value / 127, -1) : value;
    case SIGNED_16:
        value = (float)(int16_t)bits;
        return layout.normalized ? TRG_MAX(value / 32767, -1) : value;
    case UNSIGNED_8:
        return (float)bits / (layout.normalized ? 255.0F : 1.0F);
    case UNSIGNED_16:
        return (float)bits / (layout.normalized ? 65535.0F : 1.0F);
    case UNSIGNED_32:
        return (float)bits;
    default:
        memcpy(&value, &bits, sizeof value);
        return value;
    }
}

// Exactly one is set.
typedef struct output {
    float *values;
    uint32_t *integers;
} output;

static void store(output to, size_t index, const uint8_t *from, format layout) {
    if (to.integers) {
        to.integers[index] = load_unsigned(from, layout.type);
        return;
    }
    for (size_t i = 0; i < layout.components; i++)
        to.values[index * layout.components + i] =
            load_float(from + i * component_bytes(layout.type), layout);
}

static void apply_sparse(trg_reader *reader, const trg_json *sparse, format layout, uint32_t length,
                         output to) {
    trg_field_require(reader, sparse, "count");
    const uint32_t count = trg_field_whole(reader, sparse, "count", 0);
    if (count > length)
        TRG_MALFORMED(reader, "it has %u sparse elements, but only %u in all", count, length);
    const trg_json *where = trg_field(reader, sparse, "indices", TRG_JSON_OBJECT);
    const format index_layout = {.type = read_component_type(reader, where, true), .components = 1};
    const elements indices = locate(reader, where, index_layout, count);
    const elements values =
        locate(reader, trg_field(reader, sparse, "values", TRG_JSON_OBJECT), layout, count);
    for (size_t i = 0; indices.data && values.data && i < count; i++) {
        const uint32_t index = load_unsigned(indices.data + i * indices.stride, index_layout.type);
        if (index >= length) {
            TRG_MALFORMED(reader, "sparse index %zu is %u, but there are only %u elements", i, index, length);
            return;
        }
        store(to, index, values.data + i * values.stride, layout);
    }
}

static void check_finite(trg_reader *reader, const float *values, const trg_gltf_accessor *accessor) {
    for (size_t i = 0; i < (size_t)accessor->count * accessor->components; i++) {
        if (!isfinite(values[i])) {
            TRG_MALFORMED(reader, "element %zu is not finite", i / accessor->components);
            return;
        }
    }
}

static void *decode(trg_reader *reader, const trg_gltf_accessor *accessor, bool for_indices) {
    const uint32_t index = (uint32_t)(accessor - reader->gltf->accessors);
    const trg_json *json = trg_reader_item(reader, "accessors", index);
    const format layout = {read_component_type(reader, json, for_indices), accessor->components,
                           trg_field_flag(reader, json, "normalized")};
    const trg_json *sparse = trg_field(reader, json, "sparse", TRG_JSON_OBJECT);
    // Without a view, the elements start as zeros.
    const elements dense = trg_field(reader, json, "bufferView", TRG_JSON_NUMBER)
                               ? locate(reader, json, layout, accessor->count)
                               : (elements){0};
    void *block = trg_reader_allocate(reader, &reader->gltf->memory, accessor->count,
                                      layout.components * sizeof(float));
    if (block) {
        const output to = for_indices ? (output){.integers = block} : (output){.values = block};
        for (size_t i = 0; dense.data && i < accessor->count; i++)
            store(to, i, dense.data + i * dense.stride, layout);
        if (sparse)
            apply_sparse(reader, sparse, layout, accessor->count, to);
        if (!for_indices)
            check_finite(reader, block, accessor);
    }
    trg_reader_done_with(reader, "accessors", index);
    return block;
}

void trg_decode_values(trg_reader *reader, trg_gltf_accessor *accessor) {
    if (accessor && !accessor->values && trg_reader_ok(reader))
        accessor->values = decode(reader, accessor, false);
}

void trg_decode_integers(trg_reader *reader, trg_gltf_accessor *accessor) {
    if (accessor && !accessor->integers && trg_reader_ok(reader))
        accessor->integers = decode(reader, accessor, true);
}
