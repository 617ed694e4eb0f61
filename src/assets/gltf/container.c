#include <string.h>

#include "assets/gltf/reader.h"

enum {
    GLB_HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
};

static const char *const supported_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_animation_pointer", // the clips that use it are refused
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "MSFT_lod",
};

// Returns the JSON chunk.
static trg_bytes split_glb(trg_reader *reader, trg_bytes file) {
    trg_bytes text = {0};
    if (file.size < GLB_HEADER_BYTES) {
        TRG_MALFORMED(reader, "the file is truncated: it ends at byte %zu, inside its header", file.size);
        return text;
    }
    const uint32_t version = trg_little_endian(file.data + 4);
    const size_t length = trg_little_endian(file.data + 8);
    if (version != 2)
        TRG_READER_FAIL(reader, THRONG_ERROR_UNSUPPORTED, "it is binary glTF version %u, not 2", version);
    if (length > file.size)
        TRG_MALFORMED(reader, "the file is truncated: it has %zu of its %zu bytes", file.size, length);
    for (size_t at = GLB_HEADER_BYTES; trg_reader_ok(reader) && at + CHUNK_HEADER_BYTES <= length;) {
        const trg_bytes chunk = {file.data + at + CHUNK_HEADER_BYTES, trg_little_endian(file.data + at)};
        const uint8_t *type = file.data + at + 4;
        if (chunk.size > length - at - CHUNK_HEADER_BYTES)
            TRG_MALFORMED(reader, "the chunk at byte %zu has %zu bytes, which passes the file's end at %zu",
                          at, chunk.size, length);
        else if (!text.data && memcmp(type, "JSON", 4) == 0)
            text = chunk;
        else if (!reader->binary_chunk.data && memcmp(type, "BIN", 4) == 0)
            reader->binary_chunk = chunk;
        at += CHUNK_HEADER_BYTES + chunk.size;
        if (chunk.data == text.data || chunk.data == reader->binary_chunk.data)
            reader->other_chunks = (trg_bytes){file.data + at, length - at};
    }
    if (!text.data)
        TRG_MALFORMED(reader, "the file has no JSON chunk");
    return text;
}

// Parsing changes the text, so it takes `copy`, which has a zero after it.
static void read_json(trg_reader *reader, trg_bytes text, uint8_t *copy) {
    const uint8_t *start = text.data;
    trg_json_builder builder = {&reader->scratch, &reader->budget, &reader->error};
    text = trg_after_byte_order_mark(text);
    // Some exporters pad the JSON chunk with zeros where it should have spaces.
    while (text.size > 0 && text.data[text.size - 1] == 0)
        text.size--;
    reader->text = text;
    if (text.size == 0)
        TRG_MALFORMED(reader, "the file is empty");
    else if (trg_is_utf16(text))
        TRG_MALFORMED(reader, "the text is UTF-16; save it as UTF-8");
    else if (trg_starts_with(text, "version https://git-lfs"))
        TRG_MALFORMED(reader, "it is a Git LFS pointer, not the model; fetch that with git lfs pull");
    else if (!strchr("{ \t\r\n", text.data[0]))
        TRG_MALFORMED(reader, "it is not a .gltf or .glb file");
    else
        reader->root = trg_json_parse(&builder, (char *)copy + (text.data - start), text.size);
}

static void check_version(trg_reader *reader) {
    const trg_json *asset = trg_field(reader, reader->root, "asset", TRG_JSON_OBJECT);
    const char *version = trg_field_text(reader, asset, "version", NULL);
    const char *needed = trg_field_text(reader, asset, "minVersion", "2.0");
    if (!version)
        TRG_MALFORMED(reader, "asset.version is missing, so it is not a glTF file");
    else if (strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0)
        TRG_READER_FAIL(reader, THRONG_ERROR_UNSUPPORTED, "it is glTF version %s, not 2.0", version);
    else if (strcmp(needed, "2.0") != 0)
        TRG_READER_FAIL(reader, THRONG_ERROR_UNSUPPORTED, "it needs glTF version %s, not 2.0", needed);
}

static void check_extensions(trg_reader *reader) {
    const trg_json *required = trg_field(reader, reader->root, "extensionsRequired", TRG_JSON_ARRAY);
    for (size_t i = 0; i < trg_json_length(required) && trg_reader_ok(reader); i++) {
        const char *name = trg_json_text(trg_json_at(required, i));
        bool supported = false;
        for (size_t k = 0; name && k < TRG_COUNT(supported_extensions); k++)
            supported |= strcmp(name, supported_extensions[k]) == 0;
        if (!name)
            TRG_MALFORMED(reader, "extensionsRequired[%zu] is not a string", i);
        else if (!supported)
            TRG_READER_FAIL(reader, THRONG_ERROR_UNSUPPORTED,
                            "it requires the extension %s, which is not supported", name);
    }
}

void trg_read_container(trg_reader *reader, trg_bytes file) {
    const trg_bytes text = trg_starts_with(file, "glTF") ? split_glb(reader, file) : file;
    uint8_t *copy = trg_reader_allocate(reader, &reader->scratch, text.size + 1, 1);
    if (copy)
        read_json(reader, text, text.size ? memcpy(copy, text.data, text.size) : copy);
    check_version(reader);
    check_extensions(reader);
}

static uint8_t *read_start(trg_reader *reader, size_t wanted, size_t *size) {
    uint8_t *data = NULL;
    if (!trg_reader_spend(reader, wanted) ||
        trg_files_read(reader->scratch.heap, reader->source.files, reader->source.path, wanted, &data, size,
                       &reader->error) != THRONG_OK)
        return NULL;
    if (trg_blocks_adopt(&reader->scratch, data))
        return data;
    TRG_READER_FAIL(reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory to keep its JSON");
    return NULL;
}

void trg_read_json_alone(trg_reader *reader, uint64_t length) {
    size_t start = 0, size = 0;
    uint8_t *data = read_start(reader, GLB_HEADER_BYTES + CHUNK_HEADER_BYTES, &size);
    if (data && size == GLB_HEADER_BYTES + CHUNK_HEADER_BYTES &&
        trg_starts_with((trg_bytes){data, size}, "glTF")) {
        start = size;
        length = TRG_MIN(length, (uint64_t)start + trg_little_endian(data + GLB_HEADER_BYTES));
        reader->binary_at = (size_t)length + CHUNK_HEADER_BYTES;
        if (memcmp(data + GLB_HEADER_BYTES + 4, "JSON", 4) != 0)
            TRG_MALFORMED(reader, "its first chunk is not JSON");
    }
    data = read_start(reader, (size_t)length, &size);
    if (data && size >= start)
        read_json(reader, (trg_bytes){data + start, size - start}, data + start);
    check_version(reader);
    check_extensions(reader);
}
