#include <string.h>

#include "assets/gltf/reader.h"
#include "assets/json.h"
#include "assets/path.h"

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

static throng_result check_json_length(uint64_t length, throng_error *error) {
    if (length > TRG_GLTF_MAX_JSON_BYTES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the JSON has %llu bytes; the limit is %d",
                        (unsigned long long)length, TRG_GLTF_MAX_JSON_BYTES);
    return THRONG_OK;
}

// Refuses too much JSON without reading it.
static throng_result check_opening(trg_heap *heap, const throng_files *files, const char *path,
                                   throng_error *error) {
    uint64_t length = trg_files_length(heap, files, path);
    if (length <= TRG_GLTF_MAX_JSON_BYTES || length > TRG_MAX_FILE_BYTES)
        return THRONG_OK;
    uint8_t *data = NULL;
    size_t size = 0;
    TRG_TRY(trg_files_read(heap, files, path, GLB_HEADER_BYTES + CHUNK_HEADER_BYTES, &data, &size, error));
    if (size == GLB_HEADER_BYTES + CHUNK_HEADER_BYTES && trg_starts_with((trg_bytes){data, size}, "glTF"))
        length = memcmp(data + GLB_HEADER_BYTES + 4, "JSON", 4) == 0
                     ? trg_little_endian(data + GLB_HEADER_BYTES)
                     : 0;
    trg_free(heap, data);
    return check_json_length(length, error);
}

throng_result trg_gltf_open(trg_heap *heap, const throng_files *files, const char *path, trg_gltf_file *file,
                            throng_error *error) {
    *file = (trg_gltf_file){0};
    TRG_TRY(check_opening(heap, files, path, error));
    TRG_TRY(trg_files_read(heap, files, path, SIZE_MAX, &file->data, &file->size, error));
    file->folder = trg_folder_of(heap, path);
    return file->folder ? THRONG_OK
                        : TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for its folder's name");
}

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
        trg_reader_fail(reader, THRONG_ERROR_UNSUPPORTED, "it is binary glTF version %u, not 2", version);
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

json_t *trg_parse_json(trg_reader *reader, size_t flags) {
    return trg_json_parse(reader->text, flags | JSON_ALLOW_NUL, &reader->error);
}

static void read_json(trg_reader *reader, trg_bytes text) {
    if (trg_starts_with(text, "\xEF\xBB\xBF"))
        text = (trg_bytes){text.data + 3, text.size - 3};
    // Some exporters pad the JSON chunk with zeros where it should have spaces.
    while (text.size > 0 && text.data[text.size - 1] == 0)
        text.size--;
    reader->text = text;
    if (text.size == 0)
        TRG_MALFORMED(reader, "the file is empty");
    else if (trg_starts_with(text, "\xFF\xFE") || trg_starts_with(text, "\xFE\xFF"))
        TRG_MALFORMED(reader, "the text is UTF-16; save it as UTF-8");
    else if (trg_starts_with(text, "version https://git-lfs"))
        TRG_MALFORMED(reader, "it is a Git LFS pointer, not the model; fetch that with git lfs pull");
    else if (!strchr("{ \t\r\n", text.data[0]))
        TRG_MALFORMED(reader, "it is not a .gltf or .glb file");
    else if (check_json_length(text.size, &reader->error) == THRONG_OK)
        reader->root = trg_parse_json(reader, JSON_DECODE_INT_AS_REAL);
}

static void check_version(trg_reader *reader) {
    const json_t *asset = trg_field(reader, reader->root, "asset", JSON_OBJECT);
    const char *version = trg_field_text(reader, asset, "version", NULL);
    const char *needed = trg_field_text(reader, asset, "minVersion", "2.0");
    if (!version)
        TRG_MALFORMED(reader, "asset.version is missing, so it is not a glTF file");
    else if (strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0)
        trg_reader_fail(reader, THRONG_ERROR_UNSUPPORTED, "it is glTF version %s, not 2.0", version);
    else if (strcmp(needed, "2.0") != 0)
        trg_reader_fail(reader, THRONG_ERROR_UNSUPPORTED, "it needs glTF version %s, not 2.0", needed);
}

static void check_extensions(trg_reader *reader) {
    const json_t *required = trg_field(reader, reader->root, "extensionsRequired", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        bool supported = false;
        for (size_t k = 0; name && k < TRG_COUNT(supported_extensions); k++)
            supported |= strcmp(name, supported_extensions[k]) == 0;
        if (!name)
            TRG_MALFORMED(reader, "extensionsRequired[%zu] is not a string", i);
        else if (!supported)
            trg_reader_fail(reader, THRONG_ERROR_UNSUPPORTED,
                            "it requires the extension %s, which is not supported", name);
    }
}

void trg_read_container(trg_reader *reader, trg_bytes file) {
    const trg_bytes text = trg_starts_with(file, "glTF") ? split_glb(reader, file) : file;
    if (trg_reader_ok(reader))
        read_json(reader, text);
    check_version(reader);
    check_extensions(reader);
}
