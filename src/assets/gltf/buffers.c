// Buffers and buffer views, each loaded or decompressed when it is first needed.
#include <meshoptimizer.h>
#include <string.h>

#include "assets/gltf/reader.h"

#define MESHOPT "EXT_meshopt_compression"

// The attribute codec spends at least 2 bits on 16 bytes, and the others far more.
enum {
    HIGHEST_COMPRESSION = 64
};

typedef int codec(void *to, size_t count, size_t stride, const unsigned char *from, size_t size);
typedef void filter(void *data, size_t count, size_t stride);

static void read_buffer(trg_reader *reader, const trg_json *json, void *item, const void *owner) {
    (void)owner;
    trg_bytes *buffer = item;
    trg_field_require(reader, json, "byteLength");
    buffer->size = trg_field_whole(reader, json, "byteLength", 0);
    trg_reader_claim(reader, buffer->size);
    if (trg_reader_ok(reader) && trg_json_get(json, "uri"))
        trg_file_check_length(buffer->size, &reader->error);
}

void trg_read_buffers(trg_reader *reader) {
    reader->buffers = trg_field_list(reader, reader->root, "buffers", sizeof(trg_bytes), read_buffer, NULL,
                                     &reader->buffer_count);
    reader->views = trg_field_list(reader, reader->root, "bufferViews", sizeof(trg_gltf_view), NULL, NULL,
                                   &reader->view_count);
}

bool trg_load_buffer(trg_reader *reader, uint32_t index) {
    trg_bytes *buffer = &reader->buffers[index];
    if (buffer->data)
        return true;
    const char *uri = trg_field_text(reader, trg_reader_item(reader, "buffers", index), "uri", NULL);
    trg_bytes found = reader->binary_chunk;
    if (uri)
        found = trg_load_uri(reader, uri, buffer->size);
    else if (index != 0 || !found.data)
        TRG_MALFORMED(reader, "it has no uri, and is not the binary chunk of a .glb file");
    if (found.size < buffer->size)
        TRG_MALFORMED(reader, "%.200s is truncated: it has %zu of its %zu bytes",
                      uri && !trg_is_data_uri(uri) ? uri : "its data", found.size, buffer->size);
    buffer->data = found.data;
    return trg_reader_done_with(reader, "buffers", index);
}

// The range of a buffer that a view, or its compression extension, names.
static trg_bytes load_range(trg_reader *reader, const trg_json *json) {
    trg_field_require(reader, json, "buffer");
    trg_field_require(reader, json, "byteLength");
    const uint32_t index = trg_field_index(reader, json, "buffer", reader->buffer_count);
    const uint32_t offset = trg_field_whole(reader, json, "byteOffset", 0);
    const uint32_t length = trg_field_whole(reader, json, "byteLength", 0);
    if (trg_reader_ok(reader) && (uint64_t)offset + length > reader->buffers[index].size)
        TRG_MALFORMED(reader, "%u bytes from byte %u pass the end of buffers[%u], which has %zu", length,
                      offset, index, reader->buffers[index].size);
    if (!trg_reader_ok(reader) || !trg_load_buffer(reader, index))
        return (trg_bytes){0};
    return (trg_bytes){reader->buffers[index].data + offset, length};
}

// meshoptimizer only asserts these conditions.
static codec *choose_codec(trg_reader *reader, const char *mode, size_t count, size_t stride) {
    const bool index_sized = stride == 2 || stride == 4;
    if (strcmp(mode, "ATTRIBUTES") == 0 && stride > 0 && stride <= 256 && stride % 4 == 0)
        return meshopt_decodeVertexBuffer;
    if (strcmp(mode, "TRIANGLES") == 0 && index_sized && count % 3 == 0)
        return meshopt_decodeIndexBuffer;
    if (strcmp(mode, "INDICES") == 0 && index_sized)
        return meshopt_decodeIndexSequence;
    TRG_MALFORMED(reader, MESHOPT " has no mode \"%s\" for %zu elements of %zu bytes", mode, count, stride);
    return NULL;
}

static filter *choose_filter(trg_reader *reader, const char *name, const char *mode, size_t stride) {
    const bool attributes = strcmp(mode, "ATTRIBUTES") == 0;
    if (attributes && strcmp(name, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        return meshopt_decodeFilterOct;
    if (attributes && strcmp(name, "QUATERNION") == 0 && stride == 8)
        return meshopt_decodeFilterQuat;
    if (attributes && strcmp(name, "EXPONENTIAL") == 0)
        return meshopt_decodeFilterExp;
    if (strcmp(name, "NONE") != 0)
        TRG_MALFORMED(reader, MESHOPT " has no filter \"%s\" for %s of %zu bytes", name, mode, stride);
    return NULL;
}

static trg_bytes decompress(trg_reader *reader, const trg_json *json) {
    trg_field_require(reader, json, "count");
    const size_t count = trg_field_whole(reader, json, "count", 0);
    const size_t stride = trg_field_whole(reader, json, "byteStride", 0);
    const char *mode = trg_field_text(reader, json, "mode", "");
    codec *decode = choose_codec(reader, mode, count, stride);
    filter *unfilter = choose_filter(reader, trg_field_text(reader, json, "filter", "NONE"), mode, stride);
    const trg_bytes packed = load_range(reader, json);
    const uint64_t size = (uint64_t)count * stride;
    if (size / HIGHEST_COMPRESSION > packed.size)
        TRG_MALFORMED(reader, "%zu compressed bytes cannot hold %zu elements of %zu bytes", packed.size,
                      count, stride);
    trg_reader_claim(reader, size);
    uint8_t *data = trg_reader_allocate(reader, &reader->scratch, count, stride);
    if (!data || !decode)
        return (trg_bytes){0};
    if (decode(data, count, stride, packed.data, packed.size) != 0)
        TRG_MALFORMED(reader, "its " MESHOPT " data is damaged");
    else if (unfilter)
        unfilter(data, count, stride);
    return (trg_bytes){data, count * stride};
}

trg_gltf_view trg_load_view(trg_reader *reader, uint32_t index) {
    if (!trg_reader_ok(reader))
        return (trg_gltf_view){0};
    trg_gltf_view *view = &reader->views[index];
    if (view->bytes.data)
        return *view;
    const trg_json *json = trg_reader_item(reader, "bufferViews", index);
    const trg_json *compression = trg_field_extension(reader, json, MESHOPT);
    view->stride = trg_field_whole(reader, json, "byteStride", 0);
    view->bytes = compression ? decompress(reader, compression) : load_range(reader, json);
    return trg_reader_done_with(reader, "bufferViews", index) ? *view : (trg_gltf_view){0};
}
